import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { SqlDriverAdapter } from "@prisma/driver-adapter-utils";
import type { Database } from "better-sqlite3";
import type { TransactionSql } from "../dialect";
import { connect } from "./connect";
import { sqliteSql } from "./sql";
import { isBusy, WriteLock, type Ending } from "./write-lock";

/** The one connection that writes. */
export interface Writer
  extends TransactionSql, Pick<SqlDriverAdapter, "queryRaw" | "executeRaw" | "executeScript"> {
  /** Waits for the write lock, and begins a transaction that its caller must end, once. */
  begin(): Promise<void>;
  end(ending: Ending): Promise<void>;
  close(): Promise<void>;
}

export async function openWriter(file: string): Promise<Writer> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const connection = await connect(file);
  const { client } = connection;
  await enableWal(client);
  client.exec(`
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA wal_autocheckpoint = 8000;
    PRAGMA journal_size_limit = 67108864;
    PRAGMA busy_timeout = 0`);

  const lock = new WriteLock(client);
  return {
    ...sqliteSql(client),
    queryRaw: (query) => connection.queryRaw(query),
    executeRaw: (query) => connection.executeRaw(query),
    executeScript: (script) => connection.executeScript(script),
    begin: () => lock.begin(),
    end: async (ending) => lock.end(ending),
    close: async () => void client.close(),
  };
}

/** Two processes that create the file together can collide here, where SQLite's busy timeout does not apply. */
async function enableWal(connection: Database): Promise<void> {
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
