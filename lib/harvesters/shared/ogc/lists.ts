import type { HttpClient, RequestOptions } from "../../../http/types";
import { type Message, message } from "../../../messages/message";
import { SourceError } from "../../../model/errors";
import type { Entry, ListingEnd, Page, Words } from "../../harvester";
import { hasCode, unexpectedReply } from "../failures";
import { documentReader, type JsonDocument, type ReadDocument, readWithOptional } from "../json-document";
import { followPages, type LinkedPage } from "../linked-pages";
import { amongOthers, asPart, worstOf } from "../listing-parts";
import { asNumber, asObject, isObject, type JsonObject } from "../loose-json";
import { joinUrl, resolveUrl } from "../urls";
import { idOf, memberUrl } from "./addresses";
import {
  hasMalformedLinks,
  inheritLinks,
  jsonLinks,
  licenceLinks,
  type Link,
  linksOf,
  resolveLinks,
} from "./links";

export type Pages = AsyncGenerator<Page<JsonObject, string>, ListingEnd>;

export const NO_ID = message("harvesters.ogc.noId");

export interface List {
  read: ReadDocument;
  /** The first page, or the cursor of an interrupted listing. */
  start: JsonDocument | string;
  member: "collections" | "features";
  /** Licence links of the landing page or the collection, for members that have none. */
  licences?: Link[];
  toEntry?(id: string, record: JsonObject): Entry<JsonObject>;
}

/** stac-server's default limit, and what its operators raise that to. */
const SILENT_LIMITS = [100, 500, 1000, 10_000];
const MOST_COLLECTIONS = 64_000;

/** Pages through /collections or /items, which STAC and OGC API share. */
export async function* listMembers(list: List): Pages {
  const { read, member } = list;
  const parse = (document: JsonDocument): LinkedPage<JsonObject> => parseList(document, list);
  if (member === "features" || typeof list.start === "string")
    return yield* followPages({ read, start: list.start, parse });

  const start = await widened(read, list.start, parse);
  const end = yield* followPages({ read, start, parse });
  const { entries, next, total } = parse(start);
  const { limit, returned } = asObject(start.body.context);
  const isAtLimit =
    (total === undefined && SILENT_LIMITS.includes(entries.length)) || Number(returned) >= Number(limit);
  if (next || !isAtLimit || end.coverage !== "complete") return end;
  return { coverage: "unproven", reason: message("harvesters.ogc.silentLimit", { count: entries.length }) };
}

/** pycsw sends as many collections as were asked for, or twice that, counts just those, and has no next page. */
async function widened(
  read: ReadDocument,
  first: JsonDocument,
  parse: (document: JsonDocument) => LinkedPage<JsonObject>,
): Promise<JsonDocument> {
  for (let document = first; ;) {
    const limit = Number(new URL(document.url).searchParams.get("limit"));
    const { entries, next, total = 0 } = parse(document);
    const mayBeCut =
      !next && total <= entries.length && entries.length >= limit && entries.length <= 2 * limit + 1;
    if (!mayBeCut || limit === 0 || limit >= MOST_COLLECTIONS) return document;
    document = await read(document.url, { limit: limit * 4 });
    // A redirect may put the server's own limit back.
    if (new URL(document.url).searchParams.get("limit") !== String(limit * 4)) return document;
  }
}

function parseList(
  { url, body }: JsonDocument,
  { member, licences = [], toEntry = (remoteId, raw) => ({ remoteId, raw }) }: List,
): LinkedPage<JsonObject> {
  const members = body[member];
  if (!Array.isArray(members)) throw unexpectedReply(message("harvesters.ogc.notAList", { member }));
  // One of them may have been the next link, and without it the rest would look deleted.
  if (hasMalformedLinks(body)) throw unexpectedReply(message("harvesters.ogc.unreadableLinks"));
  const listLicences = licenceLinks(resolveLinks(body, url));
  const inherited = listLicences.length > 0 ? listLicences : licences;

  const entries = members.map((record: unknown): Entry<JsonObject> => {
    const id = isObject(record) && idOf(record);
    if (!id) return { error: NO_ID, record };
    return toEntry(id, inheritLinks(resolveLinks(record, url), inherited));
  });
  // A next link in any format must be followed: missing one would make the rest look deleted.
  const next = jsonLinks(body, "next")[0] ?? linksOf(body).find(({ rel }) => rel === "next");
  // For collections, stac-server's `matched` is merely how many it has sent.
  const matched = asNumber(asObject(body.context).matched);
  const counted = member === "collections" && matched === entries.length ? undefined : matched;
  return { entries, next: next?.href, total: asNumber(body.numberMatched) ?? counted };
}

/** Where a landing page says that its collections are. */
export function dataLink({ url, body }: JsonDocument): string | undefined {
  return resolveUrl(jsonLinks(body, "data")[0]?.href, url);
}

/** A server that does not know its public address links to an internal one, so the usual path is tried too. */
export function readCollections(
  read: ReadDocument,
  landing: JsonDocument,
  query: RequestOptions["query"],
): Promise<JsonDocument> {
  const usual = joinUrl(landing.url, "collections");
  return readWithOptional(read, dataLink(landing) ?? usual, query).catch((error: unknown) => {
    if (!hasCode(error, "refused-address", "offline", "unknown-host")) throw error;
    return readWithOptional(read, usual, query);
  });
}

/**
 * Lists collections, and puts in the place of each whatever `descend` lists for it. One that it gives
 * nothing for stands for itself.
 */
export async function* expandCollections(
  collections: Pages,
  descend: (collection: JsonObject) => Pages | undefined,
  source: { http: HttpClient; url: string },
): Pages {
  const outer = amongOthers(collections);
  const ends: ListingEnd[] = [];
  for (let step = await outer.next(); ; step = await outer.next()) {
    if (step.done) return worstOf([...ends, step.value]);

    const { entries } = step.value;
    const inner = entries.map((entry) => ("raw" in entry ? descend(entry.raw) : undefined));
    const alone = entries.filter((_, index) => !inner[index]).map((entry) => ({ ...entry, part: "" }));
    yield { ...step.value, entries: alone };
    for (const [index, pages] of inner.entries()) {
      const collection = entries[index]?.remoteId ?? "";
      const describe = (cause: Words): Message =>
        message("harvesters.ogc.itemsUnread", { collection, cause });
      const part = { path: `${encodeURIComponent(collection)}/`, describe };
      if (pages) ends.push(yield* asPart(amongOthers(pages, collection), part, source));
    }
  }
}

/** A collection that /collections lacks. pygeoapi and GeoServer leave out one that is broken, and fail on it here. */
export async function askForCollection(
  { http, url }: { http: HttpClient; url: string },
  remoteId: string,
): Promise<Entry<JsonObject> | undefined> {
  try {
    const document = await documentReader(http)(memberUrl(url, remoteId));
    return idOf(document.body) === remoteId
      ? { remoteId, raw: resolveLinks(document.body, document.url) }
      : undefined;
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    if (error.code !== "server-error") return undefined;
    return { remoteId, error: message("harvesters.ogc.brokenCollection", { cause: error.fact }) };
  }
}

export async function* single(entry: Entry<JsonObject>): Pages {
  yield { entries: [entry], total: 1 };
  return { coverage: "complete" };
}
