import type { Database, Statement } from "better-sqlite3";
import type { QueryResult } from "kysely";
import { LRUCache } from "lru-cache";
import {
  quote,
  shapesOf,
  type ColumnRow,
  type SqlParameter,
  type SqlRow,
  type TableShape,
  type TransactionSql,
} from "../dialect";

const CACHED_STATEMENTS = 200;

function bindable(value: SqlParameter | undefined): unknown {
  if (typeof value === "string" || value == null) return value;
  if (typeof value === "boolean") return value ? 1n : 0n;
  // The driver binds every number as a float, which the text index refuses as a row id.
  if (typeof value === "number") return Number.isSafeInteger(value) ? BigInt(value) : value;
  if (value instanceof Date) return BigInt(value.getTime());
  return Array.isArray(value) ? JSON.stringify(value) : value;
}

export function sqliteSql(connection: Database): TransactionSql {
  const statements = new LRUCache<string, Statement>({
    max: CACHED_STATEMENTS,
    memoMethod: (text) => connection.prepare(text).safeIntegers(false),
  });
  const prepare = (text: string): Statement => statements.memo(text);
  const runEach = (text: string, columns: string[], rows: readonly SqlRow[]): void => {
    const statement = prepare(text);
    for (const row of rows) statement.run(columns.map((column) => bindable(row[column])));
  };

  function execute<Row>(text: string, parameters: readonly SqlParameter[]): QueryResult<Row> {
    const statement = prepare(text);
    const values = parameters.map(bindable);
    return statement.reader
      ? { rows: readRows(statement, values) as Row[] }
      : { rows: [], numAffectedRows: BigInt(statement.run(values).changes) };
  }

  const tables = async (): Promise<TableShape[]> =>
    shapesOf(
      prepare(
        `SELECT t.name AS "table", c.name AS "column", c.type, c.pk AS "isKey"
         FROM sqlite_schema t, pragma_table_info(t.name) c
         WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' ORDER BY c.cid`,
      ).all() as ColumnRow[],
    );

  async function insert(table: string, rows: readonly SqlRow[]): Promise<void> {
    if (!rows[0]) return;
    const columns = Object.keys(rows[0]);
    const marks = columns.map(() => "?").join();
    runEach(`INSERT INTO ${quote(table)} (${columns.map(quote).join()}) VALUES (${marks})`, columns, rows);
  }

  return {
    tables,

    async dropAll() {
      const names = [...(await tables()).map((table) => table.name), "TextIndex", "Migration"].map(quote);
      // Emptied first, since dropping a full table would look for rows in tables that are already gone.
      const empty = names.slice(0, -2).map((name) => `DELETE FROM ${name};`);
      const drop = names.map((name) => `DROP TABLE IF EXISTS ${name};`);
      connection.exec(["PRAGMA defer_foreign_keys = ON;", ...empty, ...drop].join(""));
    },

    checkKeys: async () => {},

    execute: async ({ sql, parameters }) => execute(sql, parameters as SqlParameter[]),
    all: async <Row>(text: string, parameters: readonly SqlParameter[] = []) =>
      execute<Row>(text, parameters).rows,

    insert: (table, rows) => insert(table, rows as readonly SqlRow[]),
    insertUnchecked: insert,

    async update(table, key, given) {
      const rows = given as readonly SqlRow[];
      if (!rows[0]) return;
      const columns = Object.keys(rows[0]).filter((column) => column !== key);
      const assignments = columns.map((column) => `${quote(column)} = ?`).join();
      runEach(`UPDATE ${quote(table)} SET ${assignments} WHERE ${quote(key)} = ?`, [...columns, key], rows);
    },

    // The write lock is held, so nobody else can take these before they are inserted.
    async reserveIds(table, _column, count) {
      const last = prepare("SELECT seq FROM sqlite_sequence WHERE name = ?").get(table) as
        { seq: number } | undefined;
      return Array.from({ length: count }, (_, index) => (last?.seq ?? 0) + index + 1);
    },

    // AUTOINCREMENT follows the largest id by itself, and a transaction already excludes all other writers.
    resetIds: async () => {},
    lock: async () => {},

    async script(text) {
      connection.exec(text);
    },
  };
}

/** By the type that a column was declared with. */
const READERS: Record<string, (stored: number) => unknown> = {
  DATETIME: (stored) => new Date(stored),
  BOOLEAN: Boolean,
};

/** The driver's own objects take twice as long to make, and are slow to read. */
function readRows(statement: Statement, parameters: unknown[]): unknown[] {
  const rows = statement.raw().all(parameters) as unknown[][];
  if (rows.length === 0) return [];
  const columns = statement.columns().map(({ name, type }) => ({ name, read: READERS[type ?? ""] }));
  return rows.map((values) => {
    const row: Record<string, unknown> = {};
    columns.forEach(({ name, read }, index) => {
      const value = values[index];
      row[name] = read && value !== null ? read(value as number) : value;
    });
    return row;
  });
}
