import { message, type Message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import type { Column, ColumnType } from "@/lib/model/table/table";
import type { ServedTable } from "../served-table";

// The one query model. Every API translates its own dialect into it, and sql/ turns it into SQL.

export type Arithmetic = "+" | "-" | "*" | "/" | "%";
export type Aggregate = "count" | "count-distinct" | "sum" | "avg" | "min" | "max";
export type CalendarUnit = "year" | "month" | "day" | "hour";

export interface ColumnExpression {
  kind: "column";
  /** Its table's place in the query: 0 for the main one, then each joined one. */
  source: number;
  index: number;
  column: Column;
}

export type Expression =
  | ColumnExpression
  | { kind: "row-number"; source: number }
  | { kind: "number"; value: number }
  | { kind: "arithmetic"; operator: Arithmetic; left: Expression; right: Expression }
  | { kind: "aggregate"; operator: Aggregate; of: Expression }
  /** Which stretch of `width` numbers, or of `width` calendar units, a value falls in. */
  | { kind: "bin"; of: Expression; width: number; unit?: CalendarUnit }
  /** How many of the conditions hold, from 0 for none to 1 for all. */
  | { kind: "share"; conditions: Condition[] };

export type Comparison = "=" | "<" | "<=" | ">" | ">=";
export type Placement = "anywhere" | "start" | "word" | "word-start";

/** Values are text as a caller typed it, and are read by the type of what they are compared with. */
export type Condition =
  | { kind: "all" | "any"; conditions: Condition[] }
  /** Holds wherever its condition does not, so "is not 5" includes empty cells. */
  | { kind: "not"; condition: Condition }
  /** The value "" stands for an empty cell. */
  | { kind: "in"; of: Expression; values: string[]; ignoreCase?: boolean }
  | { kind: "compare"; of: Expression; operator: Comparison; to: string | Expression }
  | { kind: "like"; of: Expression; pattern: string }
  /** Any of the spellings, whatever its case and accents. */
  | { kind: "text"; of: Expression; placement: Placement; spellings: string[] };

export interface Output {
  name: string;
  expression: Expression;
  /** A strftime pattern for dates and times, in place of ISO 8601. */
  pattern?: string;
  /** Leaves the Z off times that are in UTC. */
  zoneless?: boolean;
  /** Makes every JSON value a string, and an empty cell "". */
  asText?: boolean;
}

export type ColumnOutput = Output & { expression: ColumnExpression };

export interface Sort {
  by: Expression;
  descending?: boolean;
  /** Empty cells come last unless this is set. */
  emptyFirst?: boolean;
}

/** Rows that no sort tells apart come in file order, so that pages never overlap. */
export interface Query {
  table: ServedTable;
  joins?: { table: ServedTable; on: Condition }[];
  select: Output[];
  /** All must hold. One that tests an aggregate filters groups. */
  where?: Condition[];
  groupBy?: Expression[];
  sorts?: Sort[];
  limit?: number;
  offset?: number;
}

export const ROW_NUMBER: Expression = { kind: "row-number", source: 0 };
export const ROW_COUNT: Expression = {
  kind: "aggregate",
  operator: "count",
  of: { kind: "number", value: 1 },
};

export function allColumns(table: ServedTable): ColumnOutput[] {
  return table.columns.map((column, index) => ({
    name: column.name,
    expression: { kind: "column", source: 0, index, column },
  }));
}

export function findColumn(table: ServedTable, name: string, source = 0): ColumnExpression {
  const index = table.columns.findIndex((column) => column.name === name);
  const column = table.columns[index];
  if (!column) throw new AppError("invalid", message("queries.noColumn", { name }));
  return { kind: "column", source, index, column };
}

export function not(condition: Condition): Condition {
  return { kind: "not", condition };
}

export function foundInAny(cells: Expression[], placement: Placement, spellings: string[]): Condition {
  return { kind: "any", conditions: cells.map((of) => ({ kind: "text", of, placement, spellings })) };
}

/** The column that an expression's values come from unchanged, if there is one. */
export function columnOf(expression: Expression): Column | undefined {
  if (expression.kind === "column") return expression.column;
  const picksOne = expression.kind === "aggregate" && ["min", "max"].includes(expression.operator);
  return picksOne ? columnOf(expression.of) : undefined;
}

export function typeOf(expression: Expression): ColumnType {
  const isWhole = (operand: Expression): boolean => ["integer", "year"].includes(typeOf(operand));
  switch (expression.kind) {
    case "column":
      return expression.column.type;
    case "row-number":
    case "bin":
      return "integer";
    case "share":
      return "number";
    case "number":
      return Number.isSafeInteger(expression.value) ? "integer" : "number";
    case "arithmetic": {
      const { operator, left, right } = expression;
      return operator !== "/" && isWhole(left) && isWhole(right) ? "integer" : "number";
    }
    case "aggregate": {
      const { operator, of } = expression;
      if (operator === "min" || operator === "max") return typeOf(of);
      if (operator === "sum") return isWhole(of) ? "integer" : "number";
      return operator === "avg" ? "number" : "integer";
    }
  }
}

export function aggregates(part: Expression | Condition): boolean {
  if (part.kind === "aggregate") return true;
  return partsOf(part).some(aggregates);
}

export function partsOf(part: Expression | Condition): (Expression | Condition)[] {
  if ("conditions" in part) return part.conditions;
  if (part.kind === "not") return [part.condition];
  if (part.kind === "arithmetic") return [part.left, part.right];
  if (part.kind === "compare" && typeof part.to !== "string") return [part.of, part.to];
  return "of" in part ? [part.of] : [];
}

/** How a message refers to an expression. */
export function nameOf(expression: Expression): Message {
  if (expression.kind === "column")
    return message("queries.operand.column", { name: expression.column.name });
  return expression.kind === "row-number"
    ? message("queries.operand.rowNumber")
    : message("queries.operand.calculated");
}

/** A column's header as its file wrote it, unless the query gave it another name. */
export function headerOf({ name, expression }: Output): string {
  return (
    (expression.kind === "column" && expression.column.name === name && expression.column.header) || name
  );
}
