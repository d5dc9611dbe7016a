import { message } from "@/lib/messages/message";
import { normaliseDate } from "@/lib/model/text/dates";
import { unsupported } from "./solr-query";

const UNITS: Record<string, number> = { SECOND: 1000, MINUTE: 60_000, HOUR: 3_600_000, DAY: 86_400_000 };

/** An instant, or Solr's arithmetic such as NOW-7DAYS/DAY, in epoch milliseconds. */
export function solrTime(text: string): number {
  const fixed = normaliseDate(text);
  if (fixed) return Date.parse(fixed);
  if (
    !/^NOW(?:[+-]\d{1,6}(?:SECOND|MINUTE|HOUR|DAY|MONTH|YEAR)S?|\/(?:SECOND|MINUTE|HOUR|DAY))*$/.test(text)
  ) {
    throw unsupported(message("feeds.ckan.badTime", { text }));
  }

  const time = new Date();
  for (const [, amount, unit = ""] of text.matchAll(/(?:([+-]\d+)|\/)(SECOND|MINUTE|HOUR|DAY|MONTH|YEAR)/g)) {
    const length = UNITS[unit];
    if (!length) time.setUTCMonth(time.getUTCMonth() + Number(amount) * (unit === "YEAR" ? 12 : 1));
    else time.setTime(time.getTime() + (amount ? Number(amount) * length : -(time.getTime() % length)));
  }
  return time.getTime();
}
