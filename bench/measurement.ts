export interface Measurement {
  name: string;
  value: number;
  unit: string;
  /** What the value is judged against, in the same unit. A baseline is measured in the same run. */
  target?: { atLeast: number } | { atMost: number };
  /** How the target came about, or what else a reader needs. */
  note?: string;
}

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.ceil(share * sorted.length) - 1)] ?? Number.NaN;
}
