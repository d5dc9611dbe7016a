import { readdir, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { db, dialect, sql, sqliteFile } from ".";
import { isBusy } from "./sqlite/write-lock";

/** The Counter row that counts the erasures since the last scrub. */
const DUE = "scrub-due";
/** A larger database would keep the portal from answering for too long, so a worker does it. */
const AT_ONCE_BYTES = 64 * 2 ** 20;
const PATIENCE_MS = 3000;

/** Notes that the files hold text which has been erased from the rows. PostgreSQL's files are not ours to rewrite. */
export async function scrubSoon(): Promise<void> {
  if (dialect().provider !== "sqlite") return;
  await db.counter.upsert({
    where: { name: DUE },
    create: { name: DUE, value: 1 },
    update: { value: { increment: 1 } },
  });
  if ((await stat(sqliteFile())).size <= AT_ONCE_BYTES) await scrubIfDue();
}

/**
 * Rewrites SQLite's files, where deleted text lingers in freed pages, in the word index, in the write-ahead log
 * and in the copies made before a migration. If the database is never free, it stays due.
 */
export async function scrubIfDue(): Promise<void> {
  const due = await db.counter.findUnique({ where: { name: DUE } });
  if (!due) return;
  const file = sqliteFile();
  if (dialect().provider === "sqlite") {
    await sql.all(`INSERT INTO "TextIndex" ("TextIndex") VALUES ('optimize')`);
    if (!(await rewrite(file))) return;
    const copies = (await readdir(dirname(file))).filter((name) =>
      name.startsWith(`${basename(file, ".sqlite")}.before-`),
    );
    for (const name of copies) await rm(join(dirname(file), name), { force: true });
  }
  await db.counter.deleteMany({ where: due });
}

async function rewrite(file: string): Promise<boolean> {
  // It must not wait in place: the lock may be held by this very process.
  const connection = new Database(file, { timeout: 0 });
  const emptyLog = (): boolean => connection.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
  try {
    return (await whenFree(() => Boolean(connection.exec("VACUUM")))) && (await whenFree(emptyLog));
  } finally {
    connection.close();
  }
}

async function whenFree(attempt: () => boolean): Promise<boolean> {
  for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline; await sleep(2)) {
    try {
      if (attempt()) return true;
    } catch (error) {
      if (!isBusy(error)) throw error;
    }
  }
  return false;
}
