import { setTimeout as sleep } from "node:timers/promises";
import { db, transaction } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import type { JobView, QueueHarvest } from "@/lib/model/job";
import { claimInTransaction, claimJob } from "@/lib/queue/claim-job";
import { FOR_JOB_VIEW, toJobView } from "@/lib/queue/job-view";
import { queueInTransaction } from "@/lib/queue/queue-harvest";
import { runJob } from "./run/run-job";

const POLL_MS = 250;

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
      const ended = await seeThrough(live.id);
      const same =
        live.mode === request.mode &&
        live.dryRun === !!request.dryRun &&
        live.reimport === !!request.reimport;
      if (same) return ended;
      continue;
    }

    // Queued and claimed at once, so that a running server's worker does not take it.
    const job = await transaction(async (tx) =>
      claimInTransaction(tx, (await queueInTransaction(tx, actor, request)).id),
    ).catch((error: unknown) => {
      if (!(error instanceof AppError && error.kind === "conflict")) throw error;
    });
    if (!job) continue;
    onJob?.(job.id, false);
    await runJob(job);
    return seeThrough(job.id);
  }
}

async function seeThrough(id: string): Promise<JobView> {
  for (;;) {
    const job = await db.job.findUniqueOrThrow({ where: { id }, ...FOR_JOB_VIEW });
    if (!job.activeKey) return toJobView(job);
    const claimed = await claimJob(id);
    await (claimed ? runJob(claimed) : sleep(POLL_MS));
  }
}
