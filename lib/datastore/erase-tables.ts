import { db, transaction, type Transaction } from "@/lib/db";
import { collectIfPossible } from "@/lib/storage/collect-files";
import { releaseFiles } from "@/lib/storage/inventory";
import { cancelTasks } from "@/lib/tasks/queue-tasks";
import { lockTables } from "./editable-table";
import { tableKey } from "./pipeline/queue";

/** For a takedown: deletes a dataset's tables and uploads with their files, at once. */
export async function eraseTables(datasetKey: number): Promise<void> {
  const dataset = await db.dataset.findUnique({ where: { key: datasetKey }, select: { id: true } });
  if (!dataset) return;

  await transaction(async (tx) => {
    const tables = await tx.dataTable.findMany({ where: { datasetKey }, select: { id: true } });
    await deleteTables(
      tx,
      tables.map(({ id }) => id),
    );
    await releaseFiles(tx, { upload: { datasetId: dataset.id } });
    await tx.upload.deleteMany({ where: { datasetId: dataset.id } });
  });
  await collectIfPossible();
}

/** Their work stops, and their files are due to be collected. */
export async function deleteTables(tx: Transaction, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await lockTables(tx, ids);
  await releaseFiles(tx, { tableId: { in: ids } });
  await tx.dataTable.deleteMany({ where: { id: { in: ids } } });
  await cancelTasks(tx, ids.map(tableKey));
}
