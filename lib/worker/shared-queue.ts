import { setTimeout as sleep } from "node:timers/promises";
import { createPostgresBackend, Queue, Worker, type WorkerOptions } from "bullmq";
import { config } from "@/lib/config";
import { log } from "@/lib/log";
import { claimableJobs } from "@/lib/queue/claim-job";
import { attempt, repeat } from "@/lib/queue/repeat";
import { derivedKey } from "@/lib/secrets";
import type { JobPool } from "./job-pool";

const SWEEP_MS = 250;
const OFFERS_PER_SWEEP = 100;
const BROKER_TIMEOUT_MS = 10_000;

interface Offer {
  id: string;
}

interface Broker {
  offer(jobs: { id: string; attempt: number }[]): Promise<unknown>;
  close(): Promise<unknown>;
}

/**
 * BullMQ deals jobs out among the workers, but the job rows stay the truth: whatever is claimable is offered
 * again on every sweep, so a wiped or restarted broker loses nothing, and the claim settles any repeat.
 */
export function runSharedQueue(pool: JobPool, signal: AbortSignal): Promise<void> {
  return repeat("share jobs", 0, signal, async () => {
    const broker = connect(pool);
    try {
      while (!signal.aborted) {
        const jobs = await claimableJobs(OFFERS_PER_SWEEP);
        if (jobs.length > 0) await inTime(broker.offer(jobs), signal);
        await sleep(SWEEP_MS);
      }
    } finally {
      void attempt("leave the queue", () => broker.close());
    }
  });
}

function connect(pool: JobPool): Broker {
  const { DATABASE_URL, REDIS_URL, HARVEST_CONCURRENCY } = config();
  // Two installs may share one Redis.
  const name = `harvests-${derivedKey("queue").toString("hex", 0, 6)}`;
  const handle = (message: { data: Offer }): Promise<void> => pool.run(message.data.id);
  const options: Omit<WorkerOptions, "connection"> = {
    concurrency: HARVEST_CONCURRENCY,
    // An offer that a dead worker took but never claimed is dropped soon, so that it can be made again.
    lockDuration: 10_000,
    stalledInterval: 5000,
    maxStalledCount: 0,
    drainDelay: 1,
    runRetryDelay: 1000,
  };

  const postgres = { connectionString: DATABASE_URL, migrate: true, max: 2 };
  const [queue, worker] = REDIS_URL
    ? [
        new Queue<Offer>(name, { connection: { url: REDIS_URL } }),
        new Worker<Offer>(name, handle, { ...options, connection: { url: REDIS_URL } }),
      ]
    : [
        new Queue(name, { connection: postgres }, createPostgresBackend),
        new Worker(name, handle, { ...options, connection: postgres }, createPostgresBackend),
      ];
  const onError = (error: Error): void =>
    log().warn({ err: error.message }, "the job queue reported an error");
  for (const emitter of [queue, worker] as NodeJS.EventEmitter[]) emitter.on("error", onError);

  return {
    offer: (jobs) =>
      queue.addBulk(
        jobs.map(({ id, attempt }) => ({
          name: "harvest",
          data: { id },
          opts: { jobId: `${id}-${attempt}`, removeOnComplete: true, removeOnFail: true },
        })),
      ),
    close: () => Promise.all([queue.close(), worker.close(true)]),
  };
}

/** Redis's client waits for its server without end. */
async function inTime(work: Promise<unknown>, signal: AbortSignal): Promise<void> {
  const done = new AbortController();
  const stop = (): void => done.abort();
  signal.addEventListener("abort", stop);
  const late = sleep(BROKER_TIMEOUT_MS, "late", { signal: done.signal }).catch(() => {});
  try {
    if ((await Promise.race([work, late])) === "late") throw new Error("The job queue does not answer.");
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}
