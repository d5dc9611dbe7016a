import { formatNumber, plural } from "@/lib/client/format";
import type { Column } from "@/lib/model/table";
import { FILTER_OPERATORS, parseFilter, takesValue, type FilterOperator } from "@/lib/model/table-filter";
import type { Cell } from "@/lib/model/table-query";
import type { View } from "./use-view";

const IN_TIME: Partial<Record<FilterOperator, string>> = {
  gt: "is after",
  gte: "is no earlier than",
  lt: "is before",
  lte: "is no later than",
};

export function titleOf({ title, name }: Column): string {
  return title || name;
}

export function isNumeric({ type }: Column): boolean {
  return type === "integer" || type === "number";
}

export function operatorWords(operator: FilterOperator, column?: Column): string {
  const isTemporal = column && ["date", "time", "datetime", "year"].includes(column.type);
  return (isTemporal && IN_TIME[operator]) || FILTER_OPERATORS[operator];
}

/** Numbers keep every digit and get no separators, since many are codes. */
export function cellText(cell: Cell, { type }: Column): string {
  return type === "datetime" ? String(cell).replace("T", " ").replace("Z", " UTC") : String(cell);
}

export function formatMeasure(value: number | null): string {
  if (value === null) return "none";
  return value.toLocaleString(
    "en",
    Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 },
  );
}

export function describeFilter(text: string, columns: Column[]): string {
  const filter = parseFilter(text);
  if (!filter) return text;
  const column = columns.find(({ name }) => name === filter.column);
  const value = column?.type === "string" ? `“${filter.value}”` : filter.value;
  const test = `${column ? titleOf(column) : filter.column} ${operatorWords(filter.operator, column)}`;
  return takesValue(filter.operator) ? `${test} ${value}` : test;
}

/** "12 of 4,000 rows where Town is “Leeds”, sorted by Year (descending)". */
export function describeView(view: View, columns: Column[], total: number, tableRows: number): string {
  const filters = view.filter.map((filter) => describeFilter(filter, columns));
  const sorts = view.sort.split(",").flatMap((key) => {
    const column = columns.find(({ name }) => name === key.replace(/^-/, ""));
    return column ? `${titleOf(column)}${key.startsWith("-") ? " (descending)" : ""}` : [];
  });
  return [
    total === tableRows ? plural(total, "row") : `${formatNumber(total)} of ${plural(tableRows, "row")}`,
    view.q && ` matching “${view.q}”`,
    filters.length > 0 && ` where ${filters.join(" and ")}`,
    sorts.length > 0 && `, sorted by ${sorts.join(", then ")}`,
  ]
    .filter(Boolean)
    .join("");
}
