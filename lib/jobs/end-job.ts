import type { Prisma, Transaction } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import type { Message } from "@/lib/messages/message";
import { toStored } from "@/lib/messages/stored";
import type { Remedy } from "@/lib/model/errors";
import { JobSettings, type JobStatus } from "@/lib/model/job/job";
import { Frequency, nextEligible } from "@/lib/model/repository/frequency";
import { cancelTasks } from "@/lib/tasks/queue-tasks";
import { announceEnd } from "./announce-end";
import { jobKey } from "./job-task";
import { HARVESTED_DESPITE } from "./schedule";

export interface Problem {
  error: Message;
  errorCode: string;
  remedy: Remedy;
  trace?: string;
}

export interface Ending {
  status: Exclude<JobStatus, "queued" | "running">;
  problem?: Problem;
  /** What the run learned about where the next one may start. */
  learned?: Pick<
    Prisma.RepositoryUpdateInput,
    "watermark" | "validators" | "failedRecords" | "memory" | "lastCompleteAt"
  >;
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
      trace: null,
      ...problem,
      error: problem ? toStored(problem.error) : null,
      endedAt,
      durationMs: startedAt && Math.min(endedAt.getTime() - startedAt.getTime(), 2 ** 31 - 1),
      activeKey: null,
      checkpoint: null,
      waitingUntil: null,
    },
  });
  await cancelTasks(tx, [jobKey(id)]);
  await tx.jobPage.deleteMany({ where: { jobId: id } });
  if (job.dryRun || job.reimport) return;

  const harvested =
    status === "succeeded" || (status === "partial" && HARVESTED_DESPITE.includes(problem?.errorCode ?? ""));
  const sourceFailed = !harvested && status !== "cancelled";
  const failures = sourceFailed ? repository.failures + 1 : status === "cancelled" ? repository.failures : 0;
  const current = parseJsonColumn(JobSettings, job.settings).version === repository.settingsVersion;
  // What made it fail may have been mended while it ran.
  const eligibleAt =
    sourceFailed && !current
      ? endedAt
      : nextEligible(Frequency.parse(repository.frequency), endedAt, sourceFailed ? failures : 0);
  await tx.repository.update({
    where: { id: repository.id },
    data: {
      lastAttemptAt: endedAt,
      lastSuccessAt: harvested ? endedAt : undefined,
      failures,
      eligibleAt,
      // After an unclean run the catalog matches no version of the source, so no ETag can vouch for it.
      validators: null,
      // Unless the run has left word of the records that failed, only a complete listing comes back to them.
      ...(job.failed > 0 && !learned?.watermark && { lastCompleteAt: null }),
      ...(current && learned),
    },
  });
  if (status !== "cancelled") await announceEnd(tx, job, repository, failures);
}
