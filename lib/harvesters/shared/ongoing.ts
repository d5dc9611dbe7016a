import { DAY } from "./date-windows";

const WEEK = 7 * DAY;
/** A forecast reaches no further. What ends later is a projection, whose end stands still. */
const YEAR = 366 * DAY;

/** A series that has reached the last week is still growing, and its end would be another on every run. */
export function isRecent(date: string | undefined, now = new Date()): boolean {
  const age = now.getTime() - Date.parse(date ?? "");
  return age < WEEK && age > -YEAR;
}
