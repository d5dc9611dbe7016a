import { sql, type AliasedRawBuilder, type Expression, type RawBuilder, type SqlBool } from "kysely";
import { dialect } from ".";

// What Kysely has no words for, or the two databases spell differently. None of it names a table or a column.

export type Condition = Expression<SqlBool>;

const isSqlite = (): boolean => dialect().provider === "sqlite";

/** A time as milliseconds since 1970. */
export function epochMs<Time extends Date | null>(
  time: Expression<Time>,
): RawBuilder<Time extends Date ? number : null> {
  return isSqlite() ? sql`(${time} + 0)` : sql`(extract(epoch from ${time}) * 1000)`;
}

/** A time's day in UTC, counted from 1970. */
export function epochDay(time: Expression<Date>): RawBuilder<number> {
  return isSqlite() ? sql`(${time} / 86400000)` : sql`(${time}::date - date '1970-01-01')`;
}

export function lower(text: Expression<string>): RawBuilder<string> {
  return sql`lower(${text})`;
}

/** Whether a text holds these very characters, in either case. */
export function contains(text: Expression<string>, part: string): Condition {
  // SQLite's `like` ignores case by itself, and so needs no copy of the text.
  return sql`${isSqlite() ? text : lower(text)} like lower(${`%${part.replace(/[!%_]/g, "!$&")}%`}) escape '!'`;
}

/** Texts with a space between them. One that is null is left out. */
export function spaced(...texts: Expression<string | null>[]): RawBuilder<string> {
  return sql`concat_ws(' ', ${sql.join(texts)})`;
}

/** A table with a row for each text. */
export function rowsOf<Alias extends string>(
  texts: readonly string[],
  alias: Alias,
): AliasedRawBuilder<{ value: string }, Alias> {
  type Row = { value: string };
  return (
    isSqlite() ? sql<Row>`json_each(${texts})` : sql<Row>`(select unnest(${texts}::text[]) as value)`
  ).as(alias);
}
