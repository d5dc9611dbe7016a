import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { db } from "@/lib/db";
import { harvestHandler } from "@/lib/harvest/run/run-job";
import { rebuildHandler } from "@/lib/harvest/upgrade/rebuild";
import { log } from "@/lib/log";
import { deliveryHandler } from "@/lib/notifications/deliver";
import { HEARTBEAT_MS } from "@/lib/operations/health";
import type { Isolate } from "@/lib/tasks/lane";
import { attempt, repeat } from "@/lib/tasks/repeat";
import { decisionHandler } from "@/lib/review/carry-out";
import { runTasks } from "@/lib/tasks/run-tasks";
import type { Handler } from "@/lib/tasks/task";
import { runScheduler } from "./scheduler";

export const WORKER_HANDLERS: Handler[] = [harvestHandler, deliveryHandler, decisionHandler, rebuildHandler];

/** All of a worker's duties but table imports, which have a process of their own. Stops when the signal aborts. */
export async function runWorker(signal: AbortSignal, isolate?: Isolate): Promise<void> {
  const id = randomUUID();
  setMaxListeners(0, signal);
  log().info({ workerId: id }, "worker started");

  await Promise.all([
    runTasks(WORKER_HANDLERS, signal, isolate),
    runScheduler(signal),
    repeat("heartbeat", HEARTBEAT_MS, signal, () => {
      const seenAt = new Date();
      return db.worker.upsert({ where: { id }, create: { id, seenAt }, update: { seenAt } });
    }),
  ]);

  await attempt("sign off", () => db.worker.deleteMany({ where: { id } }));
  log().info({ workerId: id }, "worker stopped");
}
