import type { Transaction } from "@/lib/db";
import { touchEntry } from "@/lib/search/write-entries";

/** Tells search whether a dataset now has a table. Feeds see no change. */
export async function announceTables(tx: Transaction, datasetKey: number): Promise<void> {
  // This takes a lock, after which the count includes what another worker has just saved.
  await touchEntry(tx, datasetKey);
  const served = await tx.dataTable.count({ where: { datasetKey, current: { not: null } } });
  await tx.catalogEntry.updateMany({ where: { datasetKey }, data: { hasTable: served > 0 } });
}
