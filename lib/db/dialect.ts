import type { PrismaClient } from "./generated/sqlite/client";
import type { TextToPack } from "./packed-text";

export type SqlValue = string | number | boolean | Date | Uint8Array | TextToPack | null;
export type SqlParameter = SqlValue | readonly string[] | readonly number[];
export type SqlRow = Record<string, SqlValue>;

/**
 * Plain SQL, for work that Prisma's models are too slow for. Quote names as "Dataset"."remoteId", write
 * parameters as `?`, and bind a list to `IN (?)`. `FROM EACH(?)` makes a list of texts into rows with one
 * `value`. On both databases a time is read back as epoch milliseconds and a boolean as 0 or 1.
 */
export interface Sql {
  all<Row>(text: string, parameters?: readonly SqlParameter[]): Promise<Row[]>;
  /** Returns how many rows changed. */
  run(text: string, parameters?: readonly SqlParameter[]): Promise<number>;
}

export interface TableShape {
  name: string;
  /** The primary key's columns. */
  key: string[];
  times: string[];
  bytes: string[];
}

export interface TransactionSql extends Sql {
  /** The tables that hold data, which leaves out the text index and the list of migrations. */
  tables(): Promise<TableShape[]>;
  /** Removes every table of ours, with what is in it. */
  dropAll(): Promise<void>;
  /** Checks the foreign keys now, after which tables may be altered in the same transaction. */
  checkKeys(): Promise<void>;
  /** Every row must have the same columns. */
  insert(table: string, rows: readonly SqlRow[]): Promise<void>;
  /** Sets the other columns of the row that each one's `key` column names. */
  update(table: string, key: string, rows: readonly SqlRow[]): Promise<void>;
  /** Unused values for an auto-increment column, so that rows can point at each other before they exist. */
  reserveIds(table: string, column: string, count: number): Promise<number[]>;
  /** After rows were inserted with ids from elsewhere, makes the next automatic one follow them. */
  resetIds(table: TableShape): Promise<void>;
  /** Waits for, then holds until the transaction ends, a lock that all processes share. */
  lock(name: string, mode?: "shared"): Promise<void>;
  script(text: string): Promise<void>;
}

export interface Dialect {
  provider: "sqlite" | "postgresql";
  client: PrismaClient;
  sql: Sql;
  /** The value that stores text as `unpackText` reads it. SQLite's writer thread, if it has one, does the work. */
  packed(text: string): SqlValue;
  /** SQL for a time column's day in UTC, counted from 1970. */
  dayOf(column: string): string;
  /** Waits until the transactions that now hold a shared lock of this name have ended. */
  outwait(name: string): Promise<void>;
  /** Runs reads that all see the database as of one moment, without holding up writers. */
  snapshot<Result>(read: (sql: Sql & Pick<TransactionSql, "tables">) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export interface ColumnRow {
  table: string;
  column: string;
  type: string;
  isKey: number;
}

/** Gathers a database's own description of its columns into tables. */
export function shapesOf(columns: ColumnRow[]): TableShape[] {
  const names = new Set(
    columns.map((row) => row.table).filter((name) => !/^(TextIndex|Migration$)/.test(name)),
  );
  return [...names].sort().map((name) => {
    const pick = (test: (row: ColumnRow) => unknown): string[] =>
      columns.filter((row) => row.table === name && test(row)).map((row) => row.column);
    return {
      name,
      key: pick((row) => row.isKey),
      times: pick((row) => /^(datetime|timestamp)/i.test(row.type)),
      bytes: pick((row) => /^(blob|bytea)/i.test(row.type)),
    };
  });
}
