import { v7 as uuid } from "uuid";
import { config } from "@/lib/config";
import { db, type Models, type Prisma, type Rows } from "@/lib/db";
import { log } from "@/lib/log";
import { messageOf } from "@/lib/model/errors";

/** How soon a cancelled task's signal aborts. */
const WATCH_MS = 400;

/** The task was cancelled or replaced, or another worker has taken it over. */
export class LeaseLost extends Error {}

export function leaseEnd(): Date {
  return new Date(Date.now() + config().HARVEST_LEASE_SECONDS * 1000);
}

/** Tasks that wait for a worker: those that are due, and those whose worker has gone quiet. */
export function isClaimable(now: Date = new Date()): Prisma.TaskWhereInput {
  return { dueAt: { lte: now }, OR: [{ leaseExpiresAt: null }, { leaseExpiresAt: { lte: now } }] };
}

/** Returns the task as claimed, or nothing if it is not claimable or another worker was quicker. */
export async function claim(task: Rows.Task): Promise<Rows.Task | undefined> {
  const [claimed] = await db.task.updateManyAndReturn({
    where: { id: task.id, attempt: task.attempt, ...isClaimable() },
    data: {
      attempt: { increment: 1 },
      crashes: { increment: task.leaseExpiresAt ? 1 : 0 },
      leaseExpiresAt: leaseEnd(),
      again: false,
    },
  });
  return claimed;
}

/** Claims a task in the transaction that has queued it, so that no worker takes it first. */
export function claimQueued(tx: Models, key: string): Promise<Rows.Task> {
  return tx.task.update({ where: { key }, data: { attempt: 1, leaseExpiresAt: leaseEnd() } });
}

/** One attempt's right to write for a task. The attempt number fences off a worker that froze and woke up. */
export class Lease {
  /** Set it when the host did not answer, or said that it was down. */
  hostFailed = false;
  /** When this attempt last stored something, by the steady clock. */
  wroteAt = performance.now();

  readonly #ended = new AbortController();
  readonly #mine: Prisma.TaskWhereInput;
  readonly #timer: NodeJS.Timeout;
  readonly #renewEveryMs = (config().HARVEST_LEASE_SECONDS * 1000) / 5;
  readonly #onStop = (): void => this.#ended.abort(this.stopping.reason);
  #renewedAt = performance.now();
  #isBeating = false;

  constructor(
    readonly task: Rows.Task,
    readonly stopping: AbortSignal = new AbortController().signal,
  ) {
    this.#mine = { id: task.id, attempt: task.attempt };
    this.#timer = setInterval(() => void this.#beat(), Math.min(WATCH_MS, this.#renewEveryMs));
    stopping.addEventListener("abort", this.#onStop);
    if (stopping.aborted) this.#onStop();
  }

  /** Aborts when the worker stops, or with `LeaseLost`. */
  get signal(): AbortSignal {
    return this.#ended.signal;
  }

  /**
   * Throws unless the task is still ours, and keeps it so until the transaction ends. Call it after locking
   * what the task works on. `advanced` says that it got further than before, which forgives earlier tries.
   */
  async confirm(tx: Models, { advanced = false } = {}): Promise<void> {
    const data = { leaseExpiresAt: leaseEnd(), ...(advanced && { crashes: 0, failures: 0 }) };
    if (!(await tx.task.updateMany({ where: this.#mine, data })).count) throw this.#lose();
    this.#renewedAt = this.wroteAt = performance.now();
  }

  /** Another attempt would start from this input. */
  async resumeWith(tx: Models, input: unknown): Promise<void> {
    await tx.task.updateMany({ where: this.#mine, data: { input: JSON.stringify(input) } });
  }

  /** Ends the task, unless it was woken while it ran. */
  async finish(models: Models = db): Promise<void> {
    const { count } = await models.task.deleteMany({ where: { ...this.#mine, again: false } });
    if (count === 0) await this.release({}, models);
  }

  /** Puts the task back in the queue. Its new id makes whatever BullMQ still holds of it void. */
  async release(changes: Prisma.TaskUpdateManyMutationInput = {}, models: Models = db): Promise<void> {
    const data = { ...changes, id: uuid(), queuedAt: new Date(), leaseExpiresAt: null, offered: false };
    await models.task.updateMany({ where: this.#mine, data });
  }

  close(): void {
    clearInterval(this.#timer);
    this.stopping.removeEventListener("abort", this.#onStop);
    this.#lose();
  }

  #lose(): LeaseLost {
    const lost = new LeaseLost("The task was cancelled or taken over.");
    this.#ended.abort(lost);
    return lost;
  }

  async #beat(): Promise<void> {
    if (this.#isBeating) return;
    this.#isBeating = true;
    const isDue = performance.now() - this.#renewedAt >= this.#renewEveryMs;
    try {
      if (isDue) this.#renewedAt = performance.now();
      const held = isDue
        ? (await db.task.updateMany({ where: this.#mine, data: { leaseExpiresAt: leaseEnd() } })).count
        : await db.task.count({ where: this.#mine });
      if (!held) this.close();
    } catch (error) {
      if (isDue) log().warn({ task: this.task.key, err: messageOf(error) }, "could not renew a lease");
    } finally {
      this.#isBeating = false;
    }
  }
}
