// How the explorer and its API write a filter. It stays free of zod, because public pages load it.

export const FILTER_OPERATORS = [
  "eq",
  "ne",
  "contains",
  "excludes",
  "starts",
  "gt",
  "gte",
  "lt",
  "lte",
  "empty",
  "filled",
] as const;
export type FilterOperator = (typeof FILTER_OPERATORS)[number];

export interface RowFilter {
  column: string;
  operator: FilterOperator;
  value: string;
}

export function takesValue(operator: FilterOperator): boolean {
  return operator !== "empty" && operator !== "filled";
}

/** Reads "column:operator:value". A column's name holds no colon; a value may. */
export function parseFilter(text: string): RowFilter | undefined {
  const [column, name, ...value] = text.split(":");
  const operator = FILTER_OPERATORS.find((known) => known === name);
  return column && operator ? { column, operator, value: value.join(":") } : undefined;
}

export function formatFilter({ column, operator, value }: RowFilter): string {
  return takesValue(operator) ? `${column}:${operator}:${value}` : `${column}:${operator}`;
}
