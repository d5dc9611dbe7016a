import { AsyncLocalStorage } from "node:async_hooks";
import { join } from "node:path";
import type { DynamicClientExtensionThis, Types } from "@prisma/client/runtime/client";
import type { QueryCreator } from "kysely";
import { config } from "@/lib/config";
import type { Dialect, Sql, TransactionSql } from "./dialect";
import type { Prisma, PrismaClient } from "./generated/sqlite/client";
import { openPostgres } from "./postgres";
import { buildQueries, type Query } from "./query";
import { openSqlite } from "./sqlite";
import type { Tables } from "./tables";
import type { TransactionScope } from "./transaction-scope";

export type { Sql, SqlRow, TransactionSql } from "./dialect";
export type * as Rows from "./generated/sqlite/client";
export type { NewRow, Tables } from "./tables";
export type { Prisma, Query };

type NoExtension = Types.Extensions.DefaultArgs;

/**
 * Prisma's models, inside or outside a transaction. They are typed as an extended client's are, because a plain
 * client's types let a column that does not exist pass beside one that does.
 */
export type Models = Pick<
  DynamicClientExtensionThis<Prisma.TypeMap<NoExtension>, Prisma.TypeMapCb, NoExtension>,
  Prisma.TypeMap["meta"]["modelProps"]
>;
export type Transaction = Models & { query: Query; sql: TransactionSql };

// Next.js loads this module once for pages and once for routes, and both must share one write lock.
const shared = globalThis as { harvestDatabase?: { dialect: Dialect; scope: TransactionScope } };

function connection(): { dialect: Dialect; scope: TransactionScope } {
  if (!shared.harvestDatabase) {
    const { DATABASE_URL } = config();
    const scope: TransactionScope = new AsyncLocalStorage();
    const dialect = DATABASE_URL ? openPostgres(DATABASE_URL, scope) : openSqlite(sqliteFile(), scope);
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
  execute: (compiled) => dialect().sql.execute(compiled),
};

/** The query builder on a connection that is already open, such as a snapshot's or another database's. */
export function queryOn<Schema = Tables>(
  connection: Sql,
  provider?: Dialect["provider"],
): QueryCreator<Schema> {
  return buildQueries(
    () => provider ?? dialect().provider,
    () => connection,
  );
}

export const query: Query = queryOn(sql);

/** All or nothing. Keep it short and off the network: on SQLite it holds up every other writer. */
export function transaction<Result>(
  work: (tx: Transaction) => Promise<Result>,
  options?: { timeout: number },
): Promise<Result> {
  const { dialect, scope } = connection();
  if (scope.getStore()?.open) throw new Error("Transactions do not nest. Pass the open one along.");
  return scope.run({}, () => {
    const state = scope.getStore();
    return dialect.client.$transaction((models) => {
      const sql = state?.sql as TransactionSql;
      return work(
        Object.create(models, { sql: { value: sql }, query: { value: queryOn(sql) } }) as Transaction,
      );
    }, options);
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
