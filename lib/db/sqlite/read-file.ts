import Database from "better-sqlite3";
import type { SnapshotSql } from "../dialect";
import { sqliteSql } from "./sql";

/** Reads a database file as of one moment, on a connection of its own. */
export async function readSqliteFile<Result>(
  file: string,
  read: (sql: SnapshotSql) => Promise<Result>,
): Promise<Result> {
  const connection = new Database(file, { readonly: true });
  try {
    connection.exec("BEGIN; SELECT 1 FROM sqlite_schema LIMIT 1");
    return await read(sqliteSql(connection));
  } finally {
    connection.close();
  }
}
