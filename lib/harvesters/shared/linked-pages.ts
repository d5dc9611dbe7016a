import { createHash } from "node:crypto";
import { CursorExpired, type Entry, type ListingEnd, type Page } from "../harvester";
import { hasCode, type JsonDocument, type ReadDocument } from "./json-document";
import { cycleGuard, resolveUrl } from "./urls";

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

const OFFSET_PARAMETER = /[?&](?:\$|%24)?(?:offset|skip|page|start\w*)=/i;
const shifted = (why: string): ListingEnd => ({
  coverage: "unproven",
  reason: `${why}, so a record may have slipped between two pages.`,
});

/** Follows next links to the end, and says whether the pages are proven to have held every record. */
export async function* followPages<Raw>(
  listing: LinkedListing<Raw>,
): AsyncGenerator<Page<Raw, string>, ListingEnd> {
  const { read, start } = listing;
  const first = typeof start === "string" ? await resume(read, start) : start;
  const totals = new Set<number>();
  const seen = createHash("sha1");
  let byOffset = false;

  for await (const { entries, total, next } of pagesFrom(first, listing)) {
    if (total !== undefined) totals.add(total);
    byOffset ||= OFFSET_PARAMETER.test(next ?? "");
    seen.update(identifiersOf(entries));
    yield { entries, total, cursor: next };
  }

  if (typeof start === "string") return shifted("The listing was resumed");
  if (totals.size > 1) return shifted("The source's total changed while it was read");
  if (totals.size === 0 && byOffset) {
    // A deletion shifts every later offset. With no total to betray that, only a second reading can.
    const again = createHash("sha1");
    for await (const { entries } of pagesFrom(await read(first.url), listing)) {
      again.update(identifiersOf(entries));
    }
    if (again.digest("hex") !== seen.digest("hex")) return shifted("The source changed while it was read");
  }
  return { coverage: "complete" };
}

/** For a listing that is one part of a source: its totals and cursors say nothing of the whole. */
export async function* asPart<Raw>(
  pages: AsyncGenerator<Page<Raw, string>, ListingEnd>,
): AsyncGenerator<Page<Raw, string>, ListingEnd> {
  let listed = 0;
  let announced = 0;
  for (let step = await pages.next(); ; step = await pages.next()) {
    if (step.done) {
      if (step.value.coverage !== "complete" || listed >= announced) return step.value;
      const reason = `One part of the source announced ${announced} records but listed only ${listed}.`;
      return { coverage: "incomplete", reason };
    }
    listed += step.value.entries.length;
    announced = step.value.total ?? announced;
    yield { entries: step.value.entries };
  }
}

/** A source is only as complete as its worst part. */
export function worstOf(ends: ListingEnd[]): ListingEnd {
  const ending = (coverage: string): ListingEnd | undefined => ends.find((end) => end.coverage === coverage);
  return ending("incomplete") ?? ending("unproven") ?? { coverage: "complete" };
}

async function* pagesFrom<Raw>(
  first: JsonDocument,
  { read, parse }: LinkedListing<Raw>,
): AsyncGenerator<LinkedPage<Raw>> {
  const visit = cycleGuard();
  let listed = 0;
  for (let document = first; ;) {
    const page = parse(document);
    listed += page.entries.length;
    // Some servers offer a next link for ever, also past their own total.
    const exhausted = page.entries.length === 0 && listed >= (page.total ?? Infinity);
    const next = exhausted ? undefined : nextUrl(page.next, document.url);
    yield { ...page, next };
    if (!next) return;
    visit(next);
    document = await read(next);
  }
}

/** A server behind a TLS proxy often writes its own links as plain http. */
function nextUrl(link: string | undefined, base: string): string | undefined {
  const { origin, host } = new URL(base);
  const url = resolveUrl(link, base);
  return url?.startsWith(`http://${host}/`) ? origin + url.slice(`http://${host}`.length) : url;
}

function resume(read: ReadDocument, cursor: string): Promise<JsonDocument> {
  return read(cursor).catch((error: unknown) => {
    throw hasCode(error, "rejected", "not-found") ? new CursorExpired() : error;
  });
}

function identifiersOf(entries: Entry<unknown>[]): string {
  return entries.map((entry) => `${entry.remoteId}\n`).join("");
}
