import type { Message } from "@/lib/messages/message";
import type { ColumnType } from "@/lib/model/table/table";

/** One way to write the values of a type. */
export interface ValueFormat {
  type: ColumnType;
  /** What every cell must match, in the syntax that JavaScript and DuckDB share. Letter case is ignored. */
  pattern: string;
  /** SQL for the value of a cell that matches. It is null when there is none: a blank, or 30 February. */
  value(cell: string): string;
  /** Where two conventions fit a whole column, its values could mean two things. */
  convention?: "decimal point" | "decimal comma" | "day first" | "month first";
  utc?: boolean;
  /** Tells a reader how the file wrote these values. */
  note?: Message;
}

const compiled = new WeakMap<ValueFormat, RegExp>();

export function matches(spelling: ValueFormat, cell: string): boolean {
  const expression = compiled.get(spelling) ?? new RegExp(`^ *(?:${spelling.pattern}) *$`, "i");
  compiled.set(spelling, expression);
  return expression.test(cell);
}

/** SQL for a cell's value, or null if it is not spelled this way. DuckDB's casts alone round '1.5' to 2. */
export function guardedValue(spelling: ValueFormat, cell: string): string {
  return `CASE WHEN ${allMatch([{ spelling, cell }])} THEN ${spelling.value(cell)} END`;
}

/** No pattern matches this character, so cells joined by it cannot pass for one another. */
export const CELL_MARK = "\x1f";

/** SQL for whether each cell is blank or spelled its way. One match for them all is quicker than one each. */
export function allMatch(cells: { spelling: ValueFormat; cell: string }[]): string {
  const joined = cells.map(({ cell }) => cell).join(`, ${literal(CELL_MARK)}, `);
  const patterns = cells.map(({ spelling }) => `(?: *(?:${spelling.pattern}) *|\\p{Zs}*)`);
  return `regexp_full_match(concat(${joined}), ${literal(`(?i)${patterns.join(CELL_MARK)}`)})`;
}

export function literal(text: string): string {
  return `'${text.toWellFormed().replaceAll("'", "''").replaceAll("\0", "' || chr(0) || '")}'`;
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
