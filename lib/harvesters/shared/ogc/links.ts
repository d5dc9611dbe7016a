import {
  asList,
  asObject,
  asObjects,
  asText,
  holdsSomething,
  isObject,
  type JsonObject,
} from "../loose-json";
import { resolveUrl } from "../urls";

export interface Link {
  href: string;
  /** In lower case, and the last word of an OGC relation's IRI or CURIE. */
  rel: string;
  type?: string;
  title?: string;
  /** Catalogs that come from ISO records name a service this way, as in "OGC:WMS". */
  protocol?: string;
  description?: string;
  length?: unknown;
  /** The link as it was sent, for members that the standard does not name. */
  members?: JsonObject;
}

export function linksOf(record: JsonObject): Link[] {
  const links: Link[] = [];
  for (const link of asObjects(record.links)) {
    const href = asText(link.href);
    if (!href || link.templated === true) continue;
    links.push({
      href,
      rel: shortRelation(asText(link.rel) ?? ""),
      type: asText(link.type),
      title: asText(link.title) ?? asText(link.name),
      protocol: asText(link.protocol),
      description: asText(link.description),
      length: link.length,
      members: link,
    });
  }
  return links;
}

/** Whether `linksOf` passes over something that was meant as a link. */
export function hasMalformedLinks({ links }: JsonObject): boolean {
  if (isObject(links) && !("href" in links)) return holdsSomething(links);
  return asList(links).some((link) =>
    holdsSomething(isObject(link) ? !asText(link.href) && link.href : link),
  );
}

function shortRelation(rel: string): string {
  return rel
    .slice(Math.max(rel.lastIndexOf("/"), rel.lastIndexOf(":")) + 1)
    .replace("]", "")
    .toLowerCase();
}

/** The links of one relation that lead to JSON, plain JSON first. Servers repeat a link for each format. */
export function jsonLinks(record: JsonObject, rel: string): Link[] {
  const links = linksOf(record).filter((link) => link.rel === rel);
  const plain = links.filter(({ type }) => !type || /^(?:application|text)\/(?:geo\+)?json\b/.test(type));
  return plain.length > 0 ? plain : links.filter(({ type }) => /json/.test(type ?? ""));
}

/** Makes a record's links absolute in place, so that it can be mapped again without its document. */
export function resolveLinks(record: JsonObject, base: string): JsonObject {
  for (const link of [...asObjects(record.links), ...Object.values(asObject(record.assets))]) {
    if (isObject(link) && typeof link.href === "string" && !/^[a-z\d]+:/i.test(link.href)) {
      link.href = resolveUrl(link.href, base) ?? link.href;
    }
  }
  return record;
}

/** Gives a record links that its parent holds for it, unless it has its own of that relation. */
export function inheritLinks(record: JsonObject, links: Link[]): JsonObject {
  if (links.length === 0) return record;
  const own = new Set(linksOf(record).map(({ rel }) => rel));
  const added = links
    .filter(({ rel }) => !own.has(rel))
    .map(({ rel, href, type, title }) => ({ rel, href, type, title }));
  return added.length > 0 ? { ...record, links: [...asList(record.links), ...added] } : record;
}

export function licenceLinks(record: JsonObject): Link[] {
  return linksOf(record).filter(({ rel }) => rel === "license");
}
