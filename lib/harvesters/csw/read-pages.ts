import { message } from "@/lib/messages/message";
import { wordsOf } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import type { Entry, GatherContext, ListingEnd, Page } from "../harvester";
import { recognise } from "../iso/geospatial-record";
import { PagedListing } from "../shared/xml/paged-listing";
import { isAboutTheRequest, negotiate, preferredQuery } from "./negotiate";
import type { CswOptions } from "./options";
import { getRecords, PROBING, type Query, type Results } from "./requests";

export type Cursor = { position: number; query: Query };
type Context = GatherContext<CswOptions, Cursor>;

/** More than this is the server failing, not its records. */
const MAX_BROKEN_IN_A_ROW = 5;

export async function* readPages(context: Context): AsyncGenerator<Page<XmlElement, Cursor>, ListingEnd> {
  const pageSize = Math.min(context.options.pageSize, context.sampleSize ?? Infinity);
  const listing = new PagedListing(context.cursor !== undefined);
  let { position, query } = context.cursor ?? { position: 1, query: preferredQuery(context) };
  let agreed = context.cursor !== undefined;
  let size = pageSize;
  /** Pages stay small up to here, since a record before it broke a larger one. */
  let suspectUntil = 0;
  /** Held back until a later request shows that the server still works. */
  let broken: Entry<XmlElement>[] = [];

  while (position <= (listing.total ?? Infinity) || position === 1) {
    let results: Results;
    try {
      const page = { startPosition: position, maxRecords: size };
      results = await getRecords(context, query, page, position < suspectUntil ? PROBING : {});
    } catch (error) {
      if (!isAboutTheRequest(error) || broken.length === MAX_BROKEN_IN_A_ROW) throw error;
      suspectUntil = position + Math.max(size, 2);
      if (!agreed) [query, agreed] = [await negotiate(context), true];
      else if (size > 1) size = Math.ceil(size / 2);
      else broken.push(await brokenRecord(context, query, position++, error));
      continue;
    }

    const { records, matched, time } = results;
    const next = nextPosition(results, position, size);
    // Some servers that cannot count say 0.
    listing.noteTotal(matched === 0 && records.length ? undefined : matched);
    const cursor = next ? { position: next, query } : undefined;
    yield { entries: [...broken, ...records.map(entryOf)], total: listing.total, sourceTime: time, cursor };
    [agreed, broken] = [true, []];
    if (!next) break;
    position = next;
    if (position >= suspectUntil) size = pageSize;
  }
  if (broken.length) yield { entries: broken, total: listing.total };
  return { ...listing.end(query.changed !== undefined), memory: query.schema };
}

/** Nothing at the end of the listing. */
function nextPosition({ records, next }: Results, position: number, asked: number): number | undefined {
  if (next === 0) return undefined;
  const received = records.length;
  // A server that caps its pages may still count on by the size that was asked for.
  const overshoots = received > 0 && next === position + asked;
  if (next !== undefined && next > position && !overshoots) return next;
  return received ? position + received : undefined;
}

export function entryOf(record: XmlElement): Entry<XmlElement> {
  const remoteId = recognise(record)?.identifier();
  return remoteId
    ? { remoteId, raw: record }
    : { error: message("harvesters.csw.noIdentifier", { element: record.name }), record };
}

/** A record that cannot be sent in full can often still be named, which tells its publisher where to look. */
async function brokenRecord(
  context: Context,
  query: Query,
  position: number,
  cause: unknown,
): Promise<Entry<XmlElement>> {
  const page = { startPosition: position, maxRecords: 1, elementSetName: "brief" } as const;
  const brief = await getRecords(context, query, page, PROBING).catch(() => undefined);
  const record = brief?.records[0];
  const remoteId = record && recognise(record)?.identifier();
  return { remoteId, error: message("harvesters.csw.cannotSend", { cause: wordsOf(cause) }), record };
}
