import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/log";
import { messageOf } from "@/lib/model/errors";

const PAUSE_AFTER_FAILURE_MS = 2000;

/** Runs a chore, logging a failure instead of throwing it. Returns whether it went well. */
export async function attempt(chore: string, work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    log().error({ chore, err: messageOf(error).trim() }, "a background chore failed");
    return false;
  }
}

/** Repeats a chore until the signal aborts. A database that is away for a while stops nothing for good. */
export async function repeat(
  chore: string,
  everyMs: number,
  signal: AbortSignal,
  work: () => Promise<unknown>,
): Promise<void> {
  while (!signal.aborted) {
    const pause = (await attempt(chore, work)) ? everyMs : Math.max(everyMs, PAUSE_AFTER_FAILURE_MS);
    await sleep(pause, undefined, { signal }).catch(() => {});
  }
}
