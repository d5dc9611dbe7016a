import { db, transaction } from "@/lib/db";
import { jobKey } from "@/lib/jobs/job-task";
import { FOR_JOB_VIEW, toJobView } from "@/lib/jobs/job-view";
import { queueInTransaction } from "@/lib/jobs/queue-harvest";
import type { Actor } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import type { JobView, QueueHarvest } from "@/lib/model/job/job";
import { claimQueued, Lease } from "@/lib/tasks/lease";
import { runTask, seeThrough } from "@/lib/tasks/run-task";
import { harvestHandler } from "./run/run-job";

export interface Watcher {
  /** Called with each job that is about to be run or waited for. */
  onJob?: (id: string, alreadyLive: boolean) => void;
}

/**
 * Runs a harvest in this process and returns it once it has ended. A job that is already live is seen
 * through first, and if it is the same kind of run it is the answer: so a killed command can be run again.
 */
export async function harvestInForeground(
  actor: Actor,
  request: QueueHarvest,
  { onJob }: Watcher = {},
): Promise<JobView> {
  for (;;) {
    const live = await db.job.findUnique({ where: { activeKey: request.repositoryId } });
    if (live) {
      onJob?.(live.id, true);
      const ended = await untilEnded(live.id);
      const same =
        live.mode === request.mode &&
        live.dryRun === !!request.dryRun &&
        live.reimport === !!request.reimport;
      if (same) return ended;
      continue;
    }

    // Queued and claimed at once, so that a running server's worker does not take it.
    const started = await transaction(async (tx) => {
      const { id } = await queueInTransaction(tx, actor, request);
      return { id, task: await claimQueued(tx, jobKey(id)) };
    }).catch((error: unknown) => {
      if (!(error instanceof AppError && error.kind === "conflict")) throw error;
    });
    if (!started) continue;
    onJob?.(started.id, false);
    await runTask(harvestHandler, new Lease(started.task));
    return untilEnded(started.id);
  }
}

async function untilEnded(id: string): Promise<JobView> {
  await seeThrough(jobKey(id), [harvestHandler]);
  return toJobView(await db.job.findUniqueOrThrow({ where: { id }, ...FOR_JOB_VIEW }));
}
