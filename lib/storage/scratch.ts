import { randomUUID } from "node:crypto";
import { mkdirSync, utimesSync } from "node:fs";
import { stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { config } from "@/lib/config";
import { namesIn, remove } from "./disk";

// A node's own folders, for work in progress and cached copies. No row knows them, so each is touched for as
// long as its process lives, and any process may delete one that has gone quiet.

const TOUCH_EVERY_MS = 30_000;
export const ABANDONED_AFTER_MS = 15 * 60_000;

export const WORK_FOLDER = "downloads";
export const CACHE_FOLDER = "cache";
/** Exact, since people keep backups of their own in the data folder too. */
const STAGING_NAME = /^(backup|restore)-[\da-f-]{36}\.staging$/;

/** Makes a folder, and keeps it from being swept until the function that it returns is called. */
export function occupy(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const touch = (): void => void utimes(folder, new Date(), new Date()).catch(() => {});
  const touching = setInterval(touch, TOUCH_EVERY_MS).unref();
  // At once, since the file system may go by another clock than a sweep that is under way.
  utimesSync(folder, new Date(), new Date());
  return () => clearInterval(touching);
}

/** Lends `work` an empty folder on the data folder's disk, for nothing that must outlive a crash. */
export async function withWorkFolder<Result>(
  work: (folder: string) => Promise<Result>,
  name: string = randomUUID(),
): Promise<Result> {
  const folder = join(config().HARVEST_DATA_DIR, WORK_FOLDER, name);
  const vacate = occupy(folder);
  try {
    return await work(folder);
  } finally {
    vacate();
    await remove(folder);
  }
}

/** Deletes the folders that killed processes left on this node. */
export async function sweepScratch(): Promise<void> {
  const root = config().HARVEST_DATA_DIR;
  await sweep(root, STAGING_NAME);
  await sweep(join(root, WORK_FOLDER));
  await sweep(join(root, CACHE_FOLDER));
}

async function sweep(folder: string, names = /./): Promise<void> {
  for (const name of await namesIn(folder)) {
    const path = join(folder, name);
    const found = names.test(name) && (await stat(path).catch(() => undefined));
    // A time in the future was written under a wrong clock.
    if (found && Math.abs(Date.now() - found.mtimeMs) > ABANDONED_AFTER_MS) await remove(path);
  }
}
