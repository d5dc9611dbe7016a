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
export function describeCounts(counts: Partial<Counts>): string {
  return Object.entries(counts)
    .flatMap(([name, count]) => (count ? `${formatNumber(count)} ${name}` : []))
    .join(", ");
}

/** The same, marked where the changes were never made or have been taken back. */
export function describeRun(run: {
  counts: Partial<Counts>;
  dryRun: boolean;
  undoneAt: Date | string | null;
}): string {
  const counts = describeCounts(run.counts);
  return counts && (run.dryRun ? `Not applied: ${counts}` : run.undoneAt ? `Undone: ${counts}` : counts);
}
