import { message } from "@/lib/messages/message";
import type { XmlElement } from "@/lib/xml/element";
import type { Entry, GatherContext, ListingEnd, Page } from "../harvester";
import { SEARCH_WINDOW } from "../shared/date-windows";
import type { PageSize } from "../shared/smaller-pages";
import { PagedListing } from "../shared/paged-listing";
import { isAboutTheRequest } from "../shared/xml/request";
import { brokenEntry, entryOf, unsentEntries } from "./entries";
import { lacksThisForm, negotiate } from "./negotiate";
import type { CswOptions } from "./options";
import { getRecords, inBrief, PROBING, type Query, type Results } from "./requests";

export type Cursor = { position: number; query: Query };
type Context = GatherContext<CswOptions, Cursor>;

export interface Paging {
  end: ListingEnd;
  /** As the catalog has agreed to it. */
  query: Query;
  /** Set, with what the catalog counts, if its pages stop short of its records. */
  cut?: { total: number | undefined };
}

/** More than this is the server failing, not its records. */
const MAX_BROKEN_IN_A_ROW = 5;

/** Pages through what one query matches. Unless it is `agreed`, the query gives way where the catalog refuses it. */
export async function* readPages(
  context: Context,
  start: Cursor,
  { agreed, pageSize }: { agreed: boolean; pageSize: PageSize },
): AsyncGenerator<Page<XmlElement, Cursor>, Paging> {
  let { position, query } = start;
  const listing = new PagedListing(position > 1);
  let most = Infinity;
  /** Pages stay small up to here, since a record before it broke a larger one. */
  let suspectUntil = 0;
  /** Held back until a later request shows that the server still works. */
  let broken: Entry<XmlElement>[] = [];
  let failures = 0;
  let mayLeaveOut = true;

  while (position <= (listing.total ?? Infinity) || position === 1) {
    let results: Results;
    const probing = position < suspectUntil ? PROBING : {};
    try {
      results = await pageSize.ask(
        (maxRecords, options) =>
          getRecords(context, query, { startPosition: position, maxRecords }, { ...options, ...probing }),
        most,
      );
    } catch (error) {
      if (!isAboutTheRequest(error) || failures === MAX_BROKEN_IN_A_ROW) throw error;
      const size = Math.min(pageSize.value, most);
      if (size === 1 && position > SEARCH_WINDOW && !(await reaches(context, query, position))) break;
      suspectUntil = position + Math.max(size, 2);
      if (!agreed) [query, agreed] = [await negotiate(context), true];
      else if (size > 1) most = Math.ceil(size / 2);
      else {
        if (!lacksThisForm(error)) failures++;
        broken.push(await brokenEntry(context, query, position++, error));
      }
      continue;
    }

    const { records, matched, time } = results;
    const asked = Math.min(pageSize.value, most);
    const entries = records.map(entryOf);
    const length = countedLength(results, position, asked);
    if (length > records.length && (mayLeaveOut || length === results.returned)) {
      entries.push(...(await unsentEntries(context, query, { position, length, sent: records })));
      // Otherwise it only caps its pages, and need not be asked about each.
      mayLeaveOut = entries.length > records.length;
    }

    const next = nextPosition(results, entries.length, position, asked);
    // Some servers that cannot count say 0.
    listing.noteTotal(matched === 0 && records.length ? undefined : matched);
    const cursor = next ? { position: next, query } : undefined;
    yield { entries: [...broken, ...entries], total: listing.total, sourceTime: time, cursor };
    [agreed, broken, failures] = [true, [], 0];

    if (!next && position === 1 && matched === asked && (await countsOnlyThePage(context, query, asked)))
      return { query, end: { coverage: "incomplete", reason: message("harvesters.csw.countsOnlyThePage") } };
    position = next ?? Infinity;
    if (!next) break;
    if (position >= suspectUntil) most = Infinity;
  }
  if (broken.length) yield { entries: broken, total: listing.total };

  // GeoNetwork up to 4.2.0 counts no further than it pages.
  const { total } = listing;
  const cut =
    total === SEARCH_WINDOW ? { total: undefined } : position <= (total ?? 0) ? { total } : undefined;
  return { end: listing.end(query.changed !== undefined), query, cut };
}

/** Whether a position lies inside the catalog's search window, so that what fails there is the record. */
async function reaches(context: Context, query: Query, startPosition: number): Promise<boolean> {
  try {
    await getRecords(context, inBrief(query), { startPosition, maxRecords: 1 }, PROBING);
    return true;
  } catch (error) {
    if (isAboutTheRequest(error)) return false;
    throw error;
  }
}

/** GeoNetwork 4.4.3 gives the size of the page as its total, and has no second page. */
async function countsOnlyThePage(context: Context, query: Query, size: number): Promise<boolean> {
  const longer = await getRecords(
    context,
    inBrief(query),
    { startPosition: 1, maxRecords: size + 1 },
    PROBING,
  ).catch(() => undefined);
  return longer?.matched === size + 1;
}

/** How many positions the catalog says that a page covers. */
function countedLength(
  { returned = 0, next, matched = 0 }: Results,
  position: number,
  asked: number,
): number {
  const stepped = next === undefined ? 0 : (next > position ? next : matched + 1) - position;
  return Math.min(Math.max(returned, stepped), asked);
}

/** Nothing at the end of the listing. */
function nextPosition(
  { next }: Results,
  received: number,
  position: number,
  asked: number,
): number | undefined {
  if (next === 0) return undefined;
  // A server that caps its pages may still count on by the size that was asked for.
  const overshoots = received > 0 && next === position + asked;
  if (next !== undefined && next > position && !overshoots) return next;
  return received ? position + received : undefined;
}
