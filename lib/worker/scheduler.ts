import cron from "node-cron";
import { forgetExpired } from "@/lib/accounts/sign-in/sessions";
import { republishAfterMove } from "@/lib/catalog/hand-made-entries";
import { config } from "@/lib/config";
import { scrubIfDue } from "@/lib/db/scrub";
import { applyRetention } from "@/lib/history/apply-retention";
import { queueDue } from "@/lib/jobs/queue-due";
import { log } from "@/lib/log";
import { sendDigestIfDue } from "@/lib/notifications/digest";
import { correctFutureTimes } from "@/lib/operations/future-times";
import { attempt, repeat } from "@/lib/tasks/repeat";

const WATCH_CLOCK_MS = 250;
const JUMP_MS = 5000;
const CORRECT_TIMES_MS = 60_000;

/** Changes only when the clock is set. */
const clockOffset = (): number => Date.now() - performance.now();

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

  let knowsAddress = false;
  const tick = (): void => {
    start("queue what is due", queueDue);
    start("send the digest", sendDigestIfDue);
    start("scrub erased text", scrubIfDue);
    if (!knowsAddress)
      start("republish after a move", () => republishAfterMove().then(() => (knowsAddress = true)));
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

  let offset = clockOffset();
  async function followClock(): Promise<void> {
    const jumpMs = clockOffset() - offset;
    offset += jumpMs;
    if (Math.abs(jumpMs) < JUMP_MS) return;
    log().warn({ seconds: Math.round(jumpMs / 1000) }, "the clock has jumped");
    // Cron would wait for the time that it had planned, or work through every one that it missed.
    for (const task of tasks) await task.stop();
    for (const task of tasks) await task.start();
    await correctFutureTimes();
  }

  await Promise.all([
    repeat("follow the clock", WATCH_CLOCK_MS, signal, followClock),
    // It may be another node's clock that is wrong.
    repeat("correct future times", CORRECT_TIMES_MS, signal, correctFutureTimes),
  ]);
  await Promise.all([...tasks.map((task) => task.destroy()), ...running.values()]);
}
