import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { config } from "@/lib/config";
import { db } from "@/lib/db";
import { repeat } from "@/lib/queue/repeat";
import { followCatalog } from "./pipeline/follow-catalog";
import { claimTable } from "./pipeline/lease";
import { processTable } from "./pipeline/process-table";
import { GRACE_MS, sweepFiles } from "./pipeline/sweep-files";

const IDLE_MS = 500;
/** A dead link fails at once and costs two writes. This keeps thousands of them from hogging the database. */
const SHORTEST_TURN_MS = 100;

/** The worker's loop, until `signal` aborts. Any number of processes may run it. */
export async function runImports(signal: AbortSignal): Promise<void> {
  setMaxListeners(0, signal);
  let sweptTo = new Date(0);

  async function importAndRest(): Promise<number> {
    const start = performance.now();
    return (await importNext(signal)) ? SHORTEST_TURN_MS - (performance.now() - start) : IDLE_MS;
  }
  async function sweep(): Promise<void> {
    const spared = new Date(Date.now() - GRACE_MS);
    await sweepFiles(sweptTo);
    sweptTo = spared;
  }

  await Promise.all([
    repeat("follow the catalog", (hasMore) => (hasMore ? 0 : IDLE_MS), signal, followCatalog),
    repeat("sweep files", GRACE_MS / 3, signal, sweep),
    ...Array.from({ length: config().HARVEST_IMPORT_CONCURRENCY }, () =>
      repeat("import a table", (restMs) => restMs, signal, importAndRest),
    ),
  ]);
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
