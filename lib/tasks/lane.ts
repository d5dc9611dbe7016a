import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Mutex } from "async-mutex";
import { db, type Rows } from "@/lib/db";
import { claim, isClaimable, Lease } from "./lease";
import { attempt, repeat } from "./repeat";
import { runTask } from "./run-task";
import { Slots } from "./slots";
import { type Handler, PRIORITY } from "./task";

/** Runs a claimed task in a process of its own. Resolves to whether that ended in good order. */
export type Isolate = (task: Rows.Task) => Promise<boolean>;

/** Slots also come free with time alone, when their tasks turn out to be waiting. */
const RECOUNT_MS = 500;

/** The tasks of one kind in this process. */
export class Lane {
  readonly #slots: Slots;
  readonly #running = new Map<string, Promise<unknown>>();
  readonly #admitting = new Mutex();
  readonly #events = new EventEmitter();
  /** The table may hold due tasks that nothing will deliver. */
  #isBehind = true;

  constructor(
    readonly handler: Handler,
    private readonly stopping: AbortSignal,
    private readonly isolate?: Isolate,
  ) {
    this.#slots = new Slots(handler.slots());
  }

  /** Starts what is due in the table: at each sweep, and as slots come free while any was passed over. */
  async work(sweepMs: number): Promise<void> {
    let sweptAt = 0;
    await repeat(`start ${this.handler.id} tasks`, 0, this.stopping, async () => {
      if (this.#slots.hasRoom && (this.#isBehind || performance.now() - sweptAt >= sweepMs)) {
        sweptAt = performance.now();
        if (await this.#admitting.runExclusive(() => this.#startNext())) return;
      }
      const isIdle = this.#slots.isEmpty && !this.#isBehind;
      await this.#change(isIdle ? sweepMs : Math.min(sweepMs, RECOUNT_MS), this.stopping);
    });
    await this.#admitting.waitForUnlock();
    await Promise.all(this.#running.values());
  }

  sweepNow(): void {
    this.#isBehind = true;
    this.#events.emit("change");
  }

  async room(signal: AbortSignal): Promise<void> {
    while (!this.#slots.hasRoom && !signal.aborted) await this.#change(RECOUNT_MS, signal);
  }

  /** Takes a task that BullMQ has delivered. Returns when it is to be delivered again, if at all. */
  receive(id: string): Promise<Date | undefined> {
    return this.#admitting.runExclusive(async () => {
      const task = await db.task.findUnique({ where: { id } });
      if (!task) return undefined;
      const freeAt = task.leaseExpiresAt ?? task.dueAt;
      if (freeAt > new Date()) return freeAt;
      const soon = new Date(Date.now() + RECOUNT_MS);
      if (!this.#slots.hasRoom) return soon;
      // Thousands may wait for one host, so they wait in the table instead of going round.
      if (!this.#slots.admits(task)) return void (this.#isBehind = true);
      return (await this.#start(task))?.leaseExpiresAt ?? soon;
    });
  }

  /** Returns whether there may be another. */
  async #startNext(): Promise<boolean> {
    if (!this.#slots.hasRoom) return false;
    const [full, resting] = [this.#slots.fullHosts(), this.#slots.restingHosts()];
    this.#isBehind = full.length > 0;
    const task = await db.task.findFirst({
      where: {
        ...isClaimable(),
        kind: this.handler.id,
        key: { notIn: [...this.#running.keys()] },
        host: { notIn: full },
        NOT: { host: { in: resting }, priority: { gt: PRIORITY.asked } },
      },
      orderBy: [{ priority: "asc" }, { dueAt: "asc" }],
    });
    this.#isBehind ||= task !== null;
    if (task) await this.#start(task);
    return task !== null;
  }

  async #start(task: Rows.Task): Promise<Rows.Task | undefined> {
    // After a long stall our own lease looks abandoned, but the attempt that holds it is still good.
    if (this.stopping.aborted || this.#running.has(task.key)) return undefined;
    const claimed = await claim(task);
    if (!claimed) return undefined;

    const lease = new Lease(claimed, this.stopping);
    this.#slots.enter(lease);
    const running = attempt(`run ${task.key}`, () => this.#run(lease)).finally(() => {
      this.#slots.leave(lease);
      this.#running.delete(task.key);
      this.#events.emit("change");
    });
    this.#running.set(task.key, running);
    if (this.handler.paceMs) await sleep(this.handler.paceMs);
    return claimed;
  }

  /** Nobody knows which task killed a worker. So each runs alone next, where only the guilty one dies again. */
  async #run(lease: Lease): Promise<void> {
    if (lease.task.crashes === 0 || !this.isolate) return runTask(this.handler, lease);
    const isOrderly = await this.isolate(lease.task).finally(() => lease.close());
    if (!isOrderly) await lease.release({ crashes: { increment: this.stopping.aborted ? 0 : 1 } });
  }

  /** Waits for a task to end, or for this long. */
  async #change(mostMs: number, signal: AbortSignal): Promise<void> {
    const timer = setTimeout(() => this.#events.emit("change"), mostMs);
    await once(this.#events, "change", { signal }).catch(() => {});
    clearTimeout(timer);
  }
}
