import { claimableJobs } from "@/lib/queue/claim-job";
import { repeat } from "@/lib/queue/repeat";
import type { JobPool } from "./job-pool";

const POLL_MS = 200;

/** On one machine the job rows are the whole queue. */
export function runLocalQueue(pool: JobPool, signal: AbortSignal): Promise<void> {
  return repeat("claim jobs", POLL_MS, signal, async () => {
    for (const { id } of await claimableJobs(pool.room)) void pool.run(id);
  });
}
