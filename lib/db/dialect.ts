import type { PrismaClient } from "./generated/sqlite/client";

export type SqlValue = string | number | boolean | Date | Uint8Array | null;
export type SqlParameter = SqlValue | readonly string[] | readonly number[];
export type SqlRow = Record<string, SqlValue>;

/**
 * Plain SQL, for work that Prisma's models are too slow for. Quote names as "Dataset"."remoteId", write
 * parameters as `?`, and bind a list to `IN (?)`. On both databases a time is read back as epoch
 * milliseconds and a boolean as 0 or 1.
 */
export interface Sql {
  all<Row>(text: string, parameters?: readonly SqlParameter[]): Promise<Row[]>;
  /** Returns how many rows changed. */
  run(text: string, parameters?: readonly SqlParameter[]): Promise<number>;
}

export interface TransactionSql extends Sql {
  /** Every row must have the same columns. */
  insert(table: string, rows: readonly SqlRow[]): Promise<void>;
  /** Sets the other columns of the row that each one's `key` column names. */
  update(table: string, key: string, rows: readonly SqlRow[]): Promise<void>;
  /** Unused values for an auto-increment column, so that rows can point at each other before they exist. */
  reserveIds(table: string, column: string, count: number): Promise<number[]>;
  /** After rows were inserted with ids from elsewhere, makes the next automatic one follow them. */
  resetIds(table: string, column: string): Promise<void>;
  /** Waits for, then holds until the transaction ends, a lock that all processes share. */
  lock(name: string): Promise<void>;
  script(text: string): Promise<void>;
}

export interface Dialect {
  provider: "sqlite" | "postgresql";
  client: PrismaClient;
  sql: Sql;
  /** Runs reads that all see the database as of one moment, without holding up writers. */
  snapshot<Result>(read: (sql: Sql) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export const quote = (name: string): string => `"${name}"`;
