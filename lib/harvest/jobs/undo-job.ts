import { beginAudit, nameDatasets } from "@/lib/audit/record-audit";
import { lockRepository } from "@/lib/catalog/dataset-state";
import { db, query, type Rows, type Transaction, transaction } from "@/lib/db";
import type { Condition } from "@/lib/db/expressions";
import { inBatches } from "@/lib/db/in-batches";
import { EDITABLE_JOB } from "@/lib/jobs/job-view";
import { FORGET_WATERMARK, rewindLastSuccess } from "@/lib/jobs/schedule";
import { type Message, message } from "@/lib/messages/message";
import { toStored } from "@/lib/messages/stored";
import type { Actor } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { JobDetail } from "@/lib/model/job/job";
import { findJob, getJob } from "./get-job";
import { undoRecords } from "./undo-records";
import { CHANGES, whyNoUndo } from "./undo-rules";

const summaryOf = ({ repositoryName }: Rows.Job, changed: number): Message =>
  message("history.undo.done", { name: repositoryName, count: changed });

/** Puts a run's datasets back as they were. If it is interrupted, asking again finishes it. */
export async function undoJob(actor: Actor, { id }: { id: string }, ifMatch?: IfMatch): Promise<JobDetail> {
  const job = await findJob(actor, "job.undo", id);
  if (await lacksEarlierRevisions(id)) {
    throw new AppError("conflict", message("history.undo.revisionsAreGone"));
  }
  const eventId = await transaction((tx) => beginUndo(tx, actor, job, ifMatch));

  const touched = await query
    .selectFrom("JobRecord")
    .select("id")
    .where("jobId", "=", id)
    .where("outcome", "in", CHANGES)
    .execute();
  let changed = await db.auditedDataset.count({ where: { eventId } });
  await inBatches(touched, async (tx, records) => {
    const keys = await undoRecords(
      tx,
      job,
      records.map((record) => record.id),
    );
    await nameDatasets(tx, eventId, keys);
    const isLast = records.at(-1) === touched.at(-1);
    // Someone else may have been undoing it at the same time.
    changed = isLast ? await tx.auditedDataset.count({ where: { eventId } }) : changed + keys.length;
    await tx.auditEvent.update({
      where: { id: eventId },
      data: { summary: toStored(summaryOf(job, changed)) },
    });
    if (isLast) await tx.job.update({ where: { id }, data: { undoneAt: new Date() } });
  });
  return getJob(actor, { id });
}

/** Returns the id of its audit entry, which an interrupted attempt may have made already. */
async function beginUndo(
  tx: Transaction,
  actor: Actor,
  { id, repositoryId }: Rows.Job,
  ifMatch: IfMatch,
): Promise<number> {
  await lockRepository(tx, repositoryId);
  const job = await tx.job.findUniqueOrThrow({ where: { id } });
  EDITABLE_JOB.requireUnchanged(job, ifMatch);
  const refusal = await whyNoUndo(tx, tx.query, job);
  if (refusal) throw new AppError("conflict", refusal);
  // Left on its schedule, the repository would bring the same changes straight back.
  await tx.repository.update({ where: { id: repositoryId }, data: { paused: true, ...FORGET_WATERMARK } });
  await rewindLastSuccess(tx, job);

  const entry = { action: "job.undo", subjectId: id } as const;
  const begun = await tx.auditEvent.findFirst({ where: entry, select: { id: true } });
  return begun?.id ?? beginAudit(tx, actor, { ...entry, summary: summaryOf(job, 0) });
}

async function lacksEarlierRevisions(jobId: string): Promise<boolean> {
  const lacking = await query
    .selectFrom("JobRecord")
    .innerJoin("Dataset", "Dataset.key", "JobRecord.datasetKey")
    .select("JobRecord.id")
    .where("JobRecord.jobId", "=", jobId)
    .where("outcome", "in", ["added", "updated"])
    .where((eb) => {
      const isMissing = (column: "previousRevisionId" | "previousPublishedId"): Condition =>
        eb(column, "is not", null).and(
          eb.not(
            eb.exists(eb.selectFrom("Revision").select("Revision.id").whereRef("Revision.id", "=", column)),
          ),
        );
      return eb.or([isMissing("previousRevisionId"), isMissing("previousPublishedId")]);
    })
    // An erasure deletes revisions too, of a dataset that an undo passes over.
    .where("takenDownAt", "is", null)
    .limit(1)
    .executeTakeFirst();
  return lacking !== undefined;
}
