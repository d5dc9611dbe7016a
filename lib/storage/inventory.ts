import { stat } from "node:fs/promises";
import { db, type Models, type Prisma } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { requireOwnStore } from "./install-id";
import { fileCache } from "./local-files";
import { store } from "./store";

// Each stored file has a row from before its first byte until after its last, so that nothing is deleted on a
// guess and nothing is forgotten. It is `put`, then `kept` by the transaction that names it, and at last
// `released`, after which collect-files.ts deletes it. A key is used once.

/** How long after a file is put a row may still come to name it. */
const WRITING_MS = 24 * 3_600_000;

export const IS_KEPT = { writingUntil: null, deleteAt: null } satisfies Prisma.StoredFileWhereInput;

export function kilobytes(bytes: number): number {
  return Math.ceil(bytes / 1024);
}

export interface PutOptions {
  /** The table that it is for, whose erasure must find it from the start. */
  tableId?: string;
  /** The original is not ours to move. */
  copy?: boolean;
  /** This process is likely to read it next. */
  cache?: boolean;
  signal?: AbortSignal;
}

export async function putFile(key: string, file: string, options: PutOptions = {}): Promise<void> {
  const { tableId, copy, cache, signal } = options;
  const [files, { size }] = await Promise.all([store(), stat(file), requireOwnStore()]);
  const writingUntil = new Date(Date.now() + WRITING_MS);
  await db.storedFile.create({ data: { key, tableId, kilobytes: kilobytes(size), writingUntil } });
  await (copy ? files.copyIn(key, file, signal) : files.moveIn(key, file, signal));
  if (cache && !copy) await fileCache()?.adopt(key, file, size);
}

/** Belongs in the transaction that first names the files, which it fails if they have been given up. */
export async function keepFiles(
  tx: Models,
  keys: string[],
  owner: { uploadId?: string } = {},
): Promise<void> {
  if (keys.length === 0) return;
  const where = { key: { in: keys }, deleteAt: null };
  const { count } = await tx.storedFile.updateMany({ where, data: { ...owner, writingUntil: null } });
  if (count < keys.length) throw new AppError("conflict", message("storage.givenUp"));
}

/** For a writer that has finished: gives up those of its files that were not kept. */
export async function discardFiles(keys: string[]): Promise<void> {
  if (keys.length === 0) return;
  await db.storedFile.updateMany({
    where: { key: { in: keys }, writingUntil: { not: null } },
    data: { writingUntil: null, deleteAt: new Date() },
  });
}

/** For files that no row names any longer. A later time spares them for readers that have begun. */
export async function releaseFiles(
  models: Models,
  which: Prisma.StoredFileWhereInput,
  deleteAt: Date = new Date(),
): Promise<void> {
  const isSpared = { OR: [{ deleteAt: null }, { deleteAt: { gt: deleteAt } }] };
  await models.storedFile.updateMany({ where: { AND: [which, isSpared] }, data: { deleteAt } });
}

/** The space that files take, without asking the store. */
export async function kilobytesOf(keys: string[]): Promise<number> {
  const { _sum } = await db.storedFile.aggregate({ where: { key: { in: keys } }, _sum: { kilobytes: true } });
  return _sum.kilobytes ?? 0;
}
