import { setTimeout as sleep } from "node:timers/promises";
import { config } from "@/lib/config";
import { log } from "@/lib/log";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { messageOf } from "@/lib/model/errors";
import { purgeCache } from "./collect-files";
import { hasLostStore } from "./install-id";
import { sweepScratch } from "./scratch";

const WATCH_FOLDER_MS = 1000;
/** A bucket charges for each request. */
const WATCH_BUCKET_MS = 10_000;
const PURGE_MS = 30_000;
const SWEEP_MS = 60_000;

/** What each long-running process owes its node. It calls `onLost` if the store goes to another install. */
export function watchStore(signal: AbortSignal, onLost: () => void): void {
  async function every(ms: number, chore: () => Promise<void>): Promise<void> {
    while (!signal.aborted) {
      await chore().catch((error: unknown) =>
        log().warn({ err: messageOf(error) }, "could not tidy this node"),
      );
      await sleep(ms, undefined, { ref: false });
    }
  }

  void every(PURGE_MS, purgeCache);
  void every(SWEEP_MS, sweepScratch);
  void every(config().HARVEST_STORAGE_URL ? WATCH_BUCKET_MS : WATCH_FOLDER_MS, async () => {
    // A store that fails to answer has not changed hands.
    if (!(await hasLostStore().catch(() => false))) return;
    log().error(say(message("storage.displaced")));
    onLost();
  });
}
