import { recordAudit } from "@/lib/audit/record-audit";
import {
  changeDatasets,
  lockDatasets,
  lockRepository,
  REINSTATEMENT,
  withdrawal,
  type DatasetState,
  type StateChange,
} from "@/lib/catalog/dataset-state";
import { inBatches } from "@/lib/catalog/in-batches";
import { db, sql, transaction, type Rows, type Transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { JobDetail } from "@/lib/model/job";
import { FORGET_WATERMARK } from "@/lib/queue/schedule";
import { findJob, getJob } from "./get-job";
import { whyNoUndo } from "./undo-rules";

type Revisions = Map<number, { verdict: string; createdAt: number }>;

/** Puts a run's datasets back as they were. If it is interrupted, asking again finishes it. */
export async function undoJob(actor: Actor, { id }: { id: string }): Promise<JobDetail> {
  const job = await findJob(actor, id);
  if (await lacksEarlierRevisions(id)) {
    throw new AppError("conflict", "That run is too old: the revisions that it replaced are no longer kept.");
  }
  await transaction(async (tx) => {
    await lockRepository(tx, job.repositoryId);
    const refusal = await whyNoUndo(tx, job);
    if (refusal) throw new AppError("conflict", refusal);
    // Left on its schedule, the repository would bring the same changes straight back.
    await tx.repository.update({
      where: { id: job.repositoryId },
      data: { paused: true, ...FORGET_WATERMARK },
    });
    await recordAudit(tx, actor, {
      action: "job.undo",
      subjectId: id,
      summary: `Undid a run of ${job.repositoryName}`,
    });
  });

  const touched = await sql.all<{ id: number }>(
    `SELECT "id" FROM "JobRecord" WHERE "jobId" = ? AND "outcome" IN ('added', 'updated', 'withdrawn', 'held')`,
    [id],
  );
  await inBatches(
    touched.map((record) => record.id),
    undoRecords,
  );
  await db.job.update({ where: { id }, data: { undoneAt: new Date() } });
  return getJob(actor, { id });
}

async function lacksEarlierRevisions(jobId: string): Promise<boolean> {
  const missing = (column: string): string =>
    `(j."${column}" IS NOT NULL AND NOT EXISTS (SELECT 1 FROM "Revision" r WHERE r."id" = j."${column}"))`;
  const found = await sql.all(
    `SELECT 1 FROM "JobRecord" j WHERE j."jobId" = ? AND j."outcome" IN ('added', 'updated')
     AND (${missing("previousRevisionId")} OR ${missing("previousPublishedId")}) LIMIT 1`,
    [jobId],
  );
  return found.length > 0;
}

async function undoRecords(tx: Transaction, ids: number[]): Promise<void> {
  const records = await tx.jobRecord.findMany({ where: { id: { in: ids } } });
  const states = await lockDatasets(
    tx,
    records.flatMap((record) => record.datasetKey ?? []),
  );
  const earlier = await tx.sql.all<{ id: number; verdict: string; createdAt: number }>(
    `SELECT "id", "verdict", "createdAt" FROM "Revision" WHERE "id" IN (?)`,
    [records.flatMap((record) => [record.previousRevisionId ?? 0, record.previousPublishedId ?? 0])],
  );
  const revisions: Revisions = new Map(earlier.map((revision) => [revision.id, revision]));

  const changes = records.flatMap((record): StateChange[] => {
    const before = states.find((state) => state.key === record.datasetKey);
    const set = before?.takenDownAt === null ? reversal(record, before, revisions) : undefined;
    return before && set ? [{ before, set }] : [];
  });
  const discarded = changes
    .filter(({ set }) => set.latestRevisionId)
    .map(({ before }) => before.latestRevisionId);
  await tx.sql.run(`UPDATE "Revision" SET "verdict" = 'undone' WHERE "id" IN (?)`, [discarded]);
  await changeDatasets(tx, changes);
}

function reversal(
  record: Rows.JobRecord,
  state: DatasetState,
  revisions: Revisions,
): StateChange["set"] | undefined {
  if (record.outcome === "withdrawn" || record.outcome === "held") {
    return state.withdrawnBy === "source" || state.heldAt !== null ? REINSTATEMENT : undefined;
  }
  if (state.latestRevisionId !== record.revisionId) return undefined;

  // What the run added is withdrawn, not deleted, so a later run gives it the same URL again.
  const gone = record.outcome === "added" && state.withdrawnAt === null ? withdrawal("undo") : {};
  const previous = revisions.get(record.previousRevisionId ?? 0);
  if (!previous || !record.previousRevisionId || record.previousRevisionId === record.revisionId) return gone;

  const wasPublic = revisions.get(record.previousPublishedId ?? 0)?.verdict === "approved";
  return {
    ...gone,
    latestRevisionId: record.previousRevisionId,
    publishedRevisionId: wasPublic ? record.previousPublishedId : null,
    pendingAt: previous.verdict === "pending" ? previous.createdAt : null,
  };
}
