import { recordAudit } from "@/lib/audit/record-audit";
import { lockRepository } from "@/lib/catalog/dataset-state";
import { db, transaction, type Transaction } from "@/lib/db";
import { ownedBy, type Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { JobView } from "@/lib/model/job";
import { endJob } from "./end-job";
import { FOR_JOB_VIEW, toJobView } from "./job-view";

/** Ends the job at once. Its worker can write nothing after that, and stops at its next look at the lease. */
export async function cancelJob(actor: Actor, { id }: { id: string }): Promise<JobView> {
  const job = await db.job.findFirst({
    where: { id, repository: ownedBy(actor) },
    select: { repositoryId: true },
  });
  if (!job) throw new AppError("not_found", "That job does not exist.");

  return transaction(async (tx) => {
    await lockRepository(tx, job.repositoryId);
    if (!(await tx.job.count({ where: { id, activeKey: job.repositoryId } }))) {
      throw new AppError("conflict", "That job has already ended.");
    }
    await cancelLiveJob(tx, actor, job.repositoryId);
    return toJobView(await tx.job.findUniqueOrThrow({ where: { id }, ...FOR_JOB_VIEW }));
  });
}

/** Cancels the repository's queued or running job, if it has one. */
export async function cancelLiveJob(tx: Transaction, actor: Actor, repositoryId: string): Promise<void> {
  await lockRepository(tx, repositoryId);
  const job = await tx.job.findUnique({
    where: { activeKey: repositoryId },
    select: { id: true, repositoryName: true },
  });
  if (!job) return;
  await endJob(tx, job.id, { status: "cancelled" });
  await recordAudit(tx, actor, {
    action: "job.cancel",
    subjectId: job.id,
    summary: `Cancelled a run of ${job.repositoryName}`,
  });
}
