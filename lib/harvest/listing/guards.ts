import { config } from "@/lib/config";
import type { ListingEnd, Page } from "@/lib/harvesters/harvester";
import { SourceError } from "@/lib/model/errors";
import { digestOf, type Tally } from "./ledger";

const MAX_BARREN_PAGES = 500;
const MAX_PAGES = 200_000;
/** Totals drift, but a listing this far past twice its own has lost its way. */
const OVERRUN_ALLOWANCE = 10_000;

/** Returns a check that throws once the pages go round in circles or will not end. */
export function pagingGuard(): (page: Page<unknown>, tally: Tally, total: number | undefined) => void {
  const { HARVEST_MAX_RECORDS } = config();
  const fingerprints = new Set<string>();
  let pages = 0;
  let barren = 0;
  let identifiedBefore = -1;

  return (page, { identified, anonymous }, total) => {
    const identifiers = page.entries.flatMap((entry) => entry.remoteId ?? []);
    const fingerprint = digestOf(identifiers.join("\n"));
    if (identifiers.length > 0 && fingerprints.has(fingerprint)) {
      throw new SourceError(
        "repeated-page",
        "The source sent the same page twice, so its listing cannot be trusted.",
      );
    }
    fingerprints.add(fingerprint);

    barren = identified > identifiedBefore ? 0 : barren + 1;
    identifiedBefore = identified;
    const listed = identified + anonymous + page.entries.length;
    const endless = (why: string): SourceError =>
      new SourceError("endless-listing", `The listing does not end: ${why}.`, { remedy: "source" });

    if (barren >= MAX_BARREN_PAGES) throw endless(`${MAX_BARREN_PAGES} pages in a row held nothing new`);
    if (++pages > MAX_PAGES) throw endless(`it has run past the limit of ${MAX_PAGES} pages`);
    if (listed > HARVEST_MAX_RECORDS)
      throw endless(`it has run past the limit of ${HARVEST_MAX_RECORDS} records`);
    if (total && identified > 2 * total + OVERRUN_ALLOWANCE) {
      throw endless(`it announced ${total} records and has sent ${identified}`);
    }
  };
}

/** A harvester's word that it listed everything holds only if the source's own count agrees. */
export function judge(
  end: ListingEnd | undefined,
  { identified, anonymous }: Tally,
  total: number | undefined,
): ListingEnd {
  if (!end)
    return { coverage: "unproven", reason: "The harvester did not say that its listing was complete." };

  const listed = identified + anonymous;
  const claimsAll = end.coverage === "complete" || end.coverage === "changes";
  if (claimsAll && total !== undefined && listed < total) {
    return {
      coverage: "incomplete",
      reason: `The source announced ${total} records but listed only ${listed}.`,
    };
  }
  return end;
}
