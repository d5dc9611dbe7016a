import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { config } from "@/lib/config";
import { db } from "@/lib/db";
import { log } from "@/lib/log";
import { followCatalog } from "./pipeline/follow-catalog";
import { claimTable } from "./pipeline/lease";
import { processTable } from "./pipeline/process-table";
import { GRACE_MS, sweepFiles } from "./pipeline/sweep-files";

const IDLE_MS = 500;
const AFTER_ERROR_MS = 5000;
/** A dead link fails at once and costs two writes. This keeps thousands of them from hogging the database. */
const SHORTEST_TURN_MS = 100;

/** The worker's loop, until `signal` aborts. Any number of processes may run it. */
export async function runImports(signal: AbortSignal): Promise<void> {
  setMaxListeners(0, signal);
  let sweptTo = new Date(0);

  async function follow(): Promise<number> {
    return (await followCatalog()) ? 0 : IDLE_MS;
  }
  async function work(): Promise<number> {
    const start = performance.now();
    return (await importNext(signal)) ? SHORTEST_TURN_MS - (performance.now() - start) : IDLE_MS;
  }
  async function sweep(): Promise<number> {
    const spared = new Date(Date.now() - GRACE_MS);
    await sweepFiles(sweptTo);
    sweptTo = spared;
    return GRACE_MS / 3;
  }

  const lanes = Array.from({ length: config().HARVEST_IMPORT_CONCURRENCY }, () => work);
  await Promise.all([follow, sweep, ...lanes].map((task) => repeat(task, signal)));
}

/** Works on one queued table, if there is one. */
export async function importNext(signal: AbortSignal, tableId?: string): Promise<boolean> {
  const lease = await claimTable(signal, tableId);
  if (lease) await processTable(lease);
  return lease !== undefined;
}

/** Returns once a queued table's work is done, by this process or by a worker that took it first. */
export async function importInForeground(tableId: string, signal: AbortSignal): Promise<void> {
  while ((await db.dataTable.count({ where: { id: tableId, queuedAt: { lte: new Date() } } })) > 0) {
    if (!(await importNext(signal, tableId))) await sleep(IDLE_MS, undefined, { signal });
    signal.throwIfAborted();
  }
}

/** A task says how long to rest before it runs again. */
async function repeat(task: () => Promise<number>, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const restMs = await task().catch((error: unknown) => {
      log().error({ err: error }, "The datastore's worker hit an error and will carry on");
      return AFTER_ERROR_MS;
    });
    await sleep(Math.max(0, restMs), undefined, { signal }).catch(() => {});
  }
}
