import { createReadStream } from "node:fs";
import { mkdir, open, readdir, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { config } from "@/lib/config";

const SYNC_EVERY_MS = 250;

/** Moves a finished file into place, so that it is whole there even after a power cut. */
export async function moveDurably(file: string, target: string): Promise<void> {
  await sync(file);
  const isNewFolder = await mkdir(dirname(target), { recursive: true });
  await rename(file, target);
  await sync(dirname(target));
  if (isNewFolder) await sync(dirname(dirname(target)));
}

/** Syncs a file now and then while `writing` makes it, which spares `moveDurably` a long wait at the end. */
export async function whileSyncing<Result>(file: string, writing: Promise<Result>): Promise<Result> {
  // A file that is bound for a bucket need never reach this disk.
  if (config().HARVEST_STORAGE_URL) return writing;
  const ended = Promise.allSettled([writing]).then(() => false);
  try {
    while (await Promise.race([ended, sleep(SYNC_EVERY_MS, true, { ref: false })])) {
      await sync(file).catch(unlessMissing);
    }
  } finally {
    await ended;
  }
  return writing;
}

async function sync(path: string): Promise<void> {
  const handle = await open(path, "r");
  await handle.sync().finally(() => handle.close());
}

/** Opens the file only once it is read. */
export async function* piecesOf(file: string): AsyncGenerator<Buffer> {
  yield* createReadStream(file, { highWaterMark: 2 ** 20 });
}

export async function remove(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true, maxRetries: 2 });
}

export async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(unlessMissing)) ?? [];
}

export function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}
