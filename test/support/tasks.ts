import { TABLE_HANDLERS } from "@/lib/datastore/run-imports";
import { db } from "@/lib/db";
import { wakeFollower } from "@/lib/follower/follow";
import { claim, isClaimable, Lease } from "@/lib/tasks/lease";
import { runTask } from "@/lib/tasks/run-task";
import { WORKER_HANDLERS } from "@/lib/worker/run-worker";

export const findTask = (key: string) => db.task.findUnique({ where: { key } });

/** Claims a task as a worker would. The lease must then be run or closed. */
export async function claimTask(key: string, stopping?: AbortSignal) {
  const task = await findTask(key);
  const claimed = task && (await claim(task));
  return claimed ? new Lease(claimed, stopping) : undefined;
}

export function runClaimed(lease: Lease) {
  const handler = [...WORKER_HANDLERS, ...TABLE_HANDLERS].find(({ id }) => id === lease.task.kind)!;
  return runTask(handler, lease);
}

/** As if its worker had died. */
export const expireLease = (key: string) =>
  db.task.updateMany({ where: { key }, data: { leaseExpiresAt: new Date(0) } });

/** Does what a worker would with these kinds of task, one at a time, until none is due. */
export async function runDueTasks(...kinds: string[]) {
  for (;;) {
    const task = await db.task.findFirst({
      where: { kind: { in: kinds }, ...isClaimable() },
      orderBy: [{ priority: "asc" }, { dueAt: "asc" }],
    });
    if (!task) return;
    const claimed = await claim(task);
    if (claimed) await runClaimed(new Lease(claimed));
  }
}

export const deliverDue = () => runDueTasks("delivery");
export const DELIVERIES = { where: { kind: "delivery" } };

export async function followCatalog() {
  await wakeFollower(db);
  await runDueTasks("follow");
}
