import { ownerOf, TABLES, UPLOADS } from "@/lib/datastore/layout";
import { db, transaction, type Transaction } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { kilobytes } from "@/lib/storage/inventory";
import { store, type Store } from "@/lib/storage/store";

/** The Setting that says that the store holds files without rows. The migration that began the rows sets it. */
const UNLISTED = "files.unlisted";
const HOUR_MS = 3_600_000;

export async function listFiles(from?: Store): Promise<{ key: string; bytes: number }[]> {
  const files = [];
  for (const folder of [TABLES, UPLOADS]) {
    for await (const file of (from ?? (await store())).list(folder)) files.push(file);
  }
  return files;
}

/** For a database that is paired with another store than its rows describe. */
export async function forgetInventory(tx: Transaction): Promise<void> {
  await tx.storedFile.deleteMany();
  await tx.setting.upsert({ where: { key: UNLISTED }, create: { key: UNLISTED, value: "true" }, update: {} });
}

/**
 * Gives a row to each file in the store, once after an upgrade, a restore or a claim. The sweep then finds
 * those that no table or upload names, as it would any other.
 */
export async function takeInventoryIfOwed(): Promise<void> {
  if ((await db.setting.count({ where: { key: UNLISTED } })) === 0) return;
  const files = await listFiles();

  async function addRows(tx: Transaction): Promise<void> {
    // Another process may have been quicker.
    if ((await tx.setting.deleteMany({ where: { key: UNLISTED } })).count === 0) return;
    const ids = async (rows: Promise<{ id: string }[]>): Promise<Set<string>> =>
      new Set((await rows).map(({ id }) => id));
    const tables = await ids(tx.dataTable.findMany({ select: { id: true } }));
    const uploads = await ids(tx.upload.findMany({ select: { id: true } }));
    const known = new Set((await tx.storedFile.findMany({ select: { key: true } })).map(({ key }) => key));

    for (const batch of chunks(files.filter(({ key }) => !known.has(key)))) {
      const data = batch.map(({ key, bytes }) => {
        const id = ownerOf(key);
        const [tableId, uploadId] = [tables, uploads].map((owners) => (owners.has(id) ? id : null));
        return { key, kilobytes: kilobytes(bytes), tableId, uploadId };
      });
      await tx.storedFile.createMany({ data });
    }
  }
  await transaction(addRows, { timeout: HOUR_MS });
}
