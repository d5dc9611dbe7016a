import Papa from "papaparse";

export type Row = (string | number | boolean)[];

export interface Dice {
  between(low: number, high: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

/** Seeded, so that a file is the same on every download and is not imported twice. */
export function dice(seed: number): Dice {
  const next = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  return {
    between: (low, high) => low + next() * (high - low),
    pick: (items) => items[Math.floor(next() * items.length)] as (typeof items)[number],
  };
}

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

export const dayOf = (year: number, index: number): string =>
  new Date(Date.UTC(year, 0, 1 + index)).toISOString().slice(0, 10);

/** From 1 in January to -1 in July. */
export const winter = (dayIndex: number): number => Math.cos(((dayIndex - 15) / 365.25) * 2 * Math.PI);

export const csv = (header: string[], rows: Row[], delimiter = ","): string =>
  `${Papa.unparse([header, ...rows], { delimiter })}\r\n`;
