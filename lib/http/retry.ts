import { setTimeout as sleep } from "node:timers/promises";
import { config } from "../config";

const MAX_BACKOFF_MS = 60_000;

/** Doubles with each failure. The jitter keeps requests that failed together from returning together. */
export function backoffMs(failures: number): number {
  const ceiling = Math.min(config().HARVEST_RETRY_DELAY_MS * 2 ** failures, MAX_BACKOFF_MS);
  return ceiling * (0.75 + Math.random() / 4);
}

/** How long a reply asks us to stay away. A date is read against the source's own clock. */
export function retryAfterMs(headers: Headers): number | undefined {
  const value = headers.get("retry-after")?.trim() ?? "";
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  const wait = Date.parse(value) - (Date.parse(headers.get("date") ?? "") || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

/** Any smaller number in a reset header is a count of seconds, and any larger one a time. */
const EPOCH_SECONDS = 10 ** 9;

/** How long until a source that says its quota is spent renews it. */
export function quotaWaitMs(headers: Headers): number | undefined {
  const stated = (name: string): string | null =>
    headers.get(`x-ratelimit-${name}`) ?? headers.get(`ratelimit-${name}`);
  const reset = stated("reset");
  if (stated("remaining") !== "0" || !reset) return undefined;
  if (Number(reset) < EPOCH_SECONDS) return Number(reset) * 1000;
  const wait =
    (Number(reset) * 1000 || Date.parse(reset)) - (Date.parse(headers.get("date") ?? "") || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

/** `time` is a `performance.now()`, so that setting the clock back cannot lengthen the wait. */
export async function waitUntil(time: number, signal: AbortSignal): Promise<void> {
  // A timer may fire a millisecond early, and the source would refuse us again.
  while (performance.now() < time)
    await sleep(time - performance.now(), null, { signal }).catch(() => signal.throwIfAborted());
}
