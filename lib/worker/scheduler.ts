import { once } from "node:events";
import cron from "node-cron";
import { forgetExpired } from "@/lib/accounts/forget-expired";
import { config } from "@/lib/config";
import { applyRetention } from "@/lib/history/apply-retention";
import { log } from "@/lib/log";
import { sendDigestIfDue } from "@/lib/notifications/digest";
import { queueDue } from "@/lib/queue/queue-due";
import { attempt } from "@/lib/queue/repeat";

/** Cron counts in whole seconds, minutes or hours, so a longer interval is rounded down to its unit. */
function cronExpression(seconds: number): string {
  if (seconds < 60) return `*/${seconds} * * * * *`;
  if (seconds < 3600) return `0 */${Math.floor(seconds / 60)} * * * *`;
  return `0 0 */${Math.min(23, Math.floor(seconds / 3600))} * * *`;
}

/** Every worker runs the scheduler: each of its chores is safe on many nodes at once. */
export async function runScheduler(signal: AbortSignal): Promise<void> {
  const running = new Map<string, Promise<unknown>>();
  const start = (chore: string, work: () => Promise<unknown>): void => {
    if (!running.has(chore))
      running.set(
        chore,
        attempt(chore, work).finally(() => running.delete(chore)),
      );
  };

  const tick = (): void => {
    start("queue what is due", queueDue);
    start("send the digest", sendDigestIfDue);
  };
  const tidy = (): void => {
    start("forget expired sessions", forgetExpired);
    start("apply retention", () => applyRetention(signal));
  };

  const note = (message: string | Error): void => log().debug(String(message));
  const logger = { info: note, warn: note, error: note, debug: note };
  const tasks = [
    cron.schedule(cronExpression(config().HARVEST_SCHEDULER_SECONDS), tick, { logger }),
    cron.schedule("17 */6 * * *", tidy, { logger }),
  ];
  tick();

  if (!signal.aborted) await once(signal, "abort");
  await Promise.all([...tasks.map((task) => task.destroy()), ...running.values()]);
}
