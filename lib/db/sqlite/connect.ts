import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { SqlDriverAdapter } from "@prisma/driver-adapter-utils";
import type { Database } from "better-sqlite3";

export type Connection = SqlDriverAdapter & { client: Database };

/** One connection, inside Prisma's stock adapter. */
export async function connect(file: string): Promise<Connection> {
  const factory = new PrismaBetterSqlite3({ url: `file:${file}` }, { timestampFormat: "unixepoch-ms" });
  const connection = (await factory.connect()) as Connection;
  connection.client.exec("PRAGMA cache_size = -32768; PRAGMA temp_store = MEMORY");
  return connection;
}
