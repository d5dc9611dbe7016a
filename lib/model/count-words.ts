import type { Counts } from "./job";

// Made on first use, because loading a locale would slow the start of every command.
let numbers: Intl.NumberFormat | undefined;

/** In one fixed locale, so that the server and the browser draw the same text. */
export function formatNumber(value: number): string {
  return (numbers ??= new Intl.NumberFormat("en", { maximumFractionDigits: 1 })).format(value);
}

/** "1 dataset", "4,312 datasets". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** A run's counts in one line, such as "1,200 added, 2 failed". It is empty when all are zero. */
export function describeCounts(counts: Counts): string {
  return Object.entries(counts)
    .flatMap(([name, count]) => (count ? `${formatNumber(count)} ${name}` : []))
    .join(", ");
}
