import { formatDate } from "./format";

const months = new Intl.DateTimeFormat("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });

/** A dataset's date, no more exactly than its source gave it: "2024", "March 2024" or "1 Mar 2024". */
export function formatPeriod(date: string): string {
  if (date.length === 4) return date;
  return date.length === 7 ? months.format(new Date(date)) : formatDate(date);
}

export function formatRange(start: string | undefined, end: string | undefined): string | undefined {
  const [from, to] = [start && formatPeriod(start), end && formatPeriod(end)];
  if (from && to) return from === to ? from : `${from} to ${to}`;
  return from ? `${from} onwards` : to && `up to ${to}`;
}
