import { IS_PUBLIC } from "@/lib/catalog/public-datasets";
import { inBatches } from "@/lib/catalog/in-batches";
import { db } from "@/lib/db";
import { queued } from "./pipeline/queue";

const IS_IDLE = { step: null, droppedAt: null };

/** Queues a conditional request for each of a repository's files, since content changes behind a fixed URL. */
export async function recheckTables(repositoryId: string): Promise<void> {
  const tables = await db.dataTable.findMany({
    where: { ...IS_IDLE, dataset: { repositoryId, ...IS_PUBLIC, repository: { importTables: true } } },
    select: { id: true },
  });
  const check = queued("check", "routine");
  await inBatches(tables, (tx, batch) =>
    tx.dataTable.updateMany({ where: { id: { in: batch.map(({ id }) => id) }, ...IS_IDLE }, data: check }),
  );
}
