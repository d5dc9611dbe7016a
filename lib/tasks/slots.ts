import { LRUCache } from "lru-cache";
import { PRIORITY } from "./task";

/** A task that has a host, and has stored nothing for this long, is taken to be waiting for it. */
const WAITING_AFTER_MS = 3000;
/** With those that wait, a process runs at most this many times its slots. */
const LENDING_LIMIT = 4;
const REST_AFTER_FAILURES = 3;
const FIRST_REST_MS = 60_000;
const LONGEST_REST_MS = 900_000;

export interface Occupant {
  task: { host: string };
  wroteAt: number;
  hostFailed: boolean;
}

/**
 * Decides which tasks of one kind a process may start, so that no host can hold up the others:
 * - a host gets half of the slots at most;
 * - the slot of a task that only waits is lent to a host that has none;
 * - a host that keeps failing is rested, except for what a person has asked for.
 */
export class Slots {
  readonly #occupants = new Set<Occupant>();
  readonly #failing = new LRUCache<string, { failures: number; restsUntil: number }>({ max: 1000 });

  constructor(
    private readonly size: number,
    private readonly now: () => number = () => performance.now(),
  ) {}

  get isEmpty(): boolean {
    return this.#occupants.size === 0;
  }

  get hasRoom(): boolean {
    const atWork = [...this.#occupants].filter(
      ({ task, wroteAt }) => !task.host || this.now() - wroteAt < WAITING_AFTER_MS,
    );
    return atWork.length < this.size && this.#occupants.size < this.size * LENDING_LIMIT;
  }

  /** Those that have their share. */
  fullHosts(): string[] {
    const share = this.#occupants.size < this.size ? Math.ceil(this.size / 2) : 1;
    const hosts = [...this.#occupants].flatMap(({ task }) => task.host || []);
    return [...new Set(hosts)].filter((host) => hosts.filter((other) => other === host).length >= share);
  }

  restingHosts(): string[] {
    return [...this.#failing].flatMap(([host, { restsUntil }]) => (restsUntil > this.now() ? host : []));
  }

  admits({ host, priority }: { host: string; priority: number }): boolean {
    const isResting = priority > PRIORITY.asked && this.restingHosts().includes(host);
    return this.hasRoom && !isResting && !this.fullHosts().includes(host);
  }

  enter(occupant: Occupant): void {
    this.#occupants.add(occupant);
  }

  leave(occupant: Occupant): void {
    this.#occupants.delete(occupant);
    const { host } = occupant.task;
    if (!host || !occupant.hostFailed) return void this.#failing.delete(host);

    const { failures: before = 0, restsUntil = 0 } = this.#failing.get(host) ?? {};
    // Those that were under way when the rest began tell nothing new.
    if (restsUntil > this.now()) return;
    const failures = before + 1;
    const restMs = Math.min(FIRST_REST_MS * 2 ** (failures - REST_AFTER_FAILURES), LONGEST_REST_MS);
    this.#failing.set(host, {
      failures,
      restsUntil: failures < REST_AFTER_FAILURES ? 0 : this.now() + restMs,
    });
  }
}
