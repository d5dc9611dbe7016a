import type { ReactNode } from "react";
import type { Column } from "@/lib/model/table/table";
import { titleOf } from "./wording";

export function ColumnOptions({ columns }: { columns: Column[] }): ReactNode {
  return columns.map((column) => (
    <option key={column.name} value={column.name}>
      {titleOf(column)}
    </option>
  ));
}
