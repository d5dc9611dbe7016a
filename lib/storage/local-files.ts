import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { config } from "@/lib/config";
import { piecesOf } from "./disk";
import { FileCache } from "./file-cache";
import { CACHE_FOLDER, occupy } from "./scratch";
import { MissingFile, store, type OpenFile } from "./store";

// Stored files as paths on this machine: in the data folder itself, or in a cache of the bucket.

// Next.js loads this module more than once, and the process must have one bound.
const shared = globalThis as { harvestFileCaches?: Map<string, FileCache> };

/** Undefined where the store is a folder. */
export function fileCache(): FileCache | undefined {
  const { HARVEST_DATA_DIR, HARVEST_STORAGE_URL } = config();
  if (!HARVEST_STORAGE_URL) return undefined;
  const caches = (shared.harvestFileCaches ??= new Map());
  if (!caches.has(HARVEST_DATA_DIR)) caches.set(HARVEST_DATA_DIR, openCache(HARVEST_DATA_DIR));
  return caches.get(HARVEST_DATA_DIR);
}

function openCache(dataDir: string): FileCache {
  const folder = join(dataDir, CACHE_FOLDER, randomUUID());
  occupy(folder);
  // Once the process has ended, no erasure would reach its copies.
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return new FileCache(folder, () => config().HARVEST_CACHE_MB * 2 ** 20, openStored);
}

async function openStored(key: string): Promise<OpenFile> {
  const file = await (await store()).open(key);
  if (!file) throw new MissingFile();
  return file;
}

/** Where a file is while `holdFiles` holds it. */
export function localPath(key: string): string {
  return fileCache()?.pathOf(key) ?? join(config().HARVEST_DATA_DIR, key);
}

/** Holds the `localPath` of each key in a folder of keys, such as "tables". */
export function localFolder(folder: string): string {
  return fileCache()?.folder ?? join(config().HARVEST_DATA_DIR, folder);
}

/** Whether `holdFiles` need not wait for the bucket. */
export function isAtHand(key: string): boolean {
  return fileCache()?.has(key) ?? true;
}

/** Keeps files at their `localPath` until the function that it returns is called. */
export async function holdFiles(keys: string[], signal?: AbortSignal): Promise<() => void> {
  const cache = fileCache();
  const holds = await Promise.allSettled(cache ? keys.map((key) => cache.hold(key, signal)) : []);
  const release = (): void => holds.forEach((hold) => hold.status === "fulfilled" && hold.value());
  const failure = holds.find((hold) => hold.status === "rejected");
  if (!failure) return release;
  release();
  throw failure.reason;
}

export async function withFile<Result>(
  key: string,
  signal: AbortSignal | undefined,
  read: (path: string) => Promise<Result>,
): Promise<Result> {
  const release = await holdFiles([key], signal);
  return read(localPath(key)).finally(release);
}

/** Does nothing until it is read. A slow reader holds a copy, and no connection to the bucket. */
export async function* readStored(key: string): AsyncGenerator<Buffer> {
  const release = await holdFiles([key]);
  try {
    yield* piecesOf(localPath(key));
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ENOENT" ? new MissingFile() : error;
  } finally {
    release();
  }
}
