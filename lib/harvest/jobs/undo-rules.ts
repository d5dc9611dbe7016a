import { expressionBuilder } from "kysely";
import type { Models, Query, Rows, Tables } from "@/lib/db";
import type { Condition } from "@/lib/db/expressions";
import { type Message, message } from "@/lib/messages/message";

/** The outcomes by which a run changes a dataset. */
export const CHANGES = ["added", "updated", "withdrawn", "held"] as const;

const CHANGED_SOMETHING = CHANGES.map((count) => ({ [count]: { gt: 0 } }));

const eb = expressionBuilder<Tables, "JobRecord" | "Dataset">();

/** The dataset is still as the run left it. */
const STANDS = eb("takenDownAt", "is", null).and(
  eb
    .case("outcome")
    .when("held")
    .then(eb("heldAt", "is not", null))
    .when("withdrawn")
    .then(eb("withdrawnBy", "in", ["source", "undo"]))
    .else(eb("latestRevisionId", "=", eb.ref("revisionId")))
    .end(),
);

/** Re-linking swaps two datasets' remote ids. */
const WAS_RELINKED = eb("Dataset.remoteId", "<>", eb.ref("JobRecord.remoteId"));

/** Why a job cannot be undone, or nothing if it can. Runs are undone newest first. */
export async function whyNoUndo(models: Models, query: Query, job: Rows.Job): Promise<Message | undefined> {
  const hasRecord = async ({ id }: { id: string }, test: Condition): Promise<boolean> => {
    const records = await query
      .selectFrom("JobRecord")
      .innerJoin("Dataset", "Dataset.key", "JobRecord.datasetKey")
      .select("JobRecord.id")
      .where("jobId", "=", id)
      .where("outcome", "in", CHANGES)
      .where(test)
      .limit(1)
      .execute();
    return records.length > 0;
  };

  if (job.undoneAt) return message("history.undo.alreadyUndone");
  if (job.prunedAt) return message("history.undo.recordsAreGone");
  if (await models.job.count({ where: { activeKey: job.repositoryId } })) {
    return message("history.undo.runUnderWay");
  }
  if (await models.repository.count({ where: { id: job.repositoryId, deletedAt: { not: null } } })) {
    return message("history.undo.repositoryDeleted");
  }
  if (job.dryRun || job.added + job.updated + job.withdrawn + job.held === 0)
    return message("history.undo.changedNothing");

  // Asking the audit log first saves reading all of a large run's records.
  const relinks = await models.auditEvent.count({
    where: { subjectId: job.repositoryId, action: "repository.relink", at: { gte: job.queuedAt } },
  });
  if (relinks > 0 && (await hasRecord(job, WAS_RELINKED))) {
    return message("history.undo.relinked");
  }

  const later = await models.job.findMany({
    where: {
      repositoryId: job.repositoryId,
      queuedAt: { gt: job.queuedAt },
      dryRun: false,
      undoneAt: null,
      OR: CHANGED_SOMETHING,
    },
    select: { id: true },
    orderBy: { queuedAt: "desc" },
  });
  for (const run of later) {
    if (await hasRecord(run, STANDS)) return message("history.undo.laterRun");
  }
  return (await hasRecord(job, STANDS)) ? undefined : message("history.undo.nothingStands");
}
