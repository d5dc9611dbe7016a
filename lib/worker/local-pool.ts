import { config } from "@/lib/config";
import { runJob } from "@/lib/harvest/run/run-job";
import { claimableJobs, claimJob } from "@/lib/queue/claim-job";
import { attempt, repeat } from "./repeat";

const POLL_MS = 200;

/** On one machine the job rows are the whole queue. Resolves once every job has been handed back. */
export async function runLocalPool(signal: AbortSignal): Promise<void> {
  const running = new Set<Promise<unknown>>();

  await repeat("claim jobs", POLL_MS, signal, async () => {
    for (const { id } of await claimableJobs(config().HARVEST_CONCURRENCY - running.size)) {
      const job = await claimJob(id);
      if (!job) continue;
      const run = attempt("run a job", () => runJob(job, signal)).finally(() => running.delete(run));
      running.add(run);
    }
  });
  await Promise.all(running);
}
