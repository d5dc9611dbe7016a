import { z } from "zod";

export const Frequency = z.enum(["hourly", "daily", "weekly", "twice-monthly", "monthly", "once"]);
export type Frequency = z.infer<typeof Frequency>;

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const GAPS = { hourly: HOUR, daily: DAY, weekly: 7 * DAY, "twice-monthly": 15 * DAY };

/** From this many failed runs in a row, each further one doubles the gap, up to a week. */
export const BACK_OFF_AFTER = 3;

/** The earliest time of the next scheduled run. A frequency is a minimum gap, so nothing shortens it. */
export function nextEligible(frequency: Frequency, lastRun: Date, failures = 0): Date | null {
  if (frequency === "once") return null;
  const gap = frequency === "monthly" ? monthAfter(lastRun) - lastRun.getTime() : GAPS[frequency];
  const backedOff = gap * 2 ** Math.max(0, failures - BACK_OFF_AFTER + 1);
  return new Date(lastRun.getTime() + Math.max(gap, Math.min(backedOff, GAPS.weekly)));
}

function monthAfter(date: Date): number {
  const next = new Date(date);
  next.setUTCMonth(date.getUTCMonth() + 1);
  // 31 January has no twin in February, and would roll over into March.
  if (next.getUTCDate() !== date.getUTCDate()) next.setUTCDate(0);
  return next.getTime();
}
