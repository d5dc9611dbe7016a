import type { Translate } from "@/lib/client/translate";
import { parseFilter, takesValue, type FilterOperator } from "@/lib/model/table/filter";
import type { Cell } from "@/lib/model/table/query";
import type { Column } from "@/lib/model/table/table";
import type { View } from "./use-view";

const COMPARISONS = ["gt", "gte", "lt", "lte"] as const;

export function titleOf({ title, name }: Column): string {
  return title || name;
}

export function isNumeric({ type }: Column): boolean {
  return type === "integer" || type === "number";
}

export function operatorWords(t: Translate, operator: FilterOperator, column?: Column): string {
  const isTemporal = column && ["date", "time", "datetime", "year"].includes(column.type);
  const comparison = isTemporal && COMPARISONS.find((one) => one === operator);
  return comparison ? t(`explorer.operatorsInTime.${comparison}`) : t(`explorer.operators.${operator}`);
}

/** Numbers keep every digit and get no separators, since many are codes. */
export function cellText(cell: Cell, { type }: Column): string {
  // eslint-disable-next-line messages/no-bare-text -- a value, written the same in every language
  return type === "datetime" ? String(cell).replace("T", " ").replace("Z", " UTC") : String(cell);
}

export function describeFilter(t: Translate, text: string, columns: Column[]): string {
  const filter = parseFilter(text);
  if (!filter) return text;
  const column = columns.find(({ name }) => name === filter.column);
  return t("explorer.view.filter", {
    column: column ? titleOf(column) : filter.column,
    condition: operatorWords(t, filter.operator, column),
    value: takesValue(filter.operator) ? (column?.type === "string" ? "text" : "other") : "none",
    operand: filter.value,
  });
}

/** "12 of 4,000 rows where Town is “Leeds”, sorted by Year (descending)". */
export function describeView(
  t: Translate,
  view: View,
  columns: Column[],
  total: number,
  tableRows: number,
): string {
  const filters = view.filter.map((filter) => describeFilter(t, filter, columns));
  const sorts = view.sort.split(",").flatMap((key) => {
    const column = columns.find(({ name }) => name === key.replace(/^-/, ""));
    if (!column) return [];
    return key.startsWith("-") ? t("explorer.view.descending", { column: titleOf(column) }) : titleOf(column);
  });
  return t("explorer.view.description", {
    isWhole: String(total === tableRows),
    total,
    tableRows,
    hasWords: String(view.q !== ""),
    words: view.q,
    filterCount: filters.length,
    filters: filters.reduce(
      (first, second) => (first ? t("explorer.view.bothFilters", { first, second }) : second),
      "",
    ),
    sortCount: sorts.length,
    sorts: sorts.reduce(
      (first, second) => (first ? t("explorer.view.bothSorts", { first, second }) : second),
      "",
    ),
  });
}
