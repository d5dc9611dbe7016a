import { afterAll, beforeAll } from "vitest";
import { configure } from "@/lib/config";
import { closeDatabase } from "@/lib/db";
import { migrate } from "@/lib/db/migrate";
import { createPostgresDatabase } from "./postgres-database";

/** A PostgreSQL server on which tests may create databases. Without one they use SQLite. */
const POSTGRES_URL = process.env.TEST_DATABASE_URL;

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
