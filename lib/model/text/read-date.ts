import { normaliseDate } from "./dates";

const LONGEST = 60;
const MONTH_LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pt"];

const CLOCK =
  /[,\sT]\s*(?:at )?(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)?\s*([ap]m)?\s*(?:UTC|GMT)?(Z|[+-]\d\d(?::?\d\d)?)?$/i;
const COMPACT_INSTANT = /^(\d{4})(\d\d)(\d\d)T?(\d\d)(\d\d)(\d\d)(Z|[+-]\d{4})?$/;
const YEAR_LAST = /^(?:(\d\d?)([-/.]) ?)?(\d\d?)[-/.] ?(\d{4})$/;
const DAY_FIRST = /^(?:(\d\d?)(?:st|nd|rd|th|er|\.)?[ -](?:of |de )?)?(\p{L}{3,})\.?,?[ -](?:de )?(\d{4})$/u;
const MONTH_FIRST = /^(\p{L}{3,})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/u;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;

/**
 * `normaliseDate` for what sources write, which also takes names of months and days with the year last.
 * One that could be two days, such as 3/4/2014, or lies in an unknown century, is still no date.
 */
export function readDate(value: string | null | undefined): string | undefined {
  return normaliseDate(value) ?? (value && value.length <= LONGEST ? respelt(value.trim()) : undefined);
}

function respelt(text: string): string | undefined {
  if (COMPACT_INSTANT.test(text)) return normaliseDate(text.replace(COMPACT_INSTANT, "$1-$2-$3T$4:$5:$6$7"));

  const clock = CLOCK.exec(text);
  const written = text.slice(0, clock?.index).replace(WEEKDAY, "").replace(/\s+/g, " ").trim();
  const day = normaliseDate(written) ?? normaliseDate(yearFirst(written));
  if (!clock || day?.length !== 10) return day;

  const [, hour, minutes, seconds = "", half, zone = ""] = clock;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return normaliseDate(`${day}T${String(hours).padStart(2, "0")}:${minutes}${seconds}${zone}`);
}

function yearFirst(text: string): string | undefined {
  const [, first, mark, second = "", year] = YEAR_LAST.exec(text) ?? [];
  if (year) {
    if (!first) return `${year}-${second}`;
    // Those who write dots put the day first, unless that cannot be.
    if (Number(second) > 12 || Number(first) === Number(second)) return `${year}-${first}-${second}`;
    return Number(first) > 12 || mark === "." ? `${year}-${second}-${first}` : undefined;
  }

  const [, day, name = "", itsYear] = DAY_FIRST.exec(text.replace(MONTH_FIRST, "$2 $1 $3")) ?? [];
  const month = monthNamed(name);
  return month === undefined ? undefined : [itsYear, month, day].filter(Boolean).join("-");
}

let months: Map<string, number> | undefined;

function monthNamed(name: string): number | undefined {
  months ??= new Map(
    MONTH_LANGUAGES.flatMap((language) =>
      (["long", "short"] as const).flatMap((month) => {
        const { format } = new Intl.DateTimeFormat(language, { month, timeZone: "UTC" });
        return Array.from({ length: 12 }, (_, index): [string, number] => [
          format(Date.UTC(2000, index)).toLowerCase().replace(".", ""),
          index + 1,
        ]);
      }),
    ),
  );
  return months.get(name.toLowerCase());
}
