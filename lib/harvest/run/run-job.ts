import { readTakedowns } from "@/lib/catalog/takedowns";
import { config } from "@/lib/config";
import { recheckTables } from "@/lib/datastore/recheck-tables";
import { db, type Rows } from "@/lib/db";
import { isDiskFull } from "@/lib/db/errors";
import { parseJsonColumn } from "@/lib/db/json-column";
import { endJob } from "@/lib/jobs/end-job";
import { HARVEST } from "@/lib/jobs/job-task";
import { log } from "@/lib/log";
import { type Message, message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { JobSettings } from "@/lib/model/job/job";
import { siteSettings } from "@/lib/site/settings";
import { type Lease, LeaseLost } from "@/lib/tasks/lease";
import { MAX_CRASHES } from "@/lib/tasks/run-task";
import type { Handler } from "@/lib/tasks/task";
import { SeenRecords } from "../listing/seen-records";
import { storable } from "../report";
import { conclude, problemOf } from "./conclude";
import { restorePages } from "./job-pages";
import { planRun } from "./progress";
import { readAndStore } from "./read-and-store";
import { type JobLease, jobLease, type Run } from "./run";
import { readLedger } from "./stored-ledger";

export const harvestHandler: Handler<{ id: string }> = {
  ...HARVEST,
  slots: () => config().HARVEST_CONCURRENCY,
  run: runJob,
  // A source's faults end the job. What is thrown is a fault in storing, such as a database restart.
  retrySeconds: [0, 1],
  abandon: giveUp,
};

/** Runs a job until it ends or this attempt must give it up. A worker that stops hands it back with its checkpoint. */
async function runJob({ id }: { id: string }, task: Lease): Promise<void> {
  const queued = await db.job.findUniqueOrThrow({ where: { id } });
  const { attempt } = task.task;
  const logger = log().child({ jobId: id, repositoryId: queued.repositoryId, attempt });
  const lease = jobLease(queued, task);
  try {
    const data = { status: "running", attempt, startedAt: queued.startedAt ?? new Date() };
    const job = await lease.write((tx) => tx.job.update({ where: { id }, data }), { advanced: false });
    logger.info({ mode: job.mode, protocol: job.protocol }, "job started");
    const run = await prepare(job, lease);
    const { checkpoint, counts } = run.progress;
    const { problem } = (checkpoint.outcome ??= await readAndStore(run));
    task.hostFailed = problem?.remedy === "retry" && checkpoint.pages === 0;
    await conclude(run, checkpoint.outcome);
    logger.info({ counts, error: problem && say(problem.error) }, "job ended");
    if (!job.dryRun && !job.reimport) await recheckTables(job.repositoryId);
  } catch (error) {
    if (error instanceof LeaseLost) logger.info("job was cancelled or taken over");
    else if (task.stopping.aborted) await lease.note({ status: "queued", waitingUntil: null });
    else if (isDiskFull(error)) return fail(lease, id, "disk-full", message("tasks.diskFull"), error);
    else logger.error({ err: error }, "job interrupted");
    throw error;
  }
}

async function prepare(job: Rows.Job, lease: JobLease): Promise<Run> {
  const repository = await db.repository.findUniqueOrThrow({ where: { id: job.repositoryId } });
  const { lockedFields } = parseJsonColumn(JobSettings, job.settings);
  const run: Run = {
    job,
    repository,
    lease,
    progress: planRun(job, repository),
    seen: new SeenRecords(),
    ledger: await readLedger(repository.id),
    arrivals: 0,
    isTakenDown: await readTakedowns(repository),
    compare: { lockedFields: [...lockedFields, ...(await siteSettings()).lockedFields] },
    deleted: new Set(),
    dropped: new Set(),
  };
  await restorePages(run);
  return run;
}

async function giveUp({ id }: { id: string }, task: Lease, error?: unknown): Promise<void> {
  const lease = jobLease(await db.job.findUniqueOrThrow({ where: { id } }), task);
  const cause = error
    ? message("tasks.lastError", { error: String(error).trim().split("\n").at(-1) ?? "" })
    : message("tasks.outOfMemory");
  await fail(lease, id, "worker-died", message("tasks.jobAbandoned", { times: MAX_CRASHES, cause }), error);
}

function fail(lease: JobLease, id: string, errorCode: string, words: Message, cause: unknown): Promise<void> {
  const problem = {
    error: storable(words),
    errorCode,
    remedy: "retry",
    trace: problemOf(cause).trace,
  } as const;
  return lease.write((tx) => endJob(tx, id, { status: "failed", problem }));
}
