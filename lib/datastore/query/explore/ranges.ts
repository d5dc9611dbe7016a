import type { Column } from "@/lib/model/table/table";
import type { CalendarUnit } from "../query";

/** Even stretches of a column's values. Stretch `n` starts at `n` widths from zero. */
export interface Ranges {
  width: number;
  unit?: CalendarUnit;
  /** `to` is where the next one starts, and is missing where nothing can follow. */
  describe(bin: number): { label: string; from: string; to?: string };
}

const DAY = 24 * 60 * 60 * 1000;
const pad = (value: number, digits = 2): string => String(value).padStart(digits, "0");

/** Chooses about `most` ranges with round edges, for values from `min` to `max`. */
export function chooseRanges({ type }: Column, min: string, max: string, most: number): Ranges | undefined {
  if (type === "time") return HOURS;
  if (type === "date" || type === "datetime") return calendarRanges(min.slice(0, 10), max.slice(0, 10), most);
  if (type === "string" || type === "boolean") return undefined;

  const [low, high] = [Number(min), Number(max)];
  const width = Math.max(roundWidth(high / most - low / most), type === "number" ? 0 : 1);
  // Values too close for their size, such as long serial numbers, leave no room for round edges.
  if (!(Math.max(-low, high) / width < 1e12)) return undefined;
  const edge = (bin: number): number => Number((bin * width).toPrecision(15));
  const show = (value: number): string =>
    value.toLocaleString("en", { maximumSignificantDigits: 15, useGrouping: type !== "year" });
  return {
    width,
    describe(bin) {
      const [from, to] = [edge(bin), edge(bin + 1)];
      const last = type === "number" ? `under ${show(to)}` : show(to - 1);
      const label = last === show(from) ? last : `${show(from)} to ${last}`;
      return { label, from: String(from), to: String(to) };
    },
  };
}

/** The least of 1, 2, 5, 10, 20 and so on that is no less than `rough`. */
function roundWidth(rough: number): number {
  const exponent = Math.floor(Math.log10(rough));
  return [1, 2, 5, 10].map((step) => Number(`${step}e${exponent}`)).find((width) => width >= rough) ?? 0;
}

const HOURS: Ranges = {
  width: 1,
  unit: "hour",
  describe: (hour) => ({
    label: `${pad(hour)}:00`,
    from: `${pad(hour)}:00`,
    to: hour < 23 ? `${pad(hour + 1)}:00` : undefined,
  }),
};

function calendarRanges(first: string, last: string, most: number): Ranges {
  const days = (Date.parse(last) - Date.parse(first)) / DAY;
  const ranges = (
    unit: CalendarUnit,
    width: number,
    start: (ordinal: number) => string,
    length: number,
  ): Ranges => ({
    unit,
    width,
    describe(bin) {
      const [from = "", end = "", to = ""] = [0, width - 1, width].map((step) => start(bin * width + step));
      const label =
        width === 1 ? from.slice(0, length) : `${from.slice(0, length)} to ${end.slice(0, length)}`;
      return { label, from, to: /^\d{4}-/.test(to) ? to : undefined };
    },
  });

  if (days <= 2 * most) return ranges("day", 1, (day) => new Date(day * DAY).toISOString().slice(0, 10), 10);
  if (days <= 2 * most * 30) {
    return ranges("month", 1, (month) => `${pad(Math.floor(month / 12), 4)}-${pad((month % 12) + 1)}-01`, 7);
  }
  const years = Math.max(1, roundWidth(days / 365 / most));
  return ranges("year", years, (year) => `${pad(Math.max(year, 1), 4)}-01-01`, 4);
}
