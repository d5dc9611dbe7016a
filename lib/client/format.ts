import { useFormatter, useTranslations } from "next-intl";
import { useMemo } from "react";
import type { BoundingBox } from "@/lib/model/dataset/dataset";
import type { Translate } from "./translate";

type Formatter = ReturnType<typeof useFormatter>;
type Time = string | Date;

/** Values as the reader's language writes them. */
export interface Format {
  number(value: number): string;
  /** For a chart's axis. */
  compact(value: number): string;
  /** A sum or a mean, with as many digits as are worth reading. */
  measure(value: number | null): string;
  /** Takes a share between 0 and 1. */
  percent(share: number): string;
  bytes(bytes: number): string;
  duration(milliseconds: number): string;
  date(time: Time): string;
  dayOfYear(time: Time): string;
  time(time: Time): string;
  dateTime(time: Time): string;
  /** "5 min ago", "in 3 h", and the date itself beyond six weeks. */
  relative(time: Time, now: number): string;
  /** A dataset's date, no more exactly than its source gave it: "2024", "March 2024" or "1 Mar 2024". */
  period(date: string): string;
  range(start: string | undefined, end: string | undefined): string | undefined;
  /** "21°S to 12°S, 177°E to 178.12°W". */
  box(box: BoundingBox): string;
  /** "a, b, c". */
  list: Formatter["list"];
  /** "a, b and c". */
  allOf: Formatter["list"];
}

const BYTE_UNITS = ["byte", "kilobyte", "megabyte", "gigabyte", "terabyte"] as const;
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

export function useFormat(): Format {
  const t = useTranslations();
  const intl = useFormatter();
  return useMemo(() => createFormat(t, intl), [t, intl]);
}

export function createFormat(t: Translate, intl: Formatter): Format {
  const format: Format = {
    number: (value) => intl.number(value, { maximumFractionDigits: 1 }),
    compact: (value) => intl.number(value, { notation: "compact", maximumSignificantDigits: 3 }),
    measure(value) {
      if (value === null) return t("format.noValue");
      return intl.number(
        value,
        Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 },
      );
    },
    percent: (share) => intl.number(share, { style: "percent" }),

    bytes(bytes) {
      const step = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), BYTE_UNITS.length - 1);
      return t(`format.bytes.${BYTE_UNITS[step] ?? "byte"}`, { size: format.number(bytes / 1000 ** step) });
    },

    duration(milliseconds) {
      if (milliseconds < 1000)
        return t("format.duration.milliseconds", { milliseconds: format.number(Math.round(milliseconds)) });
      if (milliseconds < MINUTE)
        return t("format.duration.seconds", { seconds: format.number(Math.floor(milliseconds / 100) / 10) });
      const minutes = Math.floor(milliseconds / MINUTE);
      return milliseconds < HOUR
        ? t("format.duration.minutes", { minutes, seconds: Math.floor((milliseconds % MINUTE) / 1000) })
        : t("format.duration.hours", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
    },

    date: (time) => intl.dateTime(new Date(time), { dateStyle: "medium" }),
    dayOfYear: (time) => intl.dateTime(new Date(time), { day: "numeric", month: "short" }),
    time: (time) => intl.dateTime(new Date(time), { timeStyle: "medium" }),
    dateTime: (time) => t("format.dateTime", { date: format.date(time), time: format.time(time) }),

    relative(time, now) {
      const ahead = new Date(time).getTime() - now;
      const gap = Math.abs(ahead);
      if (gap < MINUTE) return ahead > 5000 ? t("format.relative.soon") : t("format.relative.now");
      if (gap > 42 * DAY) return format.date(time);

      const counts = {
        minutes: Math.round(gap / MINUTE),
        hours: Math.round(gap / HOUR),
        days: Math.round(gap / DAY),
      };
      const unit = counts.minutes < 60 ? "minutes" : counts.hours < 24 ? "hours" : "days";
      const span = t(`format.relative.${unit}`, { count: counts[unit] });
      return t(ahead > 0 ? "format.relative.future" : "format.relative.past", { span });
    },

    period(date) {
      if (date.length === 4) return date;
      return date.length === 7
        ? intl.dateTime(new Date(date), { month: "long", year: "numeric" })
        : format.date(date);
    },

    range(start, end) {
      const [from, to] = [start && format.period(start), end && format.period(end)];
      if (from && to) return between(from, to);
      return from ? t("format.range.from", { from }) : to && t("format.range.until", { to });
    },

    box: ([west, south, east, north]) =>
      t("format.box", {
        latitudes: between(degrees(south, "south", "north"), degrees(north, "south", "north")),
        longitudes: between(degrees(west, "west", "east"), degrees(east, "west", "east")),
      }),

    list: (items) => intl.list(items, { type: "unit", style: "short" }),
    allOf: (items) => intl.list(items),
  };

  function between(from: string, to: string): string {
    return from === to ? from : t("format.range.between", { from, to });
  }

  function degrees(value: number, below: "south" | "west", above: "north" | "east"): string {
    const size = intl.number(Math.abs(value), { maximumFractionDigits: 2 });
    return t(`format.degrees.${value < 0 ? below : above}`, { degrees: size });
  }

  return format;
}
