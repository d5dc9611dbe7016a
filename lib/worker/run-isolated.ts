import { TABLE_HANDLERS } from "@/lib/datastore/run-imports";
import { db } from "@/lib/db";
import { Lease } from "@/lib/tasks/lease";
import { runTask } from "@/lib/tasks/run-task";
import { WORKER_HANDLERS } from "./run-worker";

/** Runs an attempt that the parent process has claimed. */
export async function runIsolated(id: string, attempt: number, stopping: AbortSignal): Promise<void> {
  const task = await db.task.findFirst({ where: { id, attempt } });
  const handler = [...WORKER_HANDLERS, ...TABLE_HANDLERS].find((kind) => kind.id === task?.kind);
  if (task && handler) await runTask(handler, new Lease(task, stopping));
}
