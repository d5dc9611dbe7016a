import { message } from "@/lib/messages/message";
import { escapePattern, literal, type ValueFormat } from "./value-format";

const YEAR = "(?:[1-9]\\d{3}|0[1-9]\\d\\d|00[1-9]\\d|000[1-9])";
const HOUR = "(?:[01]?\\d|2[0-3])";
const SIXTY = "[0-5]\\d";
const ZONE = "(?:Z|[+-]\\d\\d(?::?\\d\\d)?)";

/** The strptime directives that are understood. */
const DIRECTIVES: Record<string, string> = {
  Y: YEAR,
  y: "\\d\\d",
  m: "(?:0?[1-9]|1[0-2])",
  d: "(?:0?[1-9]|[12]\\d|3[01])",
  j: "\\d{1,3}",
  b: "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)",
  B: "(?:january|february|march|april|may|june|july|august|september|october|november|december)",
  a: "(?:mon|tue|wed|thu|fri|sat|sun)",
  A: "(?:mon|tues|wednes|thurs|fri|satur|sun)day",
  H: HOUR,
  I: "(?:0?[1-9]|1[0-2])",
  M: SIXTY,
  S: SIXTY,
  f: "\\d{1,6}",
  p: "[ap]m",
  z: ZONE,
  "%": "%",
};

const STORED = { date: "DATE", time: "TIME", datetime: "TIMESTAMP" } as const;
export type Temporal = keyof typeof STORED;

export function isKnownFormat(format: string): boolean {
  const directives = [...format.matchAll(/%-?(.?)/g)];
  return directives.length > 0 && directives.every(([, letter = ""]) => Object.hasOwn(DIRECTIVES, letter));
}

/** Values in any of some strptime formats. */
export function formatted(type: Temporal, formats: string[], more?: Partial<ValueFormat>): ValueFormat {
  const patternOf = (format: string): string =>
    format.replace(
      /%-?(.)|[^%]+/g,
      (text, letter?: string) => DIRECTIVES[letter ?? ""] ?? escapePattern(text),
    );
  const utc = formats.some((format) => format.includes("%z"));
  // strptime takes an offset, but not the letter that stands for none.
  const text = (cell: string): string => (utc ? `regexp_replace(${cell}, 'Z *$', '+00')` : cell);
  return {
    type,
    pattern: formats.map(patternOf).join("|"),
    value: (cell) =>
      `try_strptime(${text(cell)}, [${formats.map(literal).join(", ")}])::TIMESTAMP::${STORED[type]}`,
    utc: utc || undefined,
    ...more,
  };
}

const ISO_DAY = `${YEAR}-\\d\\d-\\d\\d`;
// Digits below a microsecond would be lost, unless they are zeros.
const SECONDS = `:${SIXTY}(?:\\.\\d{1,6}0*)?`;
const ISO_TIME = `[T ]${HOUR}:${SIXTY}(?:${SECONDS})?`;

function cast(type: Temporal, pattern: string): ValueFormat {
  return { type, pattern, value: (cell) => `TRY_CAST(${cell} AS ${STORED[type]})` };
}

const CLOCKS = ["%H:%M:%S", "%H:%M", "%I:%M:%S %p", "%I:%M %p", "%H:%M:%S.%f"];

/** Days alone, then days of which some have a time. */
function days(formats: string[], convention?: ValueFormat["convention"]): ValueFormat[] {
  const order = convention === "day first" ? "dayFirst" : "monthFirst";
  const more = { convention, note: convention && message(`datastore.note.${order}`) };
  const timed = formats.flatMap((format) => [...CLOCKS.map((clock) => `${format} ${clock}`), format]);
  return [formatted("date", formats, more), formatted("datetime", timed, more)];
}

/** Years of two digits are left out: they do not say which century they are in. */
export const DATE_SPELLINGS: ValueFormat[] = [
  cast("date", ISO_DAY),
  cast("datetime", `${ISO_DAY}(?:${ISO_TIME})?`),
  {
    type: "datetime",
    pattern: `${ISO_DAY}${ISO_TIME}${ZONE}`,
    value: (cell) => `TRY_CAST(${cell} AS TIMESTAMPTZ)::TIMESTAMP`,
    utc: true,
    note: message("datastore.note.utc"),
  },
  // GDAL's, and so that of ArcGIS Hub's downloads.
  formatted("datetime", ["%Y/%m/%d %H:%M:%S%z", "%Y/%m/%d %H:%M:%S.%f%z"], {
    note: message("datastore.note.utc"),
  }),
  cast("time", `(?:[01]\\d|2[0-3]):${SIXTY}|${HOUR}:${SIXTY}${SECONDS}`),
  formatted("time", ["%I:%M:%S %p", "%I:%M %p"]),
  ...["/", ".", "-"].flatMap((mark) => [
    ...days([`%Y${mark}%m${mark}%d`]),
    ...days([`%d${mark}%m${mark}%Y`], "day first"),
    ...days([`%m${mark}%d${mark}%Y`], "month first"),
  ]),
  ...days(["%d %B %Y", "%d %b %Y", "%d-%b-%Y"]),
  ...days(["%B %d, %Y", "%b %d, %Y"]),
];
