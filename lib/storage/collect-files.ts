import { randomUUID } from "node:crypto";
import pLimit from "p-limit";
import { db } from "@/lib/db";
import { log } from "@/lib/log";
import { messageOf } from "@/lib/model/errors";
import { requireOwnStore } from "./install-id";
import { fileCache } from "./local-files";
import { store, StoreError } from "./store";

const ROWS_AT_A_TIME = 500;
const REQUESTS_AT_ONCE = 8;
const RENEW_HOLD_MS = 30_000;
const HOLD_MS = 10 * RENEW_HOLD_MS;

/** Deletes the files whose time has come, and those that a crash left between writing and committing. */
export async function collectFiles(now: Date = new Date()): Promise<void> {
  await db.storedFile.updateMany({
    where: { writingUntil: { lt: now } },
    data: { writingUntil: null, deleteAt: now },
  });
  for (let after = ""; ;) {
    const due = await db.storedFile.findMany({
      where: { deleteAt: { lte: now }, key: { gt: after } },
      select: { key: true, writingUntil: true },
      orderBy: { key: "asc" },
      take: ROWS_AT_A_TIME,
    });
    const last = due.at(-1);
    // In this order: a backup that begins later cannot count these among its files.
    if (!last || (await isBackupRunning())) return;
    await requireOwnStore();
    await removeFiles(due.map(({ key }) => key));
    // One that is still being written may yet appear, so its row stays and it is deleted again.
    const gone = due.flatMap(({ key, writingUntil }) => (writingUntil ? [] : key));
    await db.storedFile.deleteMany({ where: { key: { in: gone } } });
    after = last.key;
  }
}

async function isBackupRunning(): Promise<boolean> {
  // A hold that reaches further was left under a wrong clock.
  const until = { gt: new Date(), lt: new Date(Date.now() + 2 * HOLD_MS) };
  return (await db.fileHold.count({ where: { until } })) > 0;
}

export async function removeFiles(keys: string[]): Promise<void> {
  const files = await store();
  const limit = pLimit(REQUESTS_AT_ONCE);
  for (const key of keys) fileCache()?.forget(key);
  await limit.map(keys, (key) => files.remove(key)).finally(() => limit.clearQueue());
}

/** For a request whose rows have changed already. If the store is away, a worker deletes the files later. */
export async function collectIfPossible(): Promise<void> {
  await collectFiles().catch((error: unknown) => {
    if (!(error instanceof StoreError)) throw error;
  });
}

/** No process deletes a file while `work` runs. */
export async function withoutDeletions<Result>(work: () => Promise<Result>): Promise<Result> {
  const id = randomUUID();
  const later = (): { until: Date } => ({ until: new Date(Date.now() + HOLD_MS) });
  const warn = (error: unknown): void =>
    log().warn({ err: messageOf(error) }, "could not update a hold on files");
  await db.fileHold.create({ data: { id, ...later() } });
  const renewing = setInterval(
    () => void db.fileHold.updateMany({ where: { id }, data: later() }).catch(warn),
    RENEW_HOLD_MS,
  );
  try {
    return await work();
  } finally {
    clearInterval(renewing);
    await db.fileHold.deleteMany({ where: { OR: [{ id }, { until: { lt: new Date() } }] } }).catch(warn);
  }
}

/** Drops this process's copies of the files that any node has deleted, or is about to. */
export async function purgeCache(): Promise<void> {
  const cache = fileCache();
  const keys = cache?.keys() ?? [];
  const isWanted = { OR: [{ deleteAt: null }, { deleteAt: { gt: new Date() } }] };
  while (keys.length > 0) {
    const some = keys.splice(0, ROWS_AT_A_TIME);
    const rows = await db.storedFile.findMany({
      where: { key: { in: some }, ...isWanted },
      select: { key: true },
    });
    const wanted = new Set(rows.map(({ key }) => key));
    for (const key of some) if (!wanted.has(key)) cache?.forget(key);
  }
}
