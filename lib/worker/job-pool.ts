import { config } from "@/lib/config";
import { runJob } from "@/lib/harvest/run/run-job";
import { claimJob } from "@/lib/queue/claim-job";
import { attempt } from "@/lib/queue/repeat";

/** The jobs that this process is running, whichever queue dealt them. */
export class JobPool {
  readonly #running = new Map<string, Promise<unknown>>();

  constructor(private readonly stopping: AbortSignal) {}

  get room(): number {
    return Math.max(0, config().HARVEST_CONCURRENCY - this.#running.size);
  }

  /** Claims and runs a job once there is room, and resolves when this process is done with it. */
  async run(id: string): Promise<void> {
    while (this.room === 0) await Promise.race(this.#running.values());
    // After a long stall our own lease looks abandoned, but the attempt that holds it is still good.
    if (this.stopping.aborted || this.#running.has(id)) return;

    const run = attempt("run a job", async () => {
      const job = await claimJob(id);
      if (job) await runJob(job, this.stopping);
    }).finally(() => this.#running.delete(id));
    this.#running.set(id, run);
    await run;
  }

  async drained(): Promise<void> {
    await Promise.all(this.#running.values());
  }
}
