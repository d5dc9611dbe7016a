import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/log";
import { messageOf } from "@/lib/model/errors";
import { currentCatalog } from "./memory/follow-catalog";

const FOLLOW_EVERY_MS = 500;

/** Loads the catalog and keeps following it, so that no visitor waits for a harvest to be caught up on. */
export function warmSearch(): void {
  void follow();
}

async function follow(): Promise<never> {
  for (let failing = false; ; await sleep(FOLLOW_EVERY_MS, undefined, { ref: false })) {
    try {
      await currentCatalog();
      failing = false;
    } catch (error) {
      if (!failing) log().warn({ err: messageOf(error) }, "search could not read the catalog");
      failing = true;
    }
  }
}
