import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import type { ColumnType } from "@/lib/model/table/table";
import { allColumns, columnOf, ROW_NUMBER, typeOf, type Output } from "../../query/query";
import type { ServedTable } from "../../served-table";
import { labelsOf } from "../labels";

export const ROW_ID = "_id";

export interface CkanField {
  id: string;
  type: string;
  info?: { label: string; notes: string; type_override: string };
}

const TYPES: Record<ColumnType, string> = {
  string: "text",
  integer: "int8",
  number: "numeric",
  boolean: "bool",
  date: "date",
  time: "time",
  datetime: "timestamp",
  year: "int8",
};

/** A table's fields as CKAN has them: `_id`, then each column under its header. */
export function fieldsOf(table: ServedTable): Output[] {
  const labels = labelsOf(
    table.columns,
    (header) => /^[^_"\s\p{Cc}][^"\p{Cc}]*$/u.test(header) && header === header.trim(),
  );
  const columns = allColumns(table).map((output, index) => ({
    ...output,
    name: labels[index] ?? output.name,
    zoneless: true,
  }));
  return [{ name: ROW_ID, expression: ROW_NUMBER }, ...columns];
}

/** Finds a field by its id or by its column's name in the other APIs. */
export function findField(fields: Output[], id: string): Output | undefined {
  return (
    fields.find(({ name }) => name === id) ??
    fields.find(({ expression }) => columnOf(expression)?.name === id)
  );
}

export function requireField(fields: Output[], id: string): Output {
  const field = findField(fields, id);
  if (!field) throw new AppError("invalid", message("queries.ckan.noField", { id }));
  return field;
}

export function describeField({ name: id, expression }: Output): CkanField {
  if (expression.kind === "row-number") return { id, type: "int" };
  if (expression.kind !== "column") return { id, type: "float" };
  const { header, title, description } = expression.column;
  const info = { label: title === header ? "" : title, notes: description ?? "", type_override: "" };
  return { id, type: TYPES[typeOf(expression)], ...((info.label || info.notes) && { info }) };
}
