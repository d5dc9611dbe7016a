// How the explorer and its API write a filter. It stays free of zod, because public pages load it.

export const FILTER_OPERATORS = {
  eq: "is",
  ne: "is not",
  contains: "contains",
  excludes: "does not contain",
  starts: "starts with",
  gt: "is more than",
  gte: "is at least",
  lt: "is less than",
  lte: "is at most",
  empty: "is empty",
  filled: "is not empty",
} as const;
export type FilterOperator = keyof typeof FILTER_OPERATORS;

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
  const [column, operator = "", ...value] = text.split(":");
  if (!column || !Object.hasOwn(FILTER_OPERATORS, operator)) return undefined;
  return { column, operator: operator as FilterOperator, value: value.join(":") };
}

export function formatFilter({ column, operator, value }: RowFilter): string {
  return takesValue(operator) ? `${column}:${operator}:${value}` : `${column}:${operator}`;
}
