import { message } from "../../messages/message";
import { CursorExpired, type Entry, type ListingEnd, type Page } from "../harvester";
import { hasCode } from "./failures";
import type { JsonDocument, ReadDocument } from "./json-document";
import { cycleGuard, nextPageUrl } from "./urls";

/** What a protocol finds in one reply. */
export interface LinkedPage<Raw> {
  entries: Entry<Raw>[];
  total?: number;
  next?: string;
}

export interface LinkedListing<Raw> {
  read: ReadDocument;
  /** The first page, or the cursor of an interrupted listing. */
  start: JsonDocument | string;
  parse(document: JsonDocument): LinkedPage<Raw>;
}

/** Follows next links to the end. Pages may be offsets, so a harvester that uses this sets `pagesCanShift`. */
export async function* followPages<Raw>({
  read,
  start,
  parse,
}: LinkedListing<Raw>): AsyncGenerator<Page<Raw, string>, ListingEnd> {
  const visit = cycleGuard();
  let total: number | undefined;
  let hasMoved = false;
  let listed = 0;
  let document = typeof start === "string" ? await resume(read, start) : start;
  for (;;) {
    const { entries, total: stated, next: link } = parse(document);
    // FROST before 2.2 counts what is left, and pygeoapi on Elasticsearch, past 10,000, what it has sent.
    const meansTheSame =
      total !== undefined && [total - listed, link && listed + entries.length].includes(stated);
    if (stated !== undefined && stated !== total && !meansTheSame)
      [hasMoved, total] = [total !== undefined, stated];
    listed += entries.length;
    // Some servers offer a next link for ever, also past their own total.
    const exhausted = entries.length === 0 && listed >= (total ?? Infinity);
    const next = exhausted ? undefined : nextPageUrl(link, document.url);
    yield { entries, total, cursor: next };
    if (!next) break;
    visit(next);
    document = await read(next);
  }

  if (typeof start === "string")
    return { coverage: "unproven", reason: message("harvesters.paging.resumed") };
  if (hasMoved) return { coverage: "unproven", reason: message("harvesters.paging.totalChanged") };
  return { coverage: "complete" };
}

function resume(read: ReadDocument, cursor: string): Promise<JsonDocument> {
  return read(cursor).catch((error: unknown) => {
    throw hasCode(error, "rejected", "not-found") ? new CursorExpired() : error;
  });
}
