/** SDMX's letters, and those of the Nordic offices: a "halvår" and a "kvartal". */
const MONTHS_IN: Record<string, number> = { S: 6, H: 6, Q: 3, K: 3, M: 1 };

/** Reads a reporting period such as 2020-Q3 as its first or last month, and a week as its year. */
export function monthOf(period: string | undefined, which: "first" | "last"): string | undefined {
  const [, year, unit = "", number] = /^(\d{4})-?([SHQKMWUV])(\d\d?)$/.exec(period ?? "") ?? [];
  const months = MONTHS_IN[unit];
  if (!months) return year ?? period;
  return `${year}-${Number(number) * months - (which === "first" ? months - 1 : 0)}`;
}
