const CALENDAR = /^(\d{4})(?:[-/.](\d{1,2})(?:[-/.](\d{1,2}))?)?(?:Z|[+-]\d\d:\d\d)?$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)?$/;
const INSTANT =
  /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d)?(?:[.,](\d+))? ?(?:Z|UTC|GMT|([+-]\d\d)(?::?(\d\d))?)?$/i;
/** Most times are in UTC already, and a trip through `Date` would be most of a mapping's cost. */
const USUAL_INSTANT =
  /^[12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{3,})?Z?$/;
const IN_EVERY_MONTH = /-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/;
const HTTP_DATE = /^\w{3}, \d{1,2} \w{3} \d{4} \d\d:\d\d:\d\d (?:GMT|UTC|[+-]\d{4})$/;

/**
 * Reads a date at the precision it was given in: "2024", "2024-03", "2024-03-01" or an instant in UTC.
 * A time with no zone is UTC. Anything else, ambiguous spellings such as 01/02/2024 included, is no date.
 */
export function normaliseDate(value: string | null | undefined): string | undefined {
  if (!value) return undefined;
  if (USUAL_INSTANT.test(value)) {
    const hasMilliseconds = value.length > 22 && !value.startsWith("000", 20);
    return `${value.slice(0, hasMilliseconds ? 23 : 19)}Z`;
  }
  const text = value.trim();

  const instant = INSTANT.exec(text);
  if (instant) {
    const [, day = "", minutes, seconds = ":00", fraction = "", zoneHours, zoneMinutes = "00"] = instant;
    if (!isRealDay(day)) return undefined;
    const time = `${minutes}${seconds}.${fraction.padEnd(3, "0").slice(0, 3)}`;
    return toInstant(`${day}T${time}${zoneHours ? `${zoneHours}:${zoneMinutes}` : "Z"}`);
  }

  const calendar = CALENDAR.exec(text) ?? COMPACT.exec(text);
  if (calendar) {
    const parts = calendar.slice(1).flatMap((part) => (part ? [part.padStart(2, "0")] : []));
    const [year, month = "01", day = "01"] = parts;
    return isRealDay(`${year}-${month}-${day}`) ? parts.join("-") : undefined;
  }

  return HTTP_DATE.test(text) ? toInstant(text) : undefined;
}

function toInstant(text: string): string | undefined {
  const date = new Date(text);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString().replace(".000Z", "Z");
}

// `Date` rolls 30 February over into March instead of refusing it.
function isRealDay(day: string): boolean {
  if (day.startsWith("0000")) return false;
  return IN_EVERY_MONTH.test(day) || new Date(day).getUTCDate() === Number(day.slice(8));
}

/** The first moment after a normalised year, month, day or instant, in epoch milliseconds. */
export function endOfPeriod(period: string): number {
  const end = new Date(period);
  if (period.length === 4) return end.setUTCFullYear(end.getUTCFullYear() + 1);
  if (period.length === 7) return end.setUTCMonth(end.getUTCMonth() + 1);
  return period.length === 10 ? end.setUTCDate(end.getUTCDate() + 1) : end.getTime() + 1;
}
