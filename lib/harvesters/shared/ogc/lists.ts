import type { RequestOptions } from "../../../http/types";
import type { Entry, ListingEnd, Page } from "../../harvester";
import {
  hasCode,
  isLocalFailure,
  type JsonDocument,
  type ReadDocument,
  readWithOptional,
  unexpectedReply,
} from "../json-document";
import { asPart, followPages, type LinkedPage, worstOf } from "../linked-pages";
import { asNumber, asObject, asText, isObject, type JsonObject } from "../loose-json";
import { joinUrl, resolveUrl } from "../urls";
import { inheritLinks, jsonLinks, licenceLinks, type Link, linksOf, resolveLinks } from "./links";

export type Pages = AsyncGenerator<Page<JsonObject, string>, ListingEnd>;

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
  if (!Array.isArray(members)) throw unexpectedReply(`a list of ${member}`);
  const listLicences = licenceLinks(resolveLinks(body, url));
  const inherited = listLicences.length > 0 ? listLicences : licences;

  const entries = members.map((record: unknown): Entry<JsonObject> => {
    const id = isObject(record) && idOf(record);
    if (!id) return { error: "The record has no id. Give it one at the source." };
    return toEntry(id, inheritLinks(resolveLinks(record, url), inherited));
  });
  // A next link in any format must be followed: missing one would make the rest look deleted.
  const next = jsonLinks(body, "next")[0] ?? linksOf(body).find(({ rel }) => rel === "next");
  return { entries, next: next?.href, total: asNumber(body.numberMatched ?? asObject(body.context).matched) };
}

/** Drafts of OGC API called it `name`. */
export function idOf(record: JsonObject): string | undefined {
  return asText(record.id) ?? asText(record.name);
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

export function itemsUrl(collection: JsonObject, sourceUrl: string): string {
  return (
    jsonLinks(collection, "items")[0]?.href ?? joinUrl(memberUrl(sourceUrl, idOf(collection) ?? ""), "items")
  );
}

/** The landing page of the API that a URL lies in. */
export function apiRoot(url: string | URL): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/\/(?:collections(?:\/.*)?|conformance|search|openapi)?\/*$/, "");
}

export function memberUrl(sourceUrl: string, collectionId: string, itemId?: string): string {
  const segment = (id: string): string => encodeURIComponent(id).replaceAll("%3A", ":");
  const item = itemId === undefined ? "" : `/items/${segment(itemId)}`;
  return `${apiRoot(sourceUrl)}/collections/${segment(collectionId)}${item}`;
}

/** An item's id is unique only within its collection. */
export function itemId(collectionId: string, id: string): string {
  return `${encodeURIComponent(collectionId)}/${id}`;
}

export function itemUrl(sourceUrl: string, remoteId: string): string | undefined {
  const [, collection, id] = /^([^/]+)\/(.+)$/s.exec(remoteId) ?? [];
  return collection && memberUrl(sourceUrl, decodeURIComponent(collection), id);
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
    yield { entries: step.value.entries.filter((_, index) => !inner[index]) };
    for (const pages of inner) {
      try {
        if (pages) ends.push(yield* asPart(pages));
      } catch (error) {
        if (!isLocalFailure(error)) throw error;
        ends.push({
          coverage: "incomplete",
          reason: `A collection's items could not be read. ${error.message}`,
        });
      }
    }
  }
}

export async function* single(entry: Entry<JsonObject>): Pages {
  yield { entries: [entry], total: 1 };
  return { coverage: "complete" };
}
