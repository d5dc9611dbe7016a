import { recordAudit } from "@/lib/audit/record-audit";
import { lockRepository } from "@/lib/catalog/dataset-state";
import { db, transaction, type Transaction } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { type Actor, scope } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import type { IfMatch } from "@/lib/model/etag";
import type { JobView } from "@/lib/model/job/job";
import { endJob } from "./end-job";
import { EDITABLE_JOB, FOR_JOB_VIEW, toJobView } from "./job-view";

/** Ends the job at once. Its worker can write nothing after that, and stops at its next look at the lease. */
export async function cancelJob(actor: Actor, { id }: { id: string }, ifMatch?: IfMatch): Promise<JobView> {
  const job = await db.job.findFirst({
    where: { id, repository: scope(actor, "job.cancel") },
    select: { repositoryId: true },
  });
  if (!job) throw new AppError("not_found", message("jobs.notFound"));

  return transaction(async (tx) => {
    await lockRepository(tx, job.repositoryId);
    const read = () => tx.job.findUniqueOrThrow({ where: { id }, ...FOR_JOB_VIEW });
    const before = await read();
    EDITABLE_JOB.requireUnchanged(before, ifMatch);
    if (!before.activeKey) throw new AppError("conflict", message("jobs.hasEnded"));
    await cancelLiveJob(tx, actor, job.repositoryId);
    return toJobView(await read());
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
    summary: message("jobs.audit.cancelled", { name: job.repositoryName }),
  });
}
