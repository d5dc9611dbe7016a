import { createReadStream } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { tablesFolder } from "./layout";

const SYNC_EVERY_MS = 250;

/** Moves a finished file into place, so that it is whole there even after a power cut. */
export async function moveDurably(file: string, target: string): Promise<void> {
  const isNewFolder = await mkdir(dirname(target), { recursive: true });
  await sync(file);
  await rename(file, target);
  await sync(dirname(target));
  if (isNewFolder) await sync(dirname(dirname(target)));
}

/** Syncs a file now and then while `writing` makes it, which spares `moveDurably` a long wait at the end. */
export async function whileSyncing<Result>(file: string, writing: Promise<Result>): Promise<Result> {
  const ended = Promise.allSettled([writing]).then(() => false);
  try {
    while (await Promise.race([ended, sleep(SYNC_EVERY_MS, true, { ref: false })])) {
      await sync(file).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== "ENOENT") throw error;
      });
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

export async function removeTableFiles(tableIds: string[]): Promise<void> {
  for (const id of tableIds) await remove(join(tablesFolder(), id));
}
