import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, open, rename, rm, statfs } from "node:fs/promises";
import { dirname, join } from "node:path";
import { config } from "@/lib/config";
import { db } from "@/lib/db";
import { refuseOtherFormats, SIGNATURE_BYTES } from "./csv/refuse-other-formats";
import { diskFull, ImportError } from "./import-error";
import { tablesFolder } from "./layout";

const MB = 2 ** 20;
/** Left free for the catalog's database, which may share the disk. */
const RESERVE_BYTES = 128 * MB;

/** Syncing along the way spares the import a long wait at the end, and the database a stall behind it. */
const FLUSH_BYTES = 32 * MB;

export function kilobytes(bytes: number): number {
  return Math.ceil(bytes / 1024);
}

function tooLarge(): ImportError {
  const message = `The file is larger than ${config().HARVEST_TABLE_MAX_MB} MB, the most that this portal imports.`;
  return new ImportError("too-large", message);
}

export function overBudget(): ImportError {
  const message = `The file does not fit in the ${config().HARVEST_TABLE_BUDGET_MB} MB that are set aside for tables.`;
  return new ImportError("budget", message);
}

/** What is left of the disk budget, if a table's present files are replaced. */
export async function budgetLeft(replacedKilobytes = 0): Promise<number> {
  const total = { _sum: { diskKilobytes: true } } as const;
  const sums = await Promise.all([db.dataTable.aggregate(total), db.upload.aggregate(total)]);
  const used = sums.reduce((sum, { _sum }) => sum + (_sum.diskKilobytes ?? 0), -replacedKilobytes);
  return config().HARVEST_TABLE_BUDGET_MB * MB - used * 1024;
}

/** Returns a check that throws if a CSV file of some size may not be kept in this folder. */
export async function sizeLimit(
  folder: string,
  replacedKilobytes?: number,
): Promise<(bytes: number) => void> {
  await mkdir(folder, { recursive: true });
  const [budget, disk] = await Promise.all([budgetLeft(replacedKilobytes), statfs(folder)]);
  return (bytes) => {
    if (bytes > config().HARVEST_TABLE_MAX_MB * MB) throw tooLarge();
    if (bytes > budget) throw overBudget();
    // Importing may need room for a tidied copy and the table, too.
    if (bytes * 3 > disk.bavail * disk.bsize - RESERVE_BYTES) throw diskFull();
  };
}

export interface Delivery {
  body: AsyncIterable<Uint8Array>;
  /** The size that the sender announced. */
  size?: number;
  replacedKilobytes?: number;
  signal?: AbortSignal;
  onProgress?: (bytes: number) => void;
}

/** Writes a CSV file to disk. It stops at the first byte that is too many, or that shows another format. */
export async function receiveCsv(
  target: string,
  delivery: Delivery,
): Promise<{ hash: string; bytes: number }> {
  const checkSize = await sizeLimit(dirname(target), delivery.replacedKilobytes);
  const hash = createHash("sha256");
  let start = Buffer.alloc(0);
  let bytes = 0;
  let flushed = 0;
  let flushing: Promise<unknown> = Promise.resolve();

  checkSize(delivery.size ?? 0);
  const file = await open(target, "w");
  try {
    for await (const chunk of delivery.body) {
      delivery.signal?.throwIfAborted();
      if (bytes < SIGNATURE_BYTES) start = Buffer.concat([start, chunk.subarray(0, SIGNATURE_BYTES - bytes)]);
      if (bytes < SIGNATURE_BYTES && start.length === SIGNATURE_BYTES) refuseOtherFormats(start);
      checkSize((bytes += chunk.length));
      const writing = file.appendFile(chunk);
      hash.update(chunk);
      await writing;
      delivery.onProgress?.(bytes);

      if (bytes - flushed < FLUSH_BYTES) continue;
      flushed = bytes;
      flushing = Promise.all([flushing, file.datasync()]);
      // Its failure is heard below.
      flushing.catch(() => {});
    }
    await flushing;
  } finally {
    await file.close();
  }
  refuseOtherFormats(start);
  return { hash: hash.digest("hex"), bytes };
}

/** Moves a finished file into place, so that it is whole there even after a power cut. */
export async function moveDurably(file: string, target: string): Promise<void> {
  const isNewFolder = await mkdir(dirname(target), { recursive: true });
  await sync(file);
  await rename(file, target);
  await sync(dirname(target));
  if (isNewFolder) await sync(dirname(dirname(target)));
}

async function sync(path: string): Promise<void> {
  const handle = await open(path, "r");
  await handle.sync().finally(() => handle.close());
}

/** Opens the file only once it is read. */
export async function* piecesOf(file: string): AsyncGenerator<Buffer> {
  yield* createReadStream(file, { highWaterMark: MB });
}

export async function remove(path: string): Promise<void> {
  await rm(path, { recursive: true, force: true, maxRetries: 2 });
}

export async function removeTableFiles(tableIds: string[]): Promise<void> {
  for (const id of tableIds) await remove(join(tablesFolder(), id));
}
