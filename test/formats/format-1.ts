import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import pg from "pg";
import { extract } from "tar";

// Made up for the install in 1/, and good for nothing else.
export const PASSWORD = "a made-up password";
export const SOURCE_KEY = "a-made-up-key";

export const fixture = (name: string) => join(import.meta.dirname, "1", name);

/** Puts a folder, and a database if one is named, into the state in which commit 2bd7483 left its install. */
export async function layOutFormat1(install: { HARVEST_DATA_DIR: string; DATABASE_URL: string }) {
  const { HARVEST_DATA_DIR: cwd, DATABASE_URL } = install;
  await extract({ file: fixture(`${DATABASE_URL ? "postgres" : "sqlite"}-folder.tar.gz`), cwd });
  if (!DATABASE_URL) return;
  const client = new pg.Client(DATABASE_URL);
  await client.connect();
  await client.query(gunzipSync(readFileSync(fixture("postgres.sql.gz"))).toString());
  await client.end();
}
