import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { SqlDriverAdapter, SqlQuery, Transaction } from "@prisma/driver-adapter-utils";
import Database from "better-sqlite3";
import type { Dialect } from "../dialect";
import { PrismaClient } from "../generated/sqlite/client";
import { assertOpen, type TransactionScope } from "../transaction-scope";
import { sqliteSql } from "./sql";
import { isBusy, WriteLock } from "./write-lock";

type StockAdapter = SqlDriverAdapter & { client: Database.Database };

interface Connections {
  reader: StockAdapter;
  writer: StockAdapter;
  lock: WriteLock;
}

const isRead = (text: string): boolean => /^\s*SELECT\b/i.test(text);

/**
 * Prisma's stock adapter has one connection, so a plain write joins whichever transaction is open and
 * vanishes if that rolls back. Here every write takes the lock, and reads have a connection of their own.
 */
export function openSqlite(file: string, scope: TransactionScope): Dialect {
  let connecting: Promise<Connections> | undefined;
  const connections = (): Promise<Connections> => (connecting ??= connect(file));

  async function locked<Result>(write: (writer: StockAdapter) => Promise<Result>): Promise<Result> {
    refuseNesting();
    const { writer, lock } = await connections();
    return lock.hold(() => write(writer));
  }

  function refuseNesting(): void {
    if (scope.getStore()?.open)
      throw new Error("A write inside a transaction must go through that transaction.");
  }

  async function startTransaction(): Promise<Transaction> {
    const state = scope.getStore() ?? {};
    const { writer, lock } = await connections();
    const end = await lock.begin();
    state.open = true;
    state.sql = sqliteSql(writer.client, () => assertOpen(state));
    const finish = async (ending: "COMMIT" | "ROLLBACK"): Promise<void> => {
      state.open = false;
      end(ending);
    };
    return {
      provider: writer.provider,
      adapterName: writer.adapterName,
      options: { usePhantomQuery: true },
      queryRaw: (query) => writer.queryRaw(query),
      executeRaw: (query) => writer.executeRaw(query),
      commit: () => finish("COMMIT"),
      rollback: () => finish("ROLLBACK"),
    };
  }

  const names = { provider: "sqlite", adapterName: "harvest-manager-sqlite" } as const;
  const adapter: SqlDriverAdapter = {
    ...names,
    queryRaw: async (query: SqlQuery) =>
      isRead(query.sql)
        ? (await connections()).reader.queryRaw(query)
        : locked((writer) => writer.queryRaw(query)),
    executeRaw: (query) => locked((writer) => writer.executeRaw(query)),
    executeScript: (script) => locked((writer) => writer.executeScript(script)),
    startTransaction,
    getConnectionInfo: () => ({ maxBindValues: 32_766, supportsRelationJoins: false }),
    dispose: async () => {},
  };
  const client = new PrismaClient({
    adapter: { ...names, connect: async () => adapter },
    transactionOptions: { maxWait: 120_000, timeout: 120_000 },
  });

  return {
    provider: "sqlite",
    client,
    sql: {
      all: async (text, parameters) => sqliteSql((await connections()).reader.client).all(text, parameters),
      run: (text, parameters) => locked((writer) => sqliteSql(writer.client).run(text, parameters)),
    },
    dayOf: (column) => `(${column} / 86400000)`,
    // With one writer, whatever is not yet committed began after everything that is.
    outwait: async () => {},
    async snapshot(read) {
      await connections();
      const connection = new Database(file, { readonly: true });
      try {
        connection.exec("BEGIN; SELECT 1 FROM sqlite_schema LIMIT 1");
        return await read(sqliteSql(connection));
      } finally {
        connection.close();
      }
    },
    async close() {
      await client.$disconnect();
      const open = await connecting?.catch(() => undefined);
      open?.reader.client.close();
      open?.writer.client.close();
    },
  };
}

async function connect(file: string): Promise<Connections> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const open = async (): Promise<StockAdapter> => {
    const factory = new PrismaBetterSqlite3({ url: `file:${file}` }, { timestampFormat: "unixepoch-ms" });
    const stock = (await factory.connect()) as StockAdapter;
    stock.client.exec("PRAGMA cache_size = -32768; PRAGMA temp_store = MEMORY");
    return stock;
  };

  const writer = await open();
  await enableWal(writer.client);
  writer.client.exec(`
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA wal_autocheckpoint = 8000;
    PRAGMA journal_size_limit = 67108864;
    PRAGMA busy_timeout = 0`);

  const reader = await open();
  reader.client.exec("PRAGMA query_only = ON");
  return { reader, writer, lock: new WriteLock(writer.client) };
}

/** Two processes that create the file together can collide here, where SQLite's busy timeout does not apply. */
async function enableWal(connection: Database.Database): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      connection.exec("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (!isBusy(error) || tries === 100) throw error;
      await sleep(20);
    }
  }
}
