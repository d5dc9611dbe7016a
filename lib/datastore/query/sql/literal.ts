import { normaliseDate } from "@/lib/model/dates";
import { AppError } from "@/lib/model/errors";
import type { ColumnType } from "@/lib/model/table";
import { nameOf, typeOf, type Expression } from "../query";
import type { Bindings } from "./bindings";

const WHOLE = /^[+-]?\d{1,18}$/;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const TIME = /^([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,6})?)?$/;
const TRUE = /^(true|t|yes|y|1)$/i;
const FALSE = /^(false|f|no|n|0)$/i;

type Typed = [value: string, sqlType: string] | undefined;

function readNumber(text: string): Typed {
  if (WHOLE.test(text)) return [text, "BIGINT"];
  return NUMBER.test(text) && Number.isFinite(Number(text)) ? [text, "DOUBLE"] : undefined;
}

function readMoment(text: string): Typed {
  const moment = normaliseDate(text);
  if (!moment || moment.length < "2024-03-01".length) return undefined;
  if (!moment.includes("T")) return [moment, "DATE"];
  // A table keeps microseconds, which normaliseDate drops.
  const fraction = /:\d\d[.,](\d{1,6})/.exec(text)?.[1] ?? "0";
  return [`${moment.slice(0, 19)}.${fraction}`, "TIMESTAMP"];
}

const READERS: Record<Exclude<ColumnType, "string">, [read: (text: string) => Typed, expected: string]> = {
  integer: [readNumber, "a number such as 1250"],
  number: [readNumber, "a number such as 1250.5"],
  year: [readNumber, "a year such as 2024"],
  date: [readMoment, "a date such as 2024-03-31"],
  datetime: [readMoment, "a date and time such as 2024-03-31T14:30:00"],
  time: [(text) => (TIME.test(text) ? [text, "TIME"] : undefined), "a time such as 14:30:00"],
  boolean: [
    (text) => (TRUE.test(text) || FALSE.test(text) ? [String(TRUE.test(text)), "BOOLEAN"] : undefined),
    "true or false",
  ],
};

/** Checks a value here because DuckDB's own casts bend it: they make the integer 2 of "1.5". */
export function literalSql(value: string, comparedWith: Expression, bindings: Bindings): string {
  const type = typeOf(comparedWith);
  if (type === "string") return bindings.bind(value);

  const [read, expected] = READERS[type];
  const typed = read(value.trim());
  if (typed) return bindings.bind(...typed);
  const message = `"${value.slice(0, 100)}" cannot be compared with ${nameOf(comparedWith)}: give ${expected}.`;
  throw new AppError("invalid", message);
}
