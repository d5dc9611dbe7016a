import { db } from "@/lib/db";
import { wakeFollower } from "@/lib/follower/follow";
import type { Isolate } from "@/lib/tasks/lane";
import { attempt, repeat } from "@/lib/tasks/repeat";
import { seeThrough } from "@/lib/tasks/run-task";
import { runTasks } from "@/lib/tasks/run-tasks";
import type { Handler } from "@/lib/tasks/task";
import { followHandler } from "./pipeline/follow-catalog";
import { downloadHandler, importHandler } from "./pipeline/process-table";
import { tableKey } from "./pipeline/queue";
import { GRACE_MS, sweepFiles } from "./pipeline/sweep-files";

export const TABLE_HANDLERS: Handler[] = [followHandler, downloadHandler, importHandler];

/** The importer's duties, until `signal` aborts. Any number of processes may run it. */
export async function runImports(signal: AbortSignal, isolate?: Isolate): Promise<void> {
  let sweptTo = new Date(0);
  async function sweep(): Promise<void> {
    const spared = new Date(Date.now() - GRACE_MS);
    await sweepFiles(sweptTo);
    sweptTo = spared;
  }

  await Promise.all([
    // An upgrade or a restore may have left changes that woke nobody.
    attempt("wake the follower", () => wakeFollower(db)),
    runTasks(TABLE_HANDLERS, signal, isolate),
    repeat("sweep files", GRACE_MS / 3, signal, sweep),
  ]);
}

/** Returns once a queued table's work is done, by this process or by a worker that took it first. */
export function importInForeground(tableId: string, signal: AbortSignal): Promise<void> {
  return seeThrough(tableKey(tableId), TABLE_HANDLERS, signal);
}
