import { createReadStream, createWriteStream } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream/promises";
import type { Sql, SqlRow, TransactionSql } from "@/lib/db";
import { quote, type TableShape } from "@/lib/db/dialect";

const ROWS_AT_A_TIME = 500;

/** Writes a table as JSON lines that either database can load, and returns how many. */
export async function dumpTable(sql: Sql, table: TableShape, file: string): Promise<number> {
  const key = table.key.map(quote).join();
  let count = 0;

  async function* lines(): AsyncGenerator<string> {
    for (let last: SqlRow | undefined; ;) {
      const after = last ? `WHERE (${key}) > (${table.key.map(() => "?").join()})` : "";
      const rows: SqlRow[] = await sql.all<SqlRow>(
        `SELECT * FROM ${quote(table.name)} ${after} ORDER BY ${key} LIMIT ${ROWS_AT_A_TIME}`,
        last ? table.key.map((column) => last?.[column] ?? null) : [],
      );
      last = rows.at(-1);
      if (!last) return;
      count += rows.length;
      for (const row of rows) {
        for (const column of table.bytes) row[column] &&= (row[column] as Buffer).toString("base64");
      }
      // Line readers also break at these two characters, which JSON leaves as they are.
      yield rows
        .map((row) => `${JSON.stringify(row)}\n`)
        .join("")
        .replaceAll("\u2028", "\\u2028")
        .replaceAll("\u2029", "\\u2029");
    }
  }

  await pipeline(lines, createWriteStream(file));
  return count;
}

export async function loadTable(sql: TransactionSql, table: TableShape, file: string): Promise<number> {
  let count = 0;
  let rows: SqlRow[] = [];
  for await (const line of createInterface({ input: createReadStream(file) })) {
    const row = JSON.parse(line) as SqlRow;
    count++;
    for (const column of table.times) if (row[column] !== null) row[column] = new Date(row[column] as number);
    for (const column of table.bytes)
      if (row[column] !== null) row[column] = Buffer.from(row[column] as string, "base64");
    if (rows.push(row) < ROWS_AT_A_TIME) continue;
    await sql.insert(table.name, rows);
    rows = [];
  }
  await sql.insert(table.name, rows);
  await sql.resetIds(table);
  return count;
}
