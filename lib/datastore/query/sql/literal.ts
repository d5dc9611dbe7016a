import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import type { ColumnType } from "@/lib/model/table/table";
import { normaliseDate } from "@/lib/model/text/dates";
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

const READERS: Record<Exclude<ColumnType, "string">, (text: string) => Typed> = {
  integer: readNumber,
  number: readNumber,
  year: readNumber,
  date: readMoment,
  datetime: readMoment,
  time: (text) => (TIME.test(text) ? [text, "TIME"] : undefined),
  boolean: (text) => (TRUE.test(text) || FALSE.test(text) ? [String(TRUE.test(text)), "BOOLEAN"] : undefined),
};

/** Checks a value here because DuckDB's own casts bend it: they make the integer 2 of "1.5". */
export function literalSql(value: string, comparedWith: Expression, bindings: Bindings): string {
  const type = typeOf(comparedWith);
  if (type === "string") return bindings.bind(value);

  const typed = READERS[type](value.trim());
  if (typed) return bindings.bind(...typed);
  throw new AppError(
    "invalid",
    message("queries.wrongType", { value: value.slice(0, 100), operand: nameOf(comparedWith), type }),
  );
}
