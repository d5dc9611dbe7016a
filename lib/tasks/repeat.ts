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

/**
 * Repeats a chore until the signal aborts. The rest between two turns is fixed, or follows from the turn's
 * result. A database that is away for a while stops nothing for good.
 */
export async function repeat<Result>(
  chore: string,
  restMs: number | ((result: Result) => number),
  signal: AbortSignal,
  work: () => Promise<Result>,
): Promise<void> {
  while (!signal.aborted) {
    let pause = typeof restMs === "number" ? restMs : 0;
    const wentWell = await attempt(chore, async () => {
      const result = await work();
      if (typeof restMs !== "number") pause = restMs(result);
    });
    await sleep(Math.max(pause, wentWell ? 0 : PAUSE_AFTER_FAILURE_MS), undefined, { signal }).catch(
      () => {},
    );
  }
}
