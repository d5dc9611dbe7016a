import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { chunks } from "@/lib/catalog/in-batches";
import { db } from "@/lib/db";
import { remove } from "../disk";
import { downloadsFolder, tablesFolder, uploadsFolder } from "../layout";
import { filesInUse } from "./table-files";

/** How long a file outlives its use, for the queries, downloads and backups that have begun. */
export const GRACE_MS = 15 * 60_000;
const UNUSED_UPLOAD_MS = 24 * 3_600_000;

/**
 * Deletes what replaced versions, crashes and abandoned forms left behind. It looks only into the folders
 * of tables that changed after `since`.
 */
export async function sweepFiles(since: Date, now: Date = new Date()): Promise<void> {
  const before = new Date(now.getTime() - GRACE_MS);
  async function removeIfOld(path: string): Promise<void> {
    const found = await stat(path).catch(() => undefined);
    if (found && found.ctime < before) await remove(path);
  }

  // An import from the command line that was interrupted.
  await db.dataTable.deleteMany({
    where: { datasetKey: null, queuedAt: null, leaseExpiresAt: { lt: before } },
  });
  await db.upload.deleteMany({
    where: { datasetId: null, createdAt: { lt: new Date(now.getTime() - UNUSED_UPLOAD_MS) } },
  });

  for (const ids of chunks(await namesIn(tablesFolder()))) {
    const known = await db.dataTable.findMany({
      where: { id: { in: ids } },
      select: { id: true, updatedAt: true },
    });
    for (const id of ids) {
      const updatedAt = known.find((table) => table.id === id)?.updatedAt;
      if (!updatedAt) await removeIfOld(join(tablesFolder(), id));
      else if (updatedAt > since) for (const file of await unusedFiles(id)) await removeIfOld(file);
    }
  }

  for (const name of await namesIn(downloadsFolder())) {
    const [id, attempt] = name.split(".");
    const isLeased = { id, attempt: Number(attempt) || 0, leaseExpiresAt: { gt: before } };
    if ((await db.dataTable.count({ where: isLeased })) === 0)
      await removeIfOld(join(downloadsFolder(), name));
  }

  for (const ids of chunks(await namesIn(uploadsFolder()))) {
    const known = await db.upload.findMany({ where: { id: { in: ids } }, select: { id: true } });
    for (const id of ids)
      if (!known.some((upload) => upload.id === id)) await removeIfOld(join(uploadsFolder(), id));
  }
}

async function unusedFiles(id: string): Promise<string[]> {
  const folder = join(tablesFolder(), id);
  const table = await db.dataTable.findFirst({ where: { id, leaseExpiresAt: null } });
  if (!table) return [];
  const used = filesInUse(table);
  return (await namesIn(folder)).map((name) => join(folder, name)).filter((file) => !used.includes(file));
}

function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}
