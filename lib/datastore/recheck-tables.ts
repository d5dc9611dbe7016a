import { IS_PUBLIC } from "@/lib/catalog/dataset-status";
import { db } from "@/lib/db";
import { inBatches } from "@/lib/db/in-batches";
import { PRIORITY } from "@/lib/tasks/task";
import { queueTables } from "./pipeline/queue";

/** Queues a conditional request for each of a repository's files, since content changes behind a fixed URL. */
export async function recheckTables(repositoryId: string): Promise<void> {
  const isFree = { step: null, droppedAt: null };
  const tables = await db.dataTable.findMany({
    where: { ...isFree, dataset: { repositoryId, ...IS_PUBLIC, repository: { importTables: true } } },
    select: { id: true },
  });
  const check = { step: "check", priority: PRIORITY.routine } as const;
  await inBatches(tables, (tx, batch) =>
    queueTables(tx, { id: { in: batch.map(({ id }) => id) }, ...isFree }, check),
  );
}
