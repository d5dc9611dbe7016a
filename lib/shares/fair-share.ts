import { message } from "@/lib/messages/message";
import type { Caller } from "@/lib/model/account/caller";
import { AppError } from "@/lib/model/errors";

export interface Supply {
  of: "queries" | "downloads" | "feeds";
  places: number;
  /** How many requests may wait, and for how long. Without it all may wait, and none is refused. */
  queue?: { length: number; seconds: number };
}

/** A client may have this many requests beyond its share, so that one page's handful is never refused. */
export const LEEWAY = 5;

class Busy extends AppError {
  readonly retryAfterSeconds = 2;
}

interface Waiter {
  admit(): void;
  refuse(error: AppError): void;
}

interface Client {
  name: string;
  held: number;
  waiting: Waiter[];
}

/**
 * Shares a few places equally among the clients that want them.
 *
 * A client that is alone may take them all, because many people may be behind one address. What it took
 * beyond its share is then not counted against those who come later. They are let in beside it, up to twice
 * the places, so nobody waits for it and none of its work is thrown away.
 */
export class FairShare {
  /** Those that hold or want a place. One that is served goes to the back. */
  readonly #clients = new Map<string, Client>();

  constructor(private readonly supply: Supply) {}

  /** Resolves to the function that gives the place back. */
  async take({ client: name, signal }: Caller): Promise<() => void> {
    if (signal?.aborted) throw cancelled();
    const client = this.#clients.get(name) ?? { name, held: 0, waiting: [] };
    this.#clients.set(name, client);

    const admitted = this.#join(client, signal);
    if (this.supply.queue) this.#enforceShares();
    this.#deal();
    this.#limitQueue();
    await admitted;

    let isHeld = true;
    return () => {
      if (!isHeld) return;
      isHeld = false;
      client.held--;
      this.#forgetIfIdle(client);
      this.#deal();
    };
  }

  get #share(): number {
    return Math.max(1, Math.floor(this.supply.places / this.#clients.size));
  }

  get #queueing(): Client[] {
    return [...this.#clients.values()].filter(({ waiting }) => waiting.length > 0);
  }

  #join(client: Client, signal: AbortSignal | undefined): Promise<void> {
    const { queue } = this.supply;
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        clearTimeout(patience);
        signal?.removeEventListener("abort", onAbort);
        client.waiting.splice(client.waiting.indexOf(waiter), 1);
        this.#forgetIfIdle(client);
      };
      const waiter: Waiter = {
        admit: () => resolve(leave()),
        refuse(error) {
          leave();
          reject(error);
        },
      };
      const onAbort = (): void => waiter.refuse(cancelled());
      const patience = queue && setTimeout(() => waiter.refuse(this.#refusal(client)), queue.seconds * 1000);
      signal?.addEventListener("abort", onAbort);
      client.waiting.push(waiter);
    });
  }

  /** A share binds only while another client waits. */
  #enforceShares(): void {
    const queueing = this.#queueing;
    if (queueing.length < 2) return;
    for (const client of queueing) {
      const excess = client.waiting.slice(Math.max(0, this.#share + LEEWAY - client.held));
      for (const waiter of excess) waiter.refuse(this.#pastShare());
    }
  }

  /** A full queue makes room at the cost of the client that has most requests. */
  #limitQueue(): void {
    if (this.#sum(({ waiting }) => waiting.length) <= (this.supply.queue?.length ?? Infinity)) return;
    const most = this.#queueing.reduce((a, b) => (requestsOf(a) > requestsOf(b) ? a : b));
    most.waiting.at(-1)?.refuse(this.#refusal(most));
  }

  /** Each free place goes to the client that holds fewest. */
  #deal(): void {
    for (;;) {
      let next: Client | undefined;
      for (const client of this.#queueing) if (!next || client.held < next.held) next = client;
      if (!next || !this.#hasRoomFor(next)) return;

      this.#clients.delete(next.name);
      this.#clients.set(next.name, next);
      next.held++;
      next.waiting[0]?.admit();
    }
  }

  #hasRoomFor(client: Client): boolean {
    const { places } = this.supply;
    const share = this.#share;
    const taken = this.#sum(({ held }) => held);
    if (taken < places) return true;
    const takenWithinShares = this.#sum(({ held }) => Math.min(held, share));
    return client.held < share && takenWithinShares < places && taken < 2 * places;
  }

  /** Why a request cannot wait: for its own client's other requests, or for everyone's. */
  #refusal(client: Client): AppError {
    if (requestsOf(client) > this.#share) return this.#pastShare();
    return new Busy("unavailable", message("shares.busy", { of: this.supply.of }));
  }

  #pastShare(): AppError {
    return new Busy("rate_limited", message("shares.pastShare", { of: this.supply.of }));
  }

  #sum(count: (client: Client) => number): number {
    let sum = 0;
    for (const client of this.#clients.values()) sum += count(client);
    return sum;
  }

  #forgetIfIdle(client: Client): void {
    if (requestsOf(client) === 0) this.#clients.delete(client.name);
  }
}

function requestsOf({ held, waiting }: Client): number {
  return held + waiting.length;
}

export function cancelled(): AppError {
  return new AppError("unavailable", message("shares.cancelled"));
}

// Next.js loads this module once for each route.
const shared = globalThis as { harvestShares?: Record<string, FairShare> };

/** This process's one `FairShare` of that name. */
export function processShare(name: string, supply: Supply): FairShare {
  return ((shared.harvestShares ??= {})[name] ??= new FairShare(supply));
}
