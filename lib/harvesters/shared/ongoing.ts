import { DAY } from "./date-windows";

const WEEK = 7 * DAY;

/** A series that has reached the last week is still growing, and its end would be another on every run. */
export function isRecent(date: string | undefined, now = new Date()): boolean {
  return Date.parse(date ?? "") > now.getTime() - WEEK;
}
