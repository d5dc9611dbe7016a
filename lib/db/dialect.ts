import type { CompiledQuery, QueryResult } from "kysely";
import type { PrismaClient } from "./generated/sqlite/client";
import type { NewRow, RowOf, TableName, WithOnlyColumnsOf } from "./tables";

export type SqlValue = string | number | boolean | Date | Uint8Array | null;
export type SqlParameter = SqlValue | readonly string[] | readonly number[];
export type SqlRow = Record<string, SqlValue>;

/** One connection, or a pool. Rows are read as Prisma reads them. */
export interface Sql {
  /** Runs what Kysely built. */
  execute<Row>(query: CompiledQuery): Promise<QueryResult<Row>>;
  /** Runs text in the database's own dialect. Nothing checks it, so only this room may. */
  all<Row>(text: string, parameters?: readonly SqlParameter[]): Promise<Row[]>;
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
  /** Inserts into a table that the schema does not describe, or describes otherwise by now. */
  insertUnchecked(table: string, rows: readonly SqlRow[]): Promise<void>;
  /** Several times quicker than a statement that is built for many rows. All must have the same columns. */
  insert<Table extends TableName, Row extends NewRow<Table>>(
    table: Table,
    rows: readonly WithOnlyColumnsOf<Table, Row>[],
  ): Promise<void>;
  /** Sets the other columns of the row that each one's `key` column names. All must have the same columns. */
  update<Table extends TableName, Row extends Partial<RowOf<Table>>>(
    table: Table,
    key: keyof Row & string,
    rows: readonly WithOnlyColumnsOf<Table, Row>[],
  ): Promise<void>;
  /** Unused values for an auto-increment column, so that rows can point at each other before they exist. */
  reserveIds<Table extends TableName>(
    table: Table,
    column: keyof RowOf<Table> & string,
    count: number,
  ): Promise<number[]>;
  /** After rows were inserted with ids from elsewhere, makes the next automatic one follow them. */
  resetIds(table: TableShape): Promise<void>;
  /** Waits for, then holds until the transaction ends, a lock that all processes share. */
  lock(name: string, mode?: "shared"): Promise<void>;
  script(text: string): Promise<void>;
}

export type SnapshotSql = Sql & Pick<TransactionSql, "tables">;

/** Resolves once the channel is heard. It stays so until the signal aborts or `onError` is called. */
export type Listen = (
  channel: string,
  listener: { signal: AbortSignal; onMessage(payload: string): void; onError(error: Error): void },
) => Promise<void>;

export interface Dialect {
  provider: "sqlite" | "postgresql";
  client: PrismaClient;
  sql: Sql;
  /** Waits until the transactions that now hold a shared lock of this name have ended. */
  waitForSharedLocks(name: string): Promise<void>;
  /** Runs reads that all see the database as of one moment, without holding up writers. */
  snapshot<Result>(read: (sql: SnapshotSql) => Promise<Result>): Promise<Result>;
  /** Only a database server can tell its clients of a change. */
  listen?: Listen;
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
