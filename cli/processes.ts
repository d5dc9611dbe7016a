import { fork } from "node:child_process";
import { once } from "node:events";
import { getPriority, setPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/log";

const NICER_BY = 7;
const RESTART_DELAY_MS = 1000;
/** How long a stopping process gets to hand its work back. */
const GRACE_MS = 20_000;

/** Aborts on SIGTERM or SIGINT, or when the process that started this one is gone. */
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
  return controller.signal;
}

/** Keeps another of our commands running in a process of its own until the signal aborts. */
export async function supervise(command: string, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const child = fork(process.argv[1] as string, [command]);
    // Each level of background work yields to the one that started it: pages, then harvests, then imports.
    if (child.pid) setPriority(child.pid, Math.min(19, getPriority() + NICER_BY));
    const stop = (): void => void child.kill("SIGTERM");
    signal.addEventListener("abort", stop);
    const [code, killedBy] = (await once(child, "exit")) as [number | null, string | null];
    signal.removeEventListener("abort", stop);
    if (signal.aborted) return;

    log().error({ command, code, killedBy }, "a process stopped, and will be restarted");
    await sleep(RESTART_DELAY_MS, undefined, { signal }).catch(() => {});
  }
}
