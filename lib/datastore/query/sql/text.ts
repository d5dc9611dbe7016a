import { columnOf, typeOf, type Output } from "../query";
import type { Bindings } from "./bindings";

export function fold(text: string): string {
  return `lower(strip_accents(${text}))`;
}

/** Orders text as a reader would, "apple" before "Zebra", and yet tells any two texts apart. */
export function alphabetical(text: string): string {
  return `(${fold(text)} || chr(1) || ${text})`;
}

/** A value as every reply writes it, and so as text searches see it. */
export function textSql(value: string, output: Omit<Output, "name">, bindings: Bindings): string {
  const { expression, pattern, zoneless } = output;
  const type = typeOf(expression);
  const column = columnOf(expression);

  if (type === "string") return value;
  if (pattern && (type === "date" || type === "datetime" || type === "time")) {
    const moment = type === "time" ? `DATE '2000-01-01' + ${value}` : value;
    return `strftime(${moment}, ${bindings.bind(pattern)})`;
  }
  if (type === "datetime") {
    return `(replace(${value}::VARCHAR, ' ', 'T')${column?.utc && !zoneless ? " || 'Z'" : ""})`;
  }
  if (type !== "number") return `${value}::VARCHAR`;

  // Past 15 digits a calculation holds only binary noise: 0.1 + 0.2 is to read 0.3.
  if (!column) return `CASE WHEN isfinite(${value}) THEN printf('%.15g', ${value} + 0) END`;
  const isWhole = `${value} = trunc(${value}) AND abs(${value}) <= ${Number.MAX_SAFE_INTEGER}`;
  return `CASE WHEN ${isWhole} THEN ${value}::BIGINT::VARCHAR ELSE ${value}::VARCHAR END`;
}
