import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { db, dialect } from "@/lib/db";
import { log } from "@/lib/log";
import { deliverDue } from "@/lib/notifications/deliver";
import { HEARTBEAT_MS } from "@/lib/operations/health";
import { attempt, repeat } from "@/lib/queue/repeat";
import { carryOutOpenDecisions } from "@/lib/review/carry-out";
import { JobPool } from "./job-pool";
import { runLocalQueue } from "./local-queue";
import { runScheduler } from "./scheduler";

/** All of a worker's duties but table imports, which have a process of their own. Stops when the signal aborts. */
export async function runWorker(signal: AbortSignal): Promise<void> {
  const id = randomUUID();
  setMaxListeners(0, signal);
  const pool = new JobPool(signal);
  const dealJobs =
    dialect().provider === "sqlite" ? runLocalQueue : (await import("./shared-queue")).runSharedQueue;
  log().info({ workerId: id }, "worker started");

  await Promise.all([
    dealJobs(pool, signal).then(() => pool.drained()),
    runScheduler(signal),
    repeat("heartbeat", HEARTBEAT_MS, signal, () => {
      const seenAt = new Date();
      return db.worker.upsert({ where: { id }, create: { id, seenAt }, update: { seenAt } });
    }),
    repeat("carry out decisions", 500, signal, () => carryOutOpenDecisions(signal)),
    repeat("deliver notifications", 2000, signal, deliverDue),
  ]);

  await attempt("sign off", () => db.worker.deleteMany({ where: { id } }));
  log().info({ workerId: id }, "worker stopped");
}
