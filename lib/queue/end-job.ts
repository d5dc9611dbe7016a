import type { Prisma, Rows, Transaction } from "@/lib/db";
import type { Remedy } from "@/lib/model/errors";
import { BACK_OFF_AFTER } from "@/lib/model/frequency";
import { JobSettings, type JobStatus } from "@/lib/model/job";
import { notify } from "@/lib/notifications/notify";
import { countsOf } from "./job-view";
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
  if (status !== "cancelled") await announce(tx, job, repository, failures);
}

async function announce(
  tx: Transaction,
  job: Rows.Job,
  repository: Rows.Repository,
  failures: number,
): Promise<void> {
  const counts = countsOf(job);
  const about = {
    organisationId: repository.organisationId,
    link: `/jobs/${job.id}`,
    data: { jobId: job.id, repositoryId: repository.id, status: job.status, counts },
  };
  const tally = Object.entries(counts).flatMap(([name, count]) => (count ? `${count} ${name}` : []));

  if (job.status === "succeeded") {
    const body = tally.length ? `${tally.join(", ")}.` : "Nothing had changed.";
    await notify(tx, { ...about, kind: "job-finished", title: `${repository.name} was harvested`, body });
  } else {
    const backOff =
      failures >= BACK_OFF_AFTER
        ? ` That is ${failures} failures in a row, so the gap between tries now grows, up to a week.`
        : "";
    const title = `The harvest of ${repository.name} ${job.status === "failed" ? "failed" : "finished with errors"}`;
    await notify(tx, { ...about, kind: "job-failed", title, body: `${job.error}${backOff}` });
  }

  if (job.held > 0) {
    await notify(tx, {
      ...about,
      kind: "withdrawals-held",
      title: `${repository.name}: ${job.held} ${job.held === 1 ? "withdrawal is" : "withdrawals are"} held`,
      body: "The source no longer lists these datasets. They stay as they are until an administrator confirms or dismisses their withdrawal.",
    });
  }
}
