import { z } from "zod";

export const Frequency = z.enum(["hourly", "daily", "weekly", "twice-monthly", "monthly", "once"]);
export type Frequency = z.infer<typeof Frequency>;

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const GAPS = { hourly: HOUR, daily: DAY, weekly: 7 * DAY, "twice-monthly": 15 * DAY, once: 0 };

const FIRST_RETRY = HOUR / 2;

/**
 * The earliest time of the next scheduled run. A frequency is the least gap after a good run. After a failed
 * one the gap is half an hour, and doubles with each failure up to a week, or the frequency if that is longer.
 */
export function nextEligible(frequency: Frequency, lastRun: Date, failures = 0): Date | null {
  if (frequency === "once" && failures === 0) return null;
  const period = frequency === "monthly" ? monthAfter(lastRun) - lastRun.getTime() : GAPS[frequency];
  const retry = Math.min(FIRST_RETRY * 2 ** (failures - 1), Math.max(period, GAPS.weekly));
  return new Date(lastRun.getTime() + (failures > 0 ? retry : period));
}

function monthAfter(date: Date): number {
  const next = new Date(date);
  next.setUTCMonth(date.getUTCMonth() + 1);
  // 31 January has no twin in February, and would roll over into March.
  if (next.getUTCDate() !== date.getUTCDate()) next.setUTCDate(0);
  return next.getTime();
}
