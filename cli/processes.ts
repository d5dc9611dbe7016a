import { fork } from "node:child_process";
import { once } from "node:events";
import { getPriority, setPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/log";
import { watchStore } from "@/lib/storage/watch-store";
import type { Isolate } from "@/lib/tasks/lane";

const NICER_BY = 7;
const RESTART_DELAY_MS = 1000;
/** How long a stopping process gets to hand its work back. */
const GRACE_MS = 20_000;

/** Aborts on SIGTERM or SIGINT, or once this process has lost its parent or its store. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  const stop = (): void => {
    controller.abort();
    setTimeout(() => process.exit(1), GRACE_MS).unref();
  };
  process.on("SIGTERM", stop).on("SIGINT", stop).on("disconnect", stop);
  process.channel?.unref();
  // The parent may have died while this process was still starting.
  if (process.send && !process.connected) stop();
  watchStore(controller.signal, () => {
    process.exitCode = 1;
    stop();
  });
  return controller.signal;
}

/** Keeps another of our commands running in a process of its own until the signal aborts. */
export async function supervise(command: string, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    // Each level of background work yields to the one that started it: pages, then harvests, then imports.
    const { code, killedBy } = await runChild([command], signal, NICER_BY);
    if (signal.aborted) return;

    log().error({ command, code, killedBy }, "a process stopped, and will be restarted");
    await sleep(RESTART_DELAY_MS, undefined, { signal }).catch(() => {});
  }
}

export function inOwnProcess(signal: AbortSignal): Isolate {
  return async ({ id, attempt, key }) => {
    const { code, killedBy } = await runChild(["task", id, String(attempt)], signal, 0);
    if (code !== 0) log().error({ task: key, code, killedBy }, "a task's own process stopped");
    return code === 0;
  };
}

async function runChild(
  parameters: string[],
  signal: AbortSignal,
  nicerBy: number,
): Promise<{ code: number | null; killedBy: string | null }> {
  const child = fork(process.argv[1] as string, parameters);
  if (child.pid) setPriority(child.pid, Math.min(19, getPriority() + nicerBy));
  const stop = (): void => void child.kill("SIGTERM");
  signal.addEventListener("abort", stop);
  if (signal.aborted) stop();
  const [code, killedBy] = (await once(child, "exit")) as [number | null, string | null];
  signal.removeEventListener("abort", stop);
  return { code, killedBy };
}
