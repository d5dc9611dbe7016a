import { setTimeout as sleep } from "node:timers/promises";
import { db } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { log } from "@/lib/log";
import { toStored } from "@/lib/messages/stored";
import { messageOf, wordsOf } from "@/lib/model/errors";
import { claim, Lease, LeaseLost } from "./lease";
import type { Handler } from "./task";

/** Deaths in a row, with nothing stored between them. */
export const MAX_CRASHES = 3;
const POLL_MS = 250;

/** Makes one attempt at a claimed task, and records how it went. */
export async function runTask(handler: Handler, lease: Lease): Promise<void> {
  const { task } = lease;
  const readInput = (): unknown => parseJsonColumn(handler.input, task.input);
  try {
    if (task.crashes >= MAX_CRASHES && handler.abandon) await handler.abandon(readInput(), lease);
    else await handler.run(readInput(), lease);
    await lease.finish();
  } catch (error) {
    if (lease.stopping.aborted) return await lease.release();
    if (error instanceof LeaseLost || lease.signal.aborted) return;

    // The attempt may have got further before it failed, and so been forgiven its earlier tries.
    const { failures } = (await db.task.findUnique({ where: { id: task.id } })) ?? task;
    log().warn({ task: task.key, failures: failures + 1, err: messageOf(error) }, "a task failed");
    if (failures >= handler.retrySeconds.length && handler.abandon) {
      await handler.abandon(readInput(), lease, error);
      return await lease.finish();
    }
    const seconds = handler.retrySeconds[failures] ?? handler.retrySeconds.at(-1) ?? 0;
    const dueAt = new Date(Date.now() + seconds * 1000);
    await lease.release({ failures: failures + 1, dueAt, lastError: toStored(wordsOf(error)) });
  } finally {
    lease.close();
  }
}

/** Returns once no task with this key is due. It runs them in this process, unless a worker gets there first. */
export async function seeThrough(key: string, handlers: Handler[], stopping?: AbortSignal): Promise<void> {
  for (;;) {
    stopping?.throwIfAborted();
    const task = await db.task.findUnique({ where: { key } });
    const handler = handlers.find(({ id }) => id === task?.kind);
    if (!task || !handler || (task.dueAt > new Date() && task.failures === 0)) return;
    const claimed = await claim(task);
    await (claimed ? runTask(handler, new Lease(claimed, stopping)) : sleep(POLL_MS));
  }
}
