import { randomBytes } from "node:crypto";
import pg from "pg";
import { afterAll, beforeAll } from "vitest";
import { configure } from "@/lib/config";
import { closeDatabase } from "@/lib/db";
import { migrate } from "@/lib/db/migrate";

/** A PostgreSQL server on which tests may create databases. Without one they use SQLite. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

async function administer(server: string, statement: string) {
  const client = new pg.Client(server);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

export async function createPostgresDatabase(server: string) {
  const name = `test_${randomBytes(6).toString("hex")}`;
  await administer(server, `CREATE DATABASE ${name}`);
  return {
    url: new URL(`/${name}`, server).href,
    drop: () => administer(server, `DROP DATABASE ${name} WITH (FORCE)`),
  };
}

/** Gives this test file an empty, migrated database of its own. */
export function useDatabase() {
  let postgres: Awaited<ReturnType<typeof createPostgresDatabase>> | undefined;
  beforeAll(async () => {
    postgres = POSTGRES_URL ? await createPostgresDatabase(POSTGRES_URL) : undefined;
    configure({ DATABASE_URL: postgres?.url, REDIS_URL: postgres && process.env.TEST_REDIS_URL });
    await migrate();
  });
  afterAll(async () => {
    await closeDatabase();
    await postgres?.drop();
  });
}
