import { config } from "../config";
import type { HostGate } from "./types";

interface Waiter {
  delayMs: number;
  admit(): void;
}

interface Host {
  active: number;
  lastStart: number;
  waiting: Set<Waiter>;
  timer?: NodeJS.Timeout;
}

/** Longer than any delay that a repository can ask for. */
const FORGET_AFTER_MS = 600_000;

/** First come, first served: a limited number of requests to a host at once, each after its delay. */
export function createHostGate(concurrency = (): number => config().HARVEST_HOST_CONCURRENCY): HostGate {
  const hosts = new Map<string, Host>();

  function hostNamed(name: string): Host {
    let host = hosts.get(name);
    if (!host) hosts.set(name, (host = { active: 0, lastStart: -Infinity, waiting: new Set() }));
    return host;
  }

  function advance(name: string, host: Host): void {
    clearTimeout(host.timer);
    for (const waiter of host.waiting) {
      if (host.active >= concurrency()) return;
      const early = host.lastStart + waiter.delayMs - performance.now();
      if (early > 0) {
        host.timer = setTimeout(advance, early, name, host);
        return;
      }
      host.waiting.delete(waiter);
      host.active++;
      host.lastStart = performance.now();
      waiter.admit();
    }
    if (host.active === 0) host.timer = setTimeout(() => hosts.delete(name), FORGET_AFTER_MS).unref();
  }

  return {
    enter: (name, delayMs, signal) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const host = hostNamed(name);
        let left = false;

        const leave = (): void => {
          if (left) return;
          left = true;
          host.active--;
          advance(name, host);
        };
        const giveUp = (): void => {
          host.waiting.delete(waiter);
          reject(signal.reason);
          advance(name, host);
        };
        const waiter: Waiter = {
          delayMs,
          admit() {
            signal.removeEventListener("abort", giveUp);
            resolve(leave);
          },
        };

        host.waiting.add(waiter);
        advance(name, host);
        if (host.waiting.has(waiter)) signal.addEventListener("abort", giveUp, { once: true });
      }),
  };
}

export const processGate: HostGate = createHostGate();
