import { message, type Message } from "../../messages/message";
import { normaliseDate } from "../../model/text/dates";
import type { GatherContext, ListingEnd, Page } from "../harvester";
import type { Package } from "./action-api";
import { idOf, toEntry } from "./entries";
import type { CkanOptions } from "./options";
import {
  type Features,
  isRefusal,
  negotiate,
  packageSearch,
  type Search,
  type SearchPage,
} from "./package-search";

export type Cursor = Features & {
  /** False once the portal has shown that it cannot page by id. */
  byId: boolean;
  listed: number;
  lastId?: string;
  /** What the first page announced. */
  announced?: number;
};

export type Pages<Result> = AsyncGenerator<Page<Package, Cursor>, Result>;

interface Ways {
  idsOnly?: boolean;
  /** Another way to the packages that were counted and not sent. It gives no end if it does not find them. */
  listRest?(announced: number | undefined): Pages<ListingEnd | undefined>;
}

/** Lists packages by id, which no deletion at the source can disturb, and by offset where that fails. */
export async function* listBySearch(
  context: GatherContext<CkanOptions, Cursor>,
  { idsOnly = false, listRest }: Ways = {},
): Pages<ListingEnd> {
  const search = packageSearch(context, { idsOnly });
  const since = context.options.alwaysListAll ? undefined : context.since;
  let cursor = context.cursor;
  let first: SearchPage | undefined;
  if (!cursor) {
    const [features, page] = await negotiate(search, since !== undefined);
    cursor = { ...features, byId: features.sorted && ascends(page), listed: 0, announced: page.count };
    first = page;
  }

  const at = { ...cursor };
  const resumedByOffset = context.cursor?.byId === false;
  const ignoredDate = since && first?.results.some((item) => isOlder(item, since));

  const byId = at.byId ? yield* pageById(search, at, first) : "unable";
  const rest = byId === "short" && listRest && (yield* listRest(at.announced));
  if (rest) return rest;
  if (byId !== "whole") {
    at.byId = false;
    const doubt = yield* pageByOffset(search, at, at.listed === 0 ? first : undefined);
    if (doubt) return { coverage: "unproven", reason: doubt };
    if (resumedByOffset) return { coverage: "unproven", reason: message("harvesters.ckan.resumed") };
  }

  if (!at.dated) return { coverage: "complete" };
  const wholeTotal = await count(search, { ...at, dated: false });
  return ignoredDate && wholeTotal === at.listed
    ? { coverage: "complete" }
    : { coverage: "changes", wholeTotal };
}

/** Unless the listing is whole, `at` is left good for offsets. */
async function* pageById(
  search: Search,
  at: Cursor,
  first: SearchPage | undefined,
): Pages<"whole" | "short" | "unable"> {
  for (let page = first ?? (await nextById(search, at)); page; page = await nextById(search, at)) {
    const { count: remaining, results } = page;
    const total = remaining === undefined ? undefined : at.listed + remaining;
    const ended = results.length === 0 || (!page.full && results.length >= (remaining ?? Infinity));

    // Fewer than announced is a deletion, or a filter that hid packages. Only a new count tells which.
    const listed = at.listed + results.length;
    if (ended && page !== first && listed < (at.announced ?? 0) && (await count(search, at)) !== listed)
      return "short";

    yield advance(at, page, results, total);
    if (ended) return "whole";
  }
  return "unable";
}

async function nextById(search: Search, at: Cursor): Promise<SearchPage | undefined> {
  try {
    const page = await search(at, { after: at.lastId });
    return ascends(page, at.lastId) ? page : undefined;
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

/** Returns why a package may have slipped between two pages, if one may have. */
async function* pageByOffset(
  search: Search,
  at: Cursor,
  first: SearchPage | undefined,
): Pages<Message | undefined> {
  let doubt: Message | undefined;
  // Each page begins with the last package of the one before, which shows that nothing has shifted.
  let overlap = at.listed > 1 && at.lastId !== undefined;

  for (let page = first; ; page = undefined) {
    page ??= await search(at, { start: at.listed - Number(overlap) });
    const { count: total, results } = page;
    const joins = overlap && idOf(results[0]) === at.lastId;
    if (joins && results.length === 1 && at.listed < (total ?? Infinity)) {
      overlap = false;
      continue;
    }

    if (total !== at.announced)
      doubt = message("harvesters.ckan.totalMoved", { from: at.announced ?? "?", to: total ?? "?" });
    else if (overlap && !joins && results.length > 0) {
      doubt = message("harvesters.ckan.orderChanged");
      at.listed--;
    }

    const fresh = joins ? results.slice(1) : results;
    yield advance(at, page, fresh, total);
    if (fresh.length === 0 || (!page.full && at.listed >= (total ?? Infinity))) return doubt;
    overlap = results.length > 1 && at.lastId !== undefined;
  }
}

function advance(at: Cursor, page: SearchPage, packages: unknown[], total?: number): Page<Package, Cursor> {
  at.listed += packages.length;
  if (packages.length > 0) at.lastId = idOf(packages.at(-1));
  return { entries: packages.map(toEntry), cursor: { ...at }, total, sourceTime: page.sourceTime };
}

async function count(search: Search, features: Features): Promise<number | undefined> {
  return (await search(features, { rows: 1 })).count;
}

function ascends({ results }: SearchPage, after = ""): boolean {
  let previous = after;
  for (const item of results) {
    const id = (item as Package | null)?.id;
    if (typeof id !== "string" || id <= previous) return false;
    previous = id;
  }
  return true;
}

function isOlder(item: unknown, since: Date): boolean {
  const modified = normaliseDate(String((item as Package | null)?.metadata_modified));
  return modified === undefined || new Date(modified) < since;
}
