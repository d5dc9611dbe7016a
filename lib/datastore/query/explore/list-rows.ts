import type { ListRows, RowList } from "@/lib/model/table-query";
import { readPage, toCells, toObjects } from "../read-page";
import { requireTable } from "../require-table";
import { queryOfView } from "./view";

export async function listRows({ limit, offset, ...view }: ListRows, signal?: AbortSignal): Promise<RowList> {
  const table = await requireTable({ id: view.id });
  const query = { ...queryOfView(table, view), limit, offset };
  const { lines, total = 0 } = await readPage(query, { count: true, signal });
  return {
    items: toObjects(query.select, toCells(lines)),
    total,
    columns: table.columns,
    tableRows: table.rows,
  };
}
