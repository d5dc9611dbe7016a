import { db } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { collectFiles } from "@/lib/storage/collect-files";
import { IS_KEPT, releaseFiles } from "@/lib/storage/inventory";
import { dropUnneededUploads } from "../uploads/unneeded-uploads";
import { filesInUse } from "./table-files";

/** How long a file outlives its use, for the queries and downloads that have begun. */
export const GRACE_MS = 15 * 60_000;

/** Deletes the files that no row needs. Of the tables, it looks only at those that changed after `since`. */
export async function sweepFiles(since: Date, now: Date = new Date()): Promise<void> {
  await dropUnneededUploads(now);
  await releaseFiles(db, { ...IS_KEPT, tableId: null, uploadId: null }, now);
  const changed = await db.dataTable.findMany({ where: { updatedAt: { gt: since } }, select: { id: true } });
  for (const ids of chunks(changed.map(({ id }) => id))) await releaseReplacedFiles(ids);
  await collectFiles(now);
}

async function releaseReplacedFiles(ids: string[]): Promise<void> {
  // In this order: a file is kept as its table first names it, so one that is missing later has been let go.
  const files = await db.storedFile.findMany({ where: { ...IS_KEPT, tableId: { in: ids } } });
  const tables = await db.dataTable.findMany({
    where: { id: { in: ids } },
    select: { id: true, current: true, held: true, download: true, updatedAt: true },
  });
  for (const table of tables) {
    const inUse = filesInUse(table);
    const replaced = files.filter(({ tableId, key }) => tableId === table.id && !inUse.includes(key));
    const deleteAt = new Date(table.updatedAt.getTime() + GRACE_MS);
    if (replaced.length > 0)
      await releaseFiles(db, { key: { in: replaced.map(({ key }) => key) } }, deleteAt);
  }
}
