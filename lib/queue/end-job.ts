import type { Prisma, Transaction } from "@/lib/db";
import type { Remedy } from "@/lib/model/errors";
import { JobSettings, type JobStatus } from "@/lib/model/job";
import { announceEnd } from "./announce-end";
import { eligibleAt } from "./schedule";

export interface Problem {
  error: string;
  errorCode: string;
  remedy: Remedy;
  trace?: string;
}

export interface Ending {
  status: Exclude<JobStatus, "queued" | "running">;
  problem?: Problem;
  /** What the run learned about where the next one may start. */
  learned?: Pick<Prisma.RepositoryUpdateInput, "watermark" | "validators" | "memory" | "lastCompleteAt">;
}

/** Every job ends here, however it ends. The caller holds the repository's lock and knows that the job is live. */
export async function endJob(
  tx: Transaction,
  id: string,
  { status, problem, learned }: Ending,
): Promise<void> {
  const endedAt = new Date();
  const { startedAt } = await tx.job.findUniqueOrThrow({ where: { id }, select: { startedAt: true } });
  const { repository, ...job } = await tx.job.update({
    where: { id },
    include: { repository: true },
    data: {
      status,
      error: null,
      trace: null,
      ...problem,
      endedAt,
      durationMs: startedAt && Math.min(endedAt.getTime() - startedAt.getTime(), 2 ** 31 - 1),
      activeKey: null,
      checkpoint: null,
      leaseExpiresAt: null,
      waitingUntil: null,
    },
  });
  await tx.jobPage.deleteMany({ where: { jobId: id } });
  if (job.dryRun || job.reimport) return;

  // A few bad records in a listing that was otherwise whole are no reason to call on the source less often.
  const sourceFailed =
    status === "failed" || (status === "partial" && problem?.errorCode !== "records-failed");
  const failures = sourceFailed ? repository.failures + 1 : status === "cancelled" ? repository.failures : 0;
  const current = JobSettings.parse(JSON.parse(job.settings)).version === repository.settingsVersion;
  await tx.repository.update({
    where: { id: repository.id },
    data: {
      lastAttemptAt: endedAt,
      lastSuccessAt: status === "succeeded" ? endedAt : undefined,
      failures,
      eligibleAt: eligibleAt({ frequency: repository.frequency, lastAttemptAt: endedAt, failures }),
      // After an unclean run the catalog matches no version of the source, so no ETag can vouch for it.
      validators: null,
      ...(status !== "succeeded" && job.failed > 0 && { lastCompleteAt: null }),
      ...(current && learned),
    },
  });
  if (status !== "cancelled") await announceEnd(tx, job, repository, failures);
}
