import type { SqlDriverAdapter, SqlQuery, Transaction } from "@prisma/driver-adapter-utils";
import { SelectQueryNode } from "kysely";
import type { Dialect, Sql } from "../dialect";
import { PrismaClient } from "../generated/sqlite/client";
import { whileOpen, type TransactionScope } from "../transaction-scope";
import { connect, type Connection } from "./connect";
import { readSqliteFile } from "./read-file";
import { sqliteSql } from "./sql";
import type { Ending } from "./write-lock";
import { openWriter, type Writer } from "./writer";

interface Connections {
  reader: Connection;
  reading: Sql;
  writer: Writer;
}

const NAMES = { provider: "sqlite", adapterName: "harvest-manager-sqlite" } as const;

const isRead = (text: string): boolean => /^\s*SELECT\b/i.test(text);

/**
 * Prisma's stock adapter has one connection, so a plain write joins whichever transaction is open and
 * vanishes if that rolls back. Here every write takes the lock, and reads have a connection of their own.
 */
export function openSqlite(file: string, scope: TransactionScope): Dialect {
  let connecting: Promise<Connections> | undefined;
  const connections = (): Promise<Connections> => (connecting ??= connectBoth(file));

  async function locked<Result>(write: (writer: Writer) => Promise<Result>): Promise<Result> {
    if (scope.getStore()?.open)
      throw new Error("A write inside a transaction must go through that transaction.");
    const { writer } = await connections();
    let ending: Ending = "ROLLBACK";
    await writer.begin();
    try {
      const result = await write(writer);
      ending = "COMMIT";
      return result;
    } finally {
      await writer.end(ending);
    }
  }

  async function startTransaction(): Promise<Transaction> {
    const state = scope.getStore() ?? {};
    const { writer } = await connections();
    await writer.begin();
    state.open = true;
    const guarded = whileOpen(state, writer);
    state.sql = guarded;
    async function finish(ending: Ending): Promise<void> {
      if (!state.open) return;
      state.open = false;
      await writer.end(ending);
    }
    return {
      ...NAMES,
      options: { usePhantomQuery: true },
      queryRaw: guarded.queryRaw,
      executeRaw: guarded.executeRaw,
      commit: () => finish("COMMIT"),
      rollback: () => finish("ROLLBACK"),
    };
  }

  const adapter: SqlDriverAdapter = {
    ...NAMES,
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
    adapter: { ...NAMES, connect: async () => adapter },
    transactionOptions: { maxWait: 120_000, timeout: 120_000 },
  });

  return {
    provider: "sqlite",
    client,
    sql: {
      all: async (text, parameters) =>
        isRead(text)
          ? (await connections()).reading.all(text, parameters)
          : locked((writer) => writer.all(text, parameters)),
      execute: async (query) =>
        SelectQueryNode.is(query.query)
          ? (await connections()).reading.execute(query)
          : locked((writer) => writer.execute(query)),
    },
    // With one writer, whatever is not yet committed began after everything that is.
    waitForSharedLocks: async () => {},
    async snapshot(read) {
      await connections();
      return readSqliteFile(file, read);
    },
    async close() {
      await client.$disconnect();
      const open = await connecting?.catch(() => undefined);
      open?.reader.client.close();
      await open?.writer.close();
    },
  };
}

async function connectBoth(file: string): Promise<Connections> {
  const writer = await openWriter(file);
  const reader = await connect(file);
  reader.client.exec("PRAGMA query_only = ON");
  return { reader, reading: sqliteSql(reader.client), writer };
}
