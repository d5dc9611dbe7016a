import { AsyncLocalStorage } from "node:async_hooks";
import { join } from "node:path";
import { config } from "@/lib/config";
import type { Dialect, Sql, TransactionSql } from "./dialect";
import type { Prisma, PrismaClient } from "./generated/sqlite/client";
import { openPostgres } from "./postgres";
import { openSqlite } from "./sqlite";
import type { TransactionScope } from "./transaction-scope";

export type { Sql, SqlParameter, SqlRow, SqlValue, TransactionSql } from "./dialect";
export type * as Rows from "./generated/sqlite/client";
export type { Prisma };

/** Prisma's models, inside or outside a transaction. */
export type Models = Prisma.TransactionClient;
export type Transaction = Models & { sql: TransactionSql };

// Next.js loads this module once for pages and once for routes, and both must share one write lock.
const shared = globalThis as { harvestDatabase?: { dialect: Dialect; scope: TransactionScope } };

let writerThread: string | undefined;

/** Has SQLite write on a thread that runs the built `writer-thread.ts`. Call it before the first query. */
export function writeOnThread(program: string): void {
  writerThread = program;
}

function connection(): { dialect: Dialect; scope: TransactionScope } {
  if (!shared.harvestDatabase) {
    const { DATABASE_URL } = config();
    const scope: TransactionScope = new AsyncLocalStorage();
    const dialect = DATABASE_URL
      ? openPostgres(DATABASE_URL, scope)
      : openSqlite(sqliteFile(), scope, writerThread);
    shared.harvestDatabase = { dialect, scope };
  }
  return shared.harvestDatabase;
}

export function sqliteFile(): string {
  return join(config().HARVEST_DATA_DIR, "catalog.sqlite");
}

export function dialect(): Dialect {
  return connection().dialect;
}

/** Opens on first use, so that importing a use case needs no database. */
export const db: Models = new Proxy({} as Models, {
  get: (_, name) => dialect().client[name as keyof PrismaClient],
});

export const sql: Sql = {
  all: (text, parameters) => dialect().sql.all(text, parameters),
  run: (text, parameters) => dialect().sql.run(text, parameters),
};

/** All or nothing. Keep it short and off the network: on SQLite it holds up every other writer. */
export function transaction<Result>(
  work: (tx: Transaction) => Promise<Result>,
  options?: { timeout: number },
): Promise<Result> {
  const { dialect, scope } = connection();
  if (scope.getStore()?.open) throw new Error("Transactions do not nest. Pass the open one along.");
  return scope.run({}, () => {
    const state = scope.getStore();
    return dialect.client.$transaction(
      (models) => work(Object.create(models, { sql: { value: state?.sql } }) as Transaction),
      options,
    );
  });
}

export async function closeDatabase(): Promise<void> {
  const open = shared.harvestDatabase;
  shared.harvestDatabase = undefined;
  await open?.dialect.close();
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "P2002";
}
