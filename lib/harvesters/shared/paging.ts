import type { RequestOptions } from "../../http/types";
import { message } from "../../messages/message";
import type { GatherContext, ListingEnd, Page } from "../harvester";
import { type DateWindow, DAY, halves, SECOND } from "./date-windows";
import { worstOf } from "./listing-parts";
import { PagedListing } from "./paged-listing";
import { PageSize } from "./smaller-pages";

// The ways in which sources page. A harvester says how to ask for one page, and these do the rest: resuming,
// smaller pages where one is too heavy, and the judgement of whether the listing is complete.

export type Listing<Raw, Cursor> = AsyncGenerator<Page<Raw, Cursor>, ListingEnd>;

/** What one reply holds. */
export type Listed<Raw> = Pick<Page<Raw>, "entries" | "total" | "sourceTime">;

export interface PageRequest {
  size: number;
  /** To be passed on to `http`. */
  options: RequestOptions;
}

type Resuming<Cursor> = Pick<GatherContext<unknown, Cursor>, "cursor" | "sampleSize">;

export interface CursorPaging<Raw> {
  pageSize: number;
  /** `next` is the cursor for the page after, if there may be one. */
  read(request: PageRequest & { cursor: string | undefined }): Promise<Listed<Raw> & { next?: string }>;
}

/** Pages by a key or a token, which no deletion at the source can shift. */
export async function* byCursor<Raw>(
  { cursor, sampleSize = Infinity }: Resuming<string>,
  { pageSize, read }: CursorPaging<Raw>,
): Listing<Raw, string> {
  const sizes = new PageSize(Math.min(pageSize, sampleSize));
  do {
    const { next, ...page } = await sizes.ask((size, options) => read({ cursor, size, options }));
    cursor = next;
    yield { ...page, cursor };
  } while (cursor !== undefined);
  return { coverage: "complete" };
}

export interface OffsetRequest extends PageRequest {
  /** Counted from 0. */
  offset: number;
  /** The same place as a page's number, counted from 1. */
  page: number;
  /** Only records of these dates are wanted. Both ends are open until the source's `limit` is met. */
  dates: DateWindow;
}

export interface OffsetPaging<Raw> {
  pageSize: number;
  /** The source takes a page's number, so its pages must all be of one size. */
  numbered?: boolean;
  /** How far the source pages into one query. A longer listing is cut up by a date that never changes. */
  limit?: number;
  read(request: OffsetRequest): Promise<Listed<Raw>>;
}

export type Offset = { offset: number; size: number };

/** Pages by position, in a fixed order. A harvester that uses this sets `pagesCanShift`. */
export async function* byOffset<Raw>(
  { cursor, sampleSize }: Resuming<Offset>,
  paging: OffsetPaging<Raw>,
): Listing<Raw, Offset> {
  const { pageSize, limit = Infinity, read } = paging;
  const sizes = new PageSize(cursor?.size ?? Math.min(pageSize, sampleSize ?? Infinity));
  const pages = offsetPages(paging, sizes, {}, cursor?.offset);
  const first = await pages.next();
  if (first.done) return first.value;

  const { total = 0 } = first.value;
  if (total < limit || sampleSize !== undefined) {
    yield first.value;
    return yield* pages;
  }
  return yield* inDateWindows({
    limit,
    // A count that stops just at the limit has been cut there too.
    total: total > limit ? total : undefined,
    count: async (dates) => (await read({ offset: 0, page: 1, size: 1, dates, options: {} })).total,
    list: (dates) => offsetPages(paging, sizes, dates),
  });
}

async function* offsetPages<Raw>(
  { numbered, limit = Infinity, read }: OffsetPaging<Raw>,
  sizes: PageSize,
  dates: DateWindow,
  offset = 0,
): Listing<Raw, Offset> {
  const listing = new PagedListing(offset > 0);
  for (;;) {
    const reached = offset;
    const listed = await sizes.ask(
      (size, options) => {
        // After pages have shrunk, a numbered one may begin a little before where the last one ended.
        if (numbered) offset = reached - (reached % size);
        return read({ offset, page: Math.floor(offset / size) + 1, size, dates, options });
      },
      numbered ? Infinity : limit - offset,
    );
    listing.noteTotal(listed.total);
    const { length } = listed.entries;
    const entries = listed.entries.slice(reached - offset);
    // A server may cap its pages without a word, and then numbers them by its own size.
    const isCapped = offset === 0 && length > 0 && length < (listing.total ?? Infinity);
    if (numbered && isCapped) sizes.value = Math.min(sizes.value, length);
    offset += numbered ? Math.max(length, sizes.value) : length;

    const isLast = length === 0 || offset >= Math.min(listing.total ?? Infinity, limit);
    yield { ...listed, entries, cursor: isLast ? undefined : { offset, size: sizes.value } };
    if (isLast) break;
  }
  if (offset >= limit && listing.total === undefined)
    listing.doubt(message("harvesters.paging.atLimit", { limit }));
  return listing.end(false);
}

export interface DatedPaging<Raw> {
  /** No query may match as many records as this. */
  limit: number;
  /** Of all the windows together, if it is known. */
  total: number | undefined;
  count(dates: DateWindow): Promise<number | undefined>;
  list(dates: DateWindow): Listing<Raw, unknown>;
}

/** Gets past a search window: dates are cut in two until each part fits. Windows may share their borders. */
export async function* inDateWindows<Raw>({
  limit,
  total,
  count,
  list,
}: DatedPaging<Raw>): Listing<Raw, never> {
  const ends: ListingEnd[] = [];
  const unreachable = {
    coverage: "incomplete",
    reason: message("harvesters.paging.pastLimit", { limit }),
  } as const;
  // A source that ignores the dates would be cut up without end.
  if (((await count({ from: Date.now() + 365 * DAY })) ?? limit) >= limit) {
    yield* overlapping(list({}), total);
    return unreachable;
  }

  for (const windows: DateWindow[] = [{}]; windows.length > 0;) {
    const dates = windows.pop() ?? {};
    const matched = await count(dates);
    const isTooMany = matched !== undefined && matched >= limit;
    const parts = isTooMany && (halves(dates, DAY) ?? halves(dates, SECOND));
    if (parts) windows.push(parts[1], parts[0]);
    if (parts || matched === 0) continue;

    const { end, listed, announced } = yield* overlapping(list(dates), total);
    const reason = message("harvesters.paging.partFellShort", { announced, listed });
    ends.push(isTooMany ? unreachable : listed < announced ? { coverage: "incomplete", reason } : end);
  }
  return worstOf(ends);
}

/** Pages that go over records which were listed before. `total` is that of the whole listing, where they are a part. */
export async function* overlapping<Raw>(
  pages: Listing<Raw, unknown>,
  total?: number,
): AsyncGenerator<Page<Raw, never>, { end: ListingEnd; listed: number; announced: number }> {
  const named = new Set<unknown>();
  let announced = 0;
  for (;;) {
    const step = await pages.next();
    if (step.done) return { end: step.value, listed: named.size, announced };
    const { entries, sourceTime } = step.value;
    for (const entry of entries) named.add(entry.remoteId ?? entry);
    announced = step.value.total ?? announced;
    yield { entries, overlaps: true, total, sourceTime };
  }
}

/** How a listing ends that asked only for what changed after `since`, if there was one. `count` gives the source's whole total. */
export async function asChanges(
  end: ListingEnd,
  since: Date | undefined,
  count: () => Promise<number | undefined>,
): Promise<ListingEnd> {
  return since && end.coverage === "complete"
    ? { ...end, coverage: "changes", wholeTotal: await count() }
    : end;
}
