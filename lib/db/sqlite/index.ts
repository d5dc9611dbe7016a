import type { SqlDriverAdapter, SqlQuery, Transaction } from "@prisma/driver-adapter-utils";
import Database from "better-sqlite3";
import type { Dialect } from "../dialect";
import { PrismaClient } from "../generated/sqlite/client";
import { packText } from "../packed-text";
import { whileOpen, type TransactionScope } from "../transaction-scope";
import { connect, type Connection } from "./connect";
import { openRemoteWriter } from "./remote-writer";
import { sqliteSql } from "./sql";
import type { Ending } from "./write-lock";
import { openWriter, type Writer } from "./writer";

interface Connections {
  reader: Connection;
  writer: Writer;
}

const NAMES = { provider: "sqlite", adapterName: "harvest-manager-sqlite" } as const;

const isRead = (text: string): boolean => /^\s*SELECT\b/i.test(text);

/**
 * Prisma's stock adapter has one connection, so a plain write joins whichever transaction is open and
 * vanishes if that rolls back. Here every write takes the lock, and reads have a connection of their own.
 */
export function openSqlite(file: string, scope: TransactionScope, writerThread?: string): Dialect {
  let connecting: Promise<Connections> | undefined;
  const connections = (): Promise<Connections> => (connecting ??= connectBoth(file, writerThread));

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
      all: async (text, parameters) => sqliteSql((await connections()).reader.client).all(text, parameters),
      run: (text, parameters) => locked((writer) => writer.run(text, parameters)),
    },
    packed: writerThread ? (toPack) => ({ toPack }) : packText,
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
      await open?.writer.close();
    },
  };
}

async function connectBoth(file: string, writerThread: string | undefined): Promise<Connections> {
  const writer = await (writerThread ? openRemoteWriter(file, writerThread) : openWriter(file));
  const reader = await connect(file);
  reader.client.exec("PRAGMA query_only = ON");
  return { reader, writer };
}
