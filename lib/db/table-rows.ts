import { createReadStream, createWriteStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import { sql as raw } from "kysely";
import { z } from "zod";
import { queryOn } from ".";
import type { Sql, SqlRow, SqlValue, TableShape, TransactionSql } from "./dialect";
import { parseJsonColumn } from "./json-column";

// A backup's tables are those of the release that made it, so no schema describes them here.

const ROWS_AT_A_TIME = 500;

const Line = z.compile(z.record(z.string(), z.union([z.string(), z.number(), z.null()])));

/** A time is written as milliseconds, a boolean as 0 or 1, and bytes in base 64. */
function written(value: SqlValue): string | number | null {
  if (value instanceof Date || typeof value === "boolean") return Number(value);
  return value instanceof Uint8Array ? Buffer.from(value).toString("base64") : value;
}

/** Writes a table as JSON lines that either database can load, and returns how many. */
export async function dumpTable(
  sql: Sql,
  table: TableShape,
  file: string,
  signal?: AbortSignal,
): Promise<number> {
  const key = raw.join(table.key.map((column) => raw.ref(column)));
  const page = queryOn<Record<string, SqlRow>>(sql)
    .selectFrom(table.name)
    .selectAll()
    .orderBy(key)
    .limit(ROWS_AT_A_TIME);
  let count = 0;

  async function* lines(): AsyncGenerator<string> {
    for (let next = page; ;) {
      const rows = await next.execute();
      const last = rows.at(-1);
      if (!last) return;
      next = page.where(raw<boolean>`(${key}) > (${raw.join(table.key.map((column) => last[column]))})`);
      count += rows.length;
      for (const row of rows) for (const [column, value] of Object.entries(row)) row[column] = written(value);
      // Line readers also break at these two characters, which JSON leaves as they are.
      yield rows
        .map((row) => `${JSON.stringify(row)}\n`)
        .join("")
        .replaceAll("\u2028", "\\u2028")
        .replaceAll("\u2029", "\\u2029");
    }
  }

  await pipeline(lines, createWriteStream(file), { signal });
  return count;
}

export async function loadTable(
  sql: TransactionSql,
  table: TableShape,
  file: string,
  signal?: AbortSignal,
): Promise<number> {
  let count = 0;
  let rows: SqlRow[] = [];
  for await (const line of createInterface({ input: createReadStream(file) })) {
    const row: SqlRow = parseJsonColumn(Line, line);
    count++;
    for (const column of table.times) if (row[column] !== null) row[column] = new Date(row[column] as number);
    for (const column of table.bytes)
      if (row[column] !== null) row[column] = Buffer.from(row[column] as string, "base64");
    if (rows.push(row) < ROWS_AT_A_TIME) continue;
    signal?.throwIfAborted();
    await sql.insertUnchecked(table.name, rows);
    rows = [];
  }
  await sql.insertUnchecked(table.name, rows);
  await sql.resetIds(table);
  return count;
}
