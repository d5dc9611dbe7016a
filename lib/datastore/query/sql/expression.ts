import { message, type Message } from "@/lib/messages/message";
import { fromStored, toStored } from "@/lib/messages/stored";
import { AppError } from "@/lib/model/errors";
import { storedColumn } from "../../layout";
import { aggregates, nameOf, typeOf, type Aggregate, type CalendarUnit, type Expression } from "../query";
import type { Bindings } from "./bindings";
import { conditionSql } from "./condition";
import { alphabetical } from "./text";

const ORDINALS: Record<CalendarUnit, (moment: string) => string> = {
  year: (moment) => `year(${moment})`,
  month: (moment) => `(year(${moment}) * 12 + month(${moment}) - 1)`,
  day: (moment) => `(${moment}::DATE - DATE '1970-01-01')`,
  hour: (moment) => `hour(${moment})`,
};

export function expressionSql(expression: Expression, bindings: Bindings): string {
  bindings.countPart();
  switch (expression.kind) {
    case "column":
      return `t${expression.source}.${storedColumn(expression.index)}`;
    case "row-number":
      return `(t${expression.source}.file_row_number + 1)`;
    case "number":
      return bindings.bind(String(expression.value), typeOf(expression) === "integer" ? "BIGINT" : "DOUBLE");
    case "arithmetic": {
      const width = typeOf(expression) === "integer" ? "HUGEINT" : "DOUBLE";
      const [left, right] = [expression.left, expression.right].map((side) => numberSql(side, bindings));
      return `(${left}::${width} ${expression.operator} ${right}::${width})`;
    }
    case "aggregate":
      return aggregateSql(expression.operator, expression.of, bindings);
    case "bin": {
      const value = expressionSql(expression.of, bindings);
      const ordinal = expression.unit ? ORDINALS[expression.unit](value) : value;
      // Rounding keeps 0.3 / 0.1, which is just under 3 in binary, out of the bin below.
      return `floor(round(${ordinal} / ${bindings.bind(String(expression.width), "DOUBLE")}, 9))::BIGINT`;
    }
    case "share": {
      const tests = expression.conditions.map((test) => `(${conditionSql(test, bindings)} IS TRUE)::INTEGER`);
      return `list_avg([${tests.join(", ")}]::INTEGER[])`;
    }
  }
}

/** What to sort and compare by. Sorts and ranges share it, so that paging by the last value loses no row. */
export function orderingSql(expression: Expression, bindings: Bindings): string {
  const value = expressionSql(expression, bindings);
  return typeOf(expression) === "string" ? alphabetical(value) : value;
}

function aggregateSql(operator: Aggregate, of: Expression, bindings: Bindings): string {
  if (aggregates(of)) throw new AppError("invalid", message("queries.nestedAggregate", { operator }));
  switch (operator) {
    case "count":
      return `count(${expressionSql(of, bindings)})`;
    case "count-distinct":
      return `count(DISTINCT ${expressionSql(of, bindings)})`;
    case "min":
    case "max":
      return typeOf(of) === "string"
        ? `arg_${operator}(${expressionSql(of, bindings)}, ${orderingSql(of, bindings)})`
        : `${operator}(${expressionSql(of, bindings)})`;
    case "sum":
    case "avg": {
      // fsum and favg compensate for rounding, which adds up over millions of rows.
      const isWhole = typeOf(of) === "integer" || typeOf(of) === "year";
      return `${isWhole ? "" : "f"}${operator}(${numberSql(of, bindings)})`;
    }
  }
}

const NOT_NUMBER = "Not a number in ";

/** Text counts as a number where it spells one. Any other text stops the query: skipping it would skew a sum. */
function numberSql(expression: Expression, bindings: Bindings): string {
  const type = typeOf(expression);
  const value = expressionSql(expression, bindings);
  if (type === "integer" || type === "number" || type === "year") return value;
  if (type === "boolean") return `${value}::DOUBLE`;
  if (type !== "string") {
    throw new AppError("invalid", message("queries.notNumbers", { operand: nameOf(expression), type }));
  }
  const refusal = `${bindings.bind(`${NOT_NUMBER}${toStored(nameOf(expression))}\n`)} || left(${value}, 100) || '.'`;
  const number = `TRY_CAST(${value} AS DOUBLE)`;
  return `(CASE WHEN ${value} IS NULL OR isfinite(${number}) THEN ${number} ELSE error(${refusal}) END)`;
}

/** Takes the refusal that `numberSql` wrote into a statement back out of DuckDB's error. */
export function readNotNumber(error: string): Message | undefined {
  const [, operand, value = ""] = new RegExp(`${NOT_NUMBER}([^\\n]*)\\n([^]*)\\.`).exec(error) ?? [];
  return operand ? message("queries.notNumber", { operand: fromStored(operand), value }) : undefined;
}
