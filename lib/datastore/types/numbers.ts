import { message } from "@/lib/messages/message";
import { escapePattern, literal, type ValueFormat } from "./value-format";

/** JSON and spreadsheets hold this many digits exactly. */
export const EXACT_DIGITS = 15;

const SPACES = " \u00a0\u202f";
const APOSTROPHES = "'’";

/** SQL for a number as DuckDB reads it: without its group marks, and with a decimal point. */
export function plainNumber(cell: string, groupMarks: string, decimalMark = "."): string {
  const ungrouped = [...groupMarks].reduce((text, mark) => `replace(${text}, ${literal(mark)}, '')`, cell);
  return decimalMark === "." ? ungrouped : `replace(${ungrouped}, ${literal(decimalMark)}, '.')`;
}

/** SQL for a plain number's value, or null if floating point would change one of its digits. */
export function exactDouble(text: string): string {
  const value = `TRY_CAST(${text} AS DOUBLE)`;
  const digits = (number: string): string => `trim(regexp_replace(${number}, '[eE].*|[^0-9]', '', 'g'), '0')`;
  return `CASE WHEN strlen(${text}) <= ${EXACT_DIGITS} THEN ${value}
    WHEN ${digits(text)} = ${digits(`${value}::VARCHAR`)} THEN ${value} END`;
}

/** No leading zero, which marks a code, and no plus sign, which marks a telephone number. */
function wholePart(groupMarks: string): string {
  const grouped = groupMarks && `|[1-9]\\d{0,2}(?:[${groupMarks}]\\d{3}){1,4}`;
  return `(?:0|[1-9]\\d{0,${EXACT_DIGITS - 1}}${grouped})`;
}

function integer(groupMarks: string, convention?: ValueFormat["convention"]): ValueFormat {
  return {
    type: "integer",
    pattern: `-?${wholePart(groupMarks)}`,
    value: (cell) => `TRY_CAST(${plainNumber(cell, groupMarks)} AS BIGINT)`,
    convention,
    note: groupMarks ? message("datastore.note.thousands") : undefined,
  };
}

function decimal(decimalMark: "." | ",", groupMarks: string): ValueFormat {
  const whole = wholePart(groupMarks);
  const fraction = `${escapePattern(decimalMark)}\\d+`;
  // "12E3" is more often a code than a number, so an exponent needs a fraction or a sign.
  const exponent = "[0-2]?\\d{1,2}";
  const withComma = groupMarks ? "decimalCommaAndThousands" : "decimalComma";
  const note = decimalMark === "," ? withComma : groupMarks ? "thousands" : undefined;
  return {
    type: "number",
    pattern: `-?${whole}(?:e[-+]${exponent})?|[-+]?${whole}${decimalMark === "." ? "?" : ""}${fraction}(?:e[-+]?${exponent})?`,
    value: (cell) => exactDouble(plainNumber(cell, groupMarks, decimalMark)),
    convention: decimalMark === "." ? "decimal point" : "decimal comma",
    note: note && message(`datastore.note.${note}`),
  };
}

/** Narrowest first. */
export const NUMBER_FORMATS: ValueFormat[] = [
  integer(""),
  integer(SPACES + APOSTROPHES),
  integer(",", "decimal point"),
  integer(".", "decimal comma"),
  decimal(".", ""),
  decimal(",", ""),
  decimal(".", ","),
  decimal(",", "."),
  decimal(".", SPACES + APOSTROPHES),
  decimal(",", SPACES + APOSTROPHES),
];
