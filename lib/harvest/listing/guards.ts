import { config } from "@/lib/config";
import type { Entry, ListingEnd, Page } from "@/lib/harvesters/harvester";
import { SEARCH_WINDOW } from "@/lib/harvesters/shared/date-windows";
import { message, type Message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { digestOf, type PassCounts } from "./seen-records";

const MAX_BARREN_PAGES = 500;
const MAX_PAGES = 200_000;
/** Totals drift, but a listing this far past twice its own has lost its way. */
const OVERRUN_ALLOWANCE = 10_000;

/** Returns a check that throws once the pages go round in circles or will not end. */
export function pagingGuard(): (page: Page<unknown>, tally: PassCounts, total: number | undefined) => void {
  const { HARVEST_MAX_RECORDS } = config();
  const fingerprints = new Set<string>();
  let pages = 0;
  let barren = 0;
  let identifiedBefore = -1;

  return (page, { identified, anonymous }, total) => {
    const identifiers = page.entries.flatMap((entry) => entry.otherId ?? entry.remoteId ?? []);
    const fingerprint = digestOf(identifiers.join("\n"));
    if (identifiers.length > 0 && !page.overlaps && fingerprints.has(fingerprint)) {
      throw new SourceError("repeated-page", message("harvest.listing.repeatedPage"));
    }
    fingerprints.add(fingerprint);

    barren = identified > identifiedBefore || page.overlaps ? 0 : barren + 1;
    identifiedBefore = identified;
    const listed = identified + anonymous + page.entries.length;
    const endless = (words: Message): SourceError =>
      new SourceError("endless-listing", words, { remedy: "source" });

    if (barren >= MAX_BARREN_PAGES)
      throw endless(message("harvest.listing.barren", { pages: MAX_BARREN_PAGES }));
    if (++pages > MAX_PAGES) throw endless(message("harvest.listing.tooManyPages", { limit: MAX_PAGES }));
    if (listed > HARVEST_MAX_RECORDS)
      throw endless(message("harvest.listing.tooManyRecords", { limit: HARVEST_MAX_RECORDS }));
    if (total && identified > 2 * total + OVERRUN_ALLOWANCE) {
      throw endless(message("harvest.listing.overrun", { total, sent: identified }));
    }
  };
}

/** A harvester's word that it listed everything holds only if the source's own count agrees. */
export function judge(end: ListingEnd | undefined, listed: number, total: number | undefined): ListingEnd {
  if (!end) return { coverage: "unproven", reason: message("harvest.listing.noEnd") };

  const claimsAll = end.coverage === "complete" || end.coverage === "changes";
  if (claimsAll && total !== undefined && listed < total)
    return { coverage: "incomplete", reason: message("harvest.listing.fellShort", { total, listed }) };
  return end;
}

/**
 * Whether a listing that lacks some datasets may have been cut off in silence. Limits are round numbers, and a
 * listing that is held at one does not shrink as records leave it. A search index cuts its own count as well.
 */
export function looksCapped(
  { listed, identified, total }: { listed: number; identified: number; total?: number },
  lastTime = 0,
): boolean {
  const isLimit = (count: number): boolean =>
    total === undefined ? count > 0 && count % 1000 === 0 : count === SEARCH_WINDOW;
  return (isLimit(listed) || isLimit(identified)) && listed >= lastTime;
}

/** No shift of pages puts one record twice on the same page, so the source has two, and counts both. */
export function repeatsWithin(entries: Entry<unknown>[]): number {
  const identifiers = entries.flatMap((entry) => entry.remoteId ?? []);
  return identifiers.length - new Set(identifiers).size;
}
