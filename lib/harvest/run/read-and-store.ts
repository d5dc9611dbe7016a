import { config } from "@/lib/config";
import type { Rows } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { unlessAborted } from "@/lib/model/unless-aborted";
import type { Checkpoint } from "./checkpoint";
import { problemOf } from "./conclude";
import { prepareBatch } from "./prepare-batch";
import { readSource } from "./read-source";
import type { Run } from "./run";
import { storeBatch } from "./store-batch";

/**
 * Reads and compares each batch while the one before is being stored. A failure to read is the listing's
 * outcome. A failure to store is ours, and is thrown.
 */
export async function readAndStore(run: Run): Promise<NonNullable<Checkpoint["outcome"]>> {
  const storeFailed = new AbortController();
  const interrupted = AbortSignal.any([run.lease.signal, storeFailed.signal]);
  const deadline = deadlineOf(run.job);
  const signal = AbortSignal.any([interrupted, deadline.signal]);
  const listing = readSource(run, signal);
  let storing = Promise.resolve();

  try {
    for (;;) {
      let step: Awaited<ReturnType<typeof listing.next>>;
      try {
        // A plug-in may wait on something that ignores the signal, and the job must end all the same.
        step = await unlessAborted(signal, () => listing.next());
      } catch (error) {
        interrupted.throwIfAborted();
        return { problem: problemOf(signal.aborted ? signal.reason : error) };
      }
      if (step.done) return { end: step.value };

      const start = performance.now();
      const batch = await prepareBatch(run, step.value);
      await storing;
      storing = storeBatch(run, batch);
      storing.catch((error: unknown) => storeFailed.abort(error));
      run.progress.report.timings.import += performance.now() - start;
    }
  } finally {
    deadline.clear();
    listing.return({ coverage: "incomplete", reason: "The job stopped." }).catch(() => {});
    await storing;
  }
}

function deadlineOf(job: Rows.Job): { signal: AbortSignal; clear: () => void } {
  const hours = config().HARVEST_JOB_TIMEOUT_HOURS;
  const left = (job.startedAt?.getTime() ?? Date.now()) + hours * 3_600_000 - Date.now();
  const controller = new AbortController();
  const error = new SourceError("job-timeout", message("harvest.run.timedOut", { hours }));
  const timer = setTimeout(() => controller.abort(error), Math.min(Math.max(left, 0), 2 ** 31 - 1));
  return { signal: controller.signal, clear: () => clearTimeout(timer) };
}
