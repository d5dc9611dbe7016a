import { setImmediate as nextTurn } from "node:timers/promises";
import { lockDatasets } from "@/lib/catalog/dataset-state";
import { deleteRevisions } from "@/lib/catalog/revision-content";
import { db, type Query, query, transaction } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { siteSettings } from "@/lib/site/settings";
import { DAY_MS } from "./run-figures";

const UNDO_DECISIONS_DAYS = 30;
const RECORDS_AT_A_TIME = 5000;
const DATASETS_AT_A_TIME = 2000;

const daysAgo = (days: number): Date => new Date(Date.now() - days * DAY_MS);

/** Removes old detail in short transactions. A run's summary, and a published or latest revision, always stay. */
export async function applyRetention(signal: AbortSignal): Promise<void> {
  const { revisionDays, recordDays } = (await siteSettings()).retention;

  // A decision goes no later than the revisions that undoing it would put back.
  const undoable = daysAgo(Math.min(UNDO_DECISIONS_DAYS, revisionDays ?? Infinity));
  await db.decision.deleteMany({ where: { createdAt: { lt: undoable }, endedAt: { not: null } } });
  await db.worker.deleteMany({ where: { seenAt: { lt: daysAgo(1) } } });
  await db.hostSlot.deleteMany({ where: { freeAt: { lt: daysAgo(1) } } });

  if (recordDays !== null) await removeRecords(daysAgo(recordDays), signal);
  if (revisionDays !== null) await removeRevisions(daysAgo(revisionDays), signal);
}

async function removeRecords(before: Date, signal: AbortSignal): Promise<void> {
  // Marked first, so that nobody undoes a run from half of its records. An interrupted pass is taken up again.
  const jobs = await db.job.findMany({
    where: { endedAt: { lt: before }, OR: [{ prunedAt: null }, { prunedAt: { gt: daysAgo(2) } }] },
    select: { id: true },
  });
  for (const ids of chunks(jobs.map(({ id }) => id))) {
    await db.job.updateMany({ where: { id: { in: ids }, prunedAt: null }, data: { prunedAt: new Date() } });
    const some = query
      .selectFrom("JobRecord")
      .select("id")
      .where("jobId", "in", ids)
      // A hold that still waits keeps its record, where the verdict on it will be counted.
      .where((eb) => {
        const held = eb
          .selectFrom("Dataset")
          .select("key")
          .whereRef("key", "=", "datasetKey")
          .where("heldAt", "is not", null);
        return eb("outcome", "<>", "held").or(eb.not(eb.exists(held)));
      })
      .limit(RECORDS_AT_A_TIME);
    const removal = query.deleteFrom("JobRecord").where("id", "in", some);
    do {
      await nextTurn();
      if (signal.aborted) return;
    } while ((await removal.executeTakeFirstOrThrow()).numDeletedRows > 0);
  }
}

/** A revision's age counts from when it was replaced: by a later one or, if it was public, by a later approval. */
function replacedBefore(on: Query, time: Date) {
  return on
    .selectFrom("Revision as old")
    .innerJoin("Dataset", "Dataset.key", "old.datasetKey")
    .select("old.id")
    .whereRef("old.id", "<>", "latestRevisionId")
    .whereRef("old.id", "is distinct from", "publishedRevisionId")
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom("Revision as later")
          .select("later.id")
          .whereRef("later.datasetKey", "=", "old.datasetKey")
          .whereRef("later.id", ">", "old.id")
          .where("later.createdAt", "<", time)
          .where((eb) =>
            eb("old.verdict", "<>", "approved").or(
              eb("later.verdict", "=", "approved").and("later.decidedAt", "<", time),
            ),
          ),
      ),
    );
}

async function removeRevisions(before: Date, signal: AbortSignal): Promise<void> {
  const last = (await db.dataset.aggregate({ _max: { key: true } }))._max.key ?? 0;
  for (let from = 0; from <= last && !signal.aborted; from += DATASETS_AT_A_TIME) {
    await nextTurn();
    const old = await replacedBefore(query, before)
      .select("key")
      .where("key", ">=", from)
      .where("key", "<", from + DATASETS_AT_A_TIME)
      .orderBy("old.id")
      .execute();
    for (const batch of chunks(old)) {
      await transaction(async (tx) => {
        // An undo may have made one of them current again since they were found.
        await lockDatasets(
          tx,
          batch.map(({ key }) => key),
        );
        const stillOld = replacedBefore(tx.query, before).where(
          "old.id",
          "in",
          batch.map(({ id }) => id),
        );
        await deleteRevisions(tx, await stillOld.select("old.datasetKey").execute());
      });
    }
  }
}
