import type { CompiledQuery } from "kysely";
import type pg from "pg";
import {
  type ColumnRow,
  quote,
  shapesOf,
  type SqlParameter,
  type SqlRow,
  type TableShape,
  type TransactionSql,
} from "../dialect";
import { ModelName } from "../generated/postgresql/internal/prismaNamespaceBrowser";

/** Earlier formats have these, and their backups are loaded before they are migrated. */
const FORMER_TABLES = ["Delivery"];
const MAX_PARAMETERS = 30_000;

export type Send = (text: string, values?: unknown[]) => Promise<pg.QueryResult>;

// The driver would write a time in the machine's zone, and the columns hold UTC.
const bindable = (value: SqlParameter | undefined): unknown =>
  value instanceof Date ? value.toISOString() : value;

function withBytesInHex(row: SqlRow): SqlRow {
  for (const [column, value] of Object.entries(row))
    if (value instanceof Uint8Array) row = { ...row, [column]: `\\x${Buffer.from(value).toString("hex")}` };
  return row;
}

export function postgresSql(send: Send): TransactionSql {
  function query(
    text: string,
    parameters: readonly (SqlParameter | undefined)[] = [],
  ): Promise<pg.QueryResult> {
    return send(text, parameters.map(bindable));
  }

  async function tables(): Promise<TableShape[]> {
    const columns = await query(
      `SELECT t.relname AS "table", c.attname AS "column", format_type(c.atttypid, NULL) AS "type",
              c.attnum = ANY(i.indkey) AS "isKey"
       FROM pg_class t
       JOIN pg_index i ON i.indrelid = t.oid AND i.indisprimary
       JOIN pg_attribute c ON c.attrelid = t.oid AND c.attnum > 0 AND NOT c.attisdropped
       WHERE t.relnamespace = 'public'::regnamespace AND t.relname = ANY($1) ORDER BY c.attnum`,
      // The database may hold other people's tables too, such as an extension's.
      [[...Object.values(ModelName), ...FORMER_TABLES]],
    );
    return shapesOf(columns.rows as ColumnRow[]);
  }

  async function insert(table: string, rows: readonly SqlRow[]): Promise<void> {
    if (!rows[0]) return;
    const columns = Object.keys(rows[0]);
    const marks = (_: SqlRow, row: number): string =>
      `(${columns.map((_, column) => `$${row * columns.length + column + 1}`).join()})`;
    const size = Math.floor(MAX_PARAMETERS / columns.length);
    for (let start = 0; start < rows.length; start += size) {
      const batch = rows.slice(start, start + size);
      await query(
        `INSERT INTO ${quote(table)} (${columns.map(quote).join()}) VALUES ${batch.map(marks).join()}`,
        batch.flatMap((row) => columns.map((column) => row[column])),
      );
    }
  }

  return {
    tables,

    async dropAll() {
      const names = [...(await tables()).map((table) => table.name), "TextIndex", "Migration"];
      await query(`DROP TABLE IF EXISTS ${names.map(quote).join()} CASCADE`);
    },

    async checkKeys() {
      await query("SET CONSTRAINTS ALL IMMEDIATE");
    },

    all: async <Row>(text: string, parameters?: readonly SqlParameter[]) =>
      (await query(text, parameters)).rows as Row[],

    async execute<Row>({ sql, parameters }: CompiledQuery) {
      const { rows, rowCount } = await query(sql, parameters as SqlParameter[]);
      return { rows: rows as Row[], numAffectedRows: BigInt(rowCount ?? 0) };
    },

    insert: (table, rows) => insert(table, rows as readonly SqlRow[]),
    insertUnchecked: insert,

    async update(table, key, given) {
      const rows = given as readonly SqlRow[];
      if (!rows[0]) return;
      const columns = Object.keys(rows[0]).filter((column) => column !== key);
      const assignments = columns.map((column) => `${quote(column)} = changed.${quote(column)}`).join();
      // The key list lets the planner use the index instead of guessing how many rows the JSON holds.
      await query(
        `UPDATE ${quote(table)} AS target SET ${assignments}
         FROM json_populate_recordset(NULL::${quote(table)}, $1) AS changed
         WHERE target.${quote(key)} = changed.${quote(key)} AND target.${quote(key)} = ANY($2)`,
        [JSON.stringify(rows.map(withBytesInHex)), rows.map((row) => String(row[key]))],
      );
    },

    async reserveIds(table, column, count) {
      if (count === 0) return [];
      const reserved = await query(
        "SELECT nextval((SELECT pg_get_serial_sequence($1, $2)::regclass)) AS id FROM generate_series(1, $3)",
        [quote(table), column, count],
      );
      return reserved.rows.map((row: { id: number }) => row.id);
    },

    async resetIds({ name, key: [column = ""] }) {
      const found = await query("SELECT pg_get_serial_sequence($1, $2) AS sequence", [quote(name), column]);
      const { sequence } = found.rows[0] as { sequence: string | null };
      if (sequence)
        await query(`SELECT setval($1, coalesce(max(${quote(column)}), 0) + 1, false) FROM ${quote(name)}`, [
          sequence,
        ]);
    },

    async lock(name, mode) {
      await query(`SELECT pg_advisory_xact_lock${mode ? "_shared" : ""}(hashtextextended($1, 0))`, [name]);
    },

    async script(text) {
      await send(text);
    },
  };
}
