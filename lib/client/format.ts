import { formatNumber, plural } from "@/lib/model/count-words";

export { formatNumber, plural };

// One fixed locale and zone, so that the server and the browser draw the same text.
const dates = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const times = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium", timeZone: "UTC" });

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** Takes a share between 0 and 1. */
export function formatPercent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function formatBytes(bytes: number): string {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const step = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length - 1);
  return `${formatNumber(bytes / 1000 ** step)} ${units[step]}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < MINUTE) return `${formatNumber(Math.floor(milliseconds / 100) / 10)} s`;
  const minutes = Math.floor(milliseconds / MINUTE);
  if (milliseconds < HOUR) return `${minutes} min ${Math.floor((milliseconds % MINUTE) / 1000)} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function formatDate(time: string | Date): string {
  return dates.format(new Date(time));
}

export function formatTime(time: string | Date): string {
  return times.format(new Date(time));
}

export function formatDateTime(time: string | Date): string {
  return `${formatDate(time)}, ${formatTime(time)} UTC`;
}

/** "5 min ago", "in 3 h", and the date itself beyond six weeks. */
export function formatRelative(time: string | Date, now: number): string {
  const ahead = new Date(time).getTime() - now;
  const gap = Math.abs(ahead);
  if (gap < MINUTE) return ahead > 5000 ? "in under a minute" : "just now";
  if (gap > 42 * DAY) return formatDate(time);

  const [minutes, hours] = [Math.round(gap / MINUTE), Math.round(gap / HOUR)];
  const span =
    minutes < 60 ? `${minutes} min` : hours < 24 ? `${hours} h` : plural(Math.round(gap / DAY), "day");
  return ahead > 0 ? `in ${span}` : `${span} ago`;
}
