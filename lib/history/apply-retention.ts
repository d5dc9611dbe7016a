import { setImmediate as nextTurn } from "node:timers/promises";
import { lockDatasets } from "@/lib/catalog/dataset-state";
import { chunks } from "@/lib/catalog/in-batches";
import { db, sql, transaction } from "@/lib/db";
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
  const jobs = await sql.all<{ id: string }>(
    `SELECT "id" FROM "Job" WHERE "endedAt" < ? AND ("prunedAt" IS NULL OR "prunedAt" > ?)`,
    [before, daysAgo(2)],
  );
  for (const ids of chunks(jobs.map(({ id }) => id))) {
    await sql.run(`UPDATE "Job" SET "prunedAt" = ? WHERE "id" IN (?) AND "prunedAt" IS NULL`, [
      new Date(),
      ids,
    ]);
    const some = `SELECT "id" FROM "JobRecord" WHERE "jobId" IN (?) LIMIT ${RECORDS_AT_A_TIME}`;
    do {
      await nextTurn();
      if (signal.aborted) return;
    } while (await sql.run(`DELETE FROM "JobRecord" WHERE "id" IN (${some})`, [ids]));
  }
}

/** A revision's age counts from when it was replaced: by a later one or, if it was public, by a later approval. */
const REPLACED = `
  FROM "Revision" r JOIN "Dataset" d ON d."key" = r."datasetKey"
  WHERE r."id" <> d."latestRevisionId" AND r."id" <> coalesce(d."publishedRevisionId", 0)
  AND EXISTS (
    SELECT 1 FROM "Revision" later
    WHERE later."datasetKey" = r."datasetKey" AND later."id" > r."id" AND later."createdAt" < ?
    AND (r."verdict" <> 'approved' OR (later."verdict" = 'approved' AND later."decidedAt" < ?)))`;

async function removeRevisions(before: Date, signal: AbortSignal): Promise<void> {
  const last = (await db.dataset.aggregate({ _max: { key: true } }))._max.key ?? 0;
  for (let from = 0; from <= last && !signal.aborted; from += DATASETS_AT_A_TIME) {
    await nextTurn();
    const old = await sql.all<{ id: number; key: number }>(
      `SELECT r."id", d."key" ${REPLACED} AND d."key" >= ? AND d."key" < ?`,
      [before, before, from, from + DATASETS_AT_A_TIME],
    );
    for (const batch of chunks(old)) {
      await transaction(async (tx) => {
        // An undo may have made one of them current again since they were found.
        await lockDatasets(
          tx,
          batch.map(({ key }) => key),
        );
        await tx.sql.run(
          `DELETE FROM "Revision" WHERE "id" IN (SELECT r."id" ${REPLACED} AND r."id" IN (?))`,
          [before, before, batch.map(({ id }) => id)],
        );
      });
    }
  }
}
