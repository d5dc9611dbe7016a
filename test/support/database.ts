import { afterAll, beforeAll } from "vitest";
import { configure } from "@/lib/config";
import { closeDatabase } from "@/lib/db";
import { openInstall } from "@/lib/operations/install/open-install";
import { createPostgresDatabase } from "./postgres-database";
import { startS3, TEST_SECRET, type S3 } from "./s3";

/** A PostgreSQL server on which tests may create databases. Without one they use SQLite. */
const POSTGRES_URL = process.env.TEST_DATABASE_URL;

/** Gives this test file an empty, migrated database of its own. Its files go to S3 if `inBucket`. */
export function useDatabase({ inBucket = process.env.TEST_STORE === "s3" } = {}) {
  let postgres: Awaited<ReturnType<typeof createPostgresDatabase>> | undefined;
  let s3: S3 | undefined;
  beforeAll(async () => {
    postgres = POSTGRES_URL ? await createPostgresDatabase(POSTGRES_URL) : undefined;
    s3 = inBucket ? await startS3() : undefined;
    configure({ DATABASE_URL: postgres?.url, REDIS_URL: postgres && process.env.TEST_REDIS_URL });
    if (s3) configure({ HARVEST_STORAGE_URL: s3.newPrefix(), HARVEST_SECRET: TEST_SECRET });
    await openInstall();
  });
  afterAll(async () => {
    await closeDatabase();
    await Promise.all([postgres?.drop(), s3?.stop()]);
  });
  return { s3: () => s3! };
}
