import { lockRepository } from "@/lib/catalog/dataset-state";
import { config } from "@/lib/config";
import { db, sql, transaction, type Prisma, type Rows, type Transaction } from "@/lib/db";
import { log } from "@/lib/log";
import { messageOf } from "@/lib/model/errors";
import { leaseEnd } from "./claim-job";

/** How soon a cancelled job's requests are cut off. */
const WATCH_MS = 400;

/** The job was cancelled, or another worker has taken it over. */
export class LeaseLost extends Error {}

/** One attempt's right to write for a job. The attempt number fences off a worker that froze and woke up. */
export class Lease {
  readonly #lost = new AbortController();
  readonly #timer: NodeJS.Timeout;
  readonly #mine: Prisma.JobWhereInput;
  #renewedAt = Date.now();
  #beating = false;

  constructor(private readonly job: Pick<Rows.Job, "id" | "attempt" | "repositoryId">) {
    this.#mine = { id: job.id, attempt: job.attempt, status: "running" };
    this.#timer = setInterval(() => void this.#beat(), Math.min(WATCH_MS, this.#renewEvery()));
  }

  /** Aborts with `LeaseLost`. */
  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  /** Runs `work` under the repository's lock, and only while this attempt still owns the job. */
  write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return transaction(async (tx) => {
      await lockRepository(tx, this.job.repositoryId);
      const renewed = await tx.sql.run(
        `UPDATE "Job" SET "leaseExpiresAt" = ? WHERE "id" = ? AND "attempt" = ? AND "status" = 'running'`,
        [leaseEnd(), this.job.id, this.job.attempt],
      );
      if (!renewed) throw new LeaseLost();
      this.#renewedAt = Date.now();
      return work(tx);
    });
  }

  /** Changes the job's row alone, if this attempt still owns it. */
  async note(data: Prisma.JobUpdateManyMutationInput): Promise<void> {
    await db.job.updateMany({ where: this.#mine, data });
  }

  close(): void {
    clearInterval(this.#timer);
    this.#lost.abort(new LeaseLost());
  }

  #renewEvery(): number {
    return (config().HARVEST_LEASE_SECONDS * 1000) / 5;
  }

  async #beat(): Promise<void> {
    if (this.#beating) return;
    this.#beating = true;
    try {
      const [job] = await sql.all<Pick<Rows.Job, "attempt" | "status">>(
        `SELECT "attempt", "status" FROM "Job" WHERE "id" = ?`,
        [this.job.id],
      );
      if (job?.attempt !== this.job.attempt || job.status !== "running") return this.close();
      if (this.signal.aborted || Date.now() - this.#renewedAt < this.#renewEvery()) return;
      await this.note({ leaseExpiresAt: leaseEnd() });
      this.#renewedAt = Date.now();
    } catch (error) {
      log().warn({ jobId: this.job.id, err: messageOf(error) }, "could not renew a lease");
    } finally {
      this.#beating = false;
    }
  }
}
