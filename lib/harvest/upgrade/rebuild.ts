import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "zod";
import { lockDatasets, writePublicFaces } from "@/lib/catalog/dataset-state";
import { readDocuments } from "@/lib/catalog/read-document";
import { rederiveRevisions } from "@/lib/catalog/revision-content";
import { db, query, type Transaction, transaction } from "@/lib/db";
import { BATCH_SIZE } from "@/lib/db/in-batches";
import { log } from "@/lib/log";
import type { Lease } from "@/lib/tasks/lease";
import { queueTasks } from "@/lib/tasks/queue-tasks";
import type { Handler } from "@/lib/tasks/task";
import { inWholeDatasets, upgradeDatasets } from "./upgrade-datasets";

export const REBUILD = "rebuild";

/** Upgrades old documents, and makes again all that is derived from documents. Its input is its checkpoint. */
export const rebuildHandler: Handler<{ after: number }> = {
  id: REBUILD,
  input: z.object({ after: z.number() }),
  slots: () => 1,
  run: rebuild,
  retrySeconds: [1, 10, 60, 600],
};

/** One that is under way starts again. Returns how many datasets there are to go through. */
export async function queueRebuild(): Promise<number> {
  await transaction(async (tx) => {
    await tx.sql.lock(REBUILD);
    await queueTasks(tx, rebuildHandler, [{ key: REBUILD, input: { after: 0 } }]);
  });
  return db.dataset.count();
}

async function rebuild({ after }: { after: number }, lease: Lease): Promise<void> {
  log().info({ after }, "rebuild started");
  for (;;) {
    const datasets = await query
      .selectFrom("Dataset")
      .select(["key", "documentVersion"])
      .where("key", ">", after)
      .orderBy("key")
      .limit(BATCH_SIZE)
      .execute();
    if (datasets.length === 0) return log().info("rebuild ended");

    for (const keys of await inWholeDatasets(datasets.map(({ key }) => key))) {
      await nextTurn(undefined, { signal: lease.signal });
      await upgradeDatasets(datasets.filter(({ key }) => keys.includes(key)));
      after = Math.max(...keys);
      await transaction((tx) => rederive(tx, keys, lease));
    }
  }
}

async function rederive(tx: Transaction, keys: number[], lease: Lease): Promise<void> {
  const datasets = await lockDatasets(tx, keys);
  await lease.confirm(tx, { advanced: true });
  await lease.resumeWith(tx, { after: Math.max(...keys) });

  const revisions = await tx.query
    .selectFrom("Revision")
    .select("id")
    .where("datasetKey", "in", keys)
    .execute();
  const documents = await readDocuments(
    tx.query,
    revisions.map(({ id }) => id),
  );
  await rederiveRevisions(tx, documents);

  // Visitors see nothing new, so feeds must not report a change.
  const entries = await tx.query
    .selectFrom("CatalogEntry")
    .select(["datasetKey", "changedAt"])
    .where("datasetKey", "in", keys)
    .execute();
  const times = new Map(entries.map(({ datasetKey, changedAt }) => [datasetKey, changedAt]));
  await writePublicFaces(
    tx,
    datasets.map((after) => ({
      after,
      document: documents.get(after.publishedRevisionId ?? 0),
      changedAt: times.get(after.key),
    })),
  );
}
