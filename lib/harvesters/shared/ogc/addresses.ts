import { asText, type JsonObject } from "../loose-json";
import { bareUrl, joinUrl } from "../urls";
import { jsonLinks } from "./links";

/** Drafts of OGC API called it `name`. */
export function idOf(record: JsonObject): string | undefined {
  return asText(record.id) ?? asText(record.name);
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

/** Some servers give each member the address of the list that it is in as its own. */
export function ownAddress(record: JsonObject, self: string | undefined): string | undefined {
  const id = idOf(record);
  const list = self && URL.parse(self);
  const isList =
    list && (record.type === "Feature" ? /\/items\/?$/ : /\/collections\/?$/).test(list.pathname);
  if (!isList || !id || list.pathname.endsWith(`/${id}`)) return self;
  return joinUrl(bareUrl(list), encodeURIComponent(id));
}
