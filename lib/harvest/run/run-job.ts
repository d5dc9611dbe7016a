import { recheckTables } from "@/lib/datastore/recheck-tables";
import { db, type Rows } from "@/lib/db";
import { isDiskFull } from "@/lib/db/errors";
import { log } from "@/lib/log";
import { JobSettings } from "@/lib/model/job";
import { endJob } from "@/lib/queue/end-job";
import { Lease, LeaseLost } from "@/lib/queue/lease";
import { siteSettings } from "@/lib/site/settings";
import { sentence } from "../listing/import-entry";
import { Ledger } from "../listing/ledger";
import { conclude, problemOf } from "./conclude";
import { restorePages } from "./job-pages";
import { planRun } from "./plan-run";
import { readAndStore } from "./read-and-store";
import type { Run } from "./run";

/**
 * Runs a claimed job until it ends or this attempt must give it up. When `stopping` aborts, the job goes
 * back to the queue with its checkpoint.
 */
export async function runJob(
  job: Rows.Job,
  stopping: AbortSignal = new AbortController().signal,
): Promise<void> {
  const logger = log().child({ jobId: job.id, repositoryId: job.repositoryId, attempt: job.attempt });
  const lease = new Lease(job);
  logger.info({ mode: job.mode, protocol: job.protocol }, "job started");

  try {
    const run = await prepare(job, lease);
    const { checkpoint, counts } = run.progress;
    checkpoint.outcome ??= await readAndStore(run, stopping);
    await conclude(run, checkpoint.outcome);
    logger.info({ counts, error: checkpoint.outcome.problem?.error }, "job ended");
    if (!job.dryRun && !job.reimport) await recheckTables(job.repositoryId);
  } catch (error) {
    if (error instanceof LeaseLost) return logger.info("job was cancelled or taken over");
    if (stopping.aborted) {
      await lease.note({ status: "queued", leaseExpiresAt: null, waitingUntil: null });
      return logger.info("job handed back");
    }
    logger.error({ err: error }, "job interrupted");
    await giveUp(job, lease, error);
  } finally {
    lease.close();
  }
}

async function prepare(job: Rows.Job, lease: Lease): Promise<Run> {
  const repository = await db.repository.findUniqueOrThrow({ where: { id: job.repositoryId } });
  const { lockedFields } = JobSettings.parse(JSON.parse(job.settings));
  const run: Run = {
    job,
    repository,
    lease,
    progress: planRun(job, repository),
    ledger: new Ledger(),
    compare: { lockedFields: [...lockedFields, ...(await siteSettings()).lockedFields] },
    deleted: new Set(),
    dropped: new Set(),
  };
  await restorePages(run);
  return run;
}

/** Most storage faults pass, such as a database restart, so the lease is dropped and the job tried again. */
async function giveUp(job: Rows.Job, lease: Lease, cause: unknown): Promise<void> {
  const { trace } = problemOf(cause);
  if (isDiskFull(cause)) {
    const error = "The portal's disk is full. What was stored before that is intact.";
    return lease.write((tx) =>
      endJob(tx, job.id, {
        status: "failed",
        problem: { error, errorCode: "disk-full", remedy: "retry", trace },
      }),
    );
  }
  lease.close();
  const error = sentence(String(cause).trim().split("\n").at(-1) ?? "");
  await lease.note({ leaseExpiresAt: new Date(), error, trace });
}
