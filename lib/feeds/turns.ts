import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Caller } from "@/lib/model/account/caller";
import { processShare } from "@/lib/shares/fair-share";

/**
 * Feeds are written on the thread that serves pages. However many are being read, only a couple of pages or
 * pieces are written between two looks at other requests, and clients take turns. Nobody is refused.
 */
export async function inTurn<Result>(caller: Caller, write: () => Promise<Result>): Promise<Result> {
  const giveBack = await processShare("feed writing", { of: "feeds", places: 2 }).take(caller);
  try {
    return await write();
  } finally {
    void yieldToOthers().then(giveBack);
  }
}
