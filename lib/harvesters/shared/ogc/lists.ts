import type { RequestOptions } from "../../../http/types";
import { message } from "../../../messages/message";
import type { Entry, ListingEnd, Page } from "../../harvester";
import { hasCode, isLocalFailure, unexpectedReply } from "../failures";
import { type JsonDocument, type ReadDocument, readWithOptional } from "../json-document";
import { followPages, type LinkedPage } from "../linked-pages";
import { asPart, worstOf } from "../listing-parts";
import { asNumber, asObject, isObject, type JsonObject } from "../loose-json";
import { joinUrl, resolveUrl } from "../urls";
import { idOf } from "./addresses";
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

/** Pages through /collections or /items, which STAC and OGC API share. */
export function listMembers(list: List): Pages {
  return followPages({ read: list.read, start: list.start, parse: (document) => parseList(document, list) });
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
  return { entries, next: next?.href, total: asNumber(body.numberMatched ?? asObject(body.context).matched) };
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
): Pages {
  const outer = asPart(collections);
  const ends: ListingEnd[] = [];
  for (let step = await outer.next(); ; step = await outer.next()) {
    if (step.done) return worstOf([...ends, step.value]);

    const inner = step.value.entries.map((entry) => ("raw" in entry ? descend(entry.raw) : undefined));
    yield { ...step.value, entries: step.value.entries.filter((_, index) => !inner[index]) };
    for (const [index, pages] of inner.entries()) {
      try {
        if (pages) ends.push(yield* asPart(pages, step.value.entries[index]?.remoteId));
      } catch (error) {
        if (!isLocalFailure(error)) throw error;
        ends.push({
          coverage: "incomplete",
          reason: message("harvesters.ogc.itemsUnread", { cause: error.words }),
        });
      }
    }
  }
}

export async function* single(entry: Entry<JsonObject>): Pages {
  yield { entries: [entry], total: 1 };
  return { coverage: "complete" };
}
