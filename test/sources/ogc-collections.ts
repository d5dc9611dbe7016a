import type { Catalog, MockRecord } from "./source";

/** One page of /collections, by offset, as STAC and OGC API servers both give it. */
export function collectionsPage(catalog: Catalog, url: URL, toCollection: (record: MockRecord) => object) {
  const offset = Number(url.searchParams.get("offset") ?? 0);
  const limit = Math.min(Number(url.searchParams.get("limit") ?? Infinity), catalog.pageSize);
  const records = catalog.send(catalog.records.slice(offset, offset + limit));
  const next = { rel: "next", type: "application/json", href: `?limit=${limit}&offset=${offset + limit}` };
  return {
    collections: records.map(toCollection),
    numberMatched: catalog.records.length,
    numberReturned: records.length,
    links: offset + limit < catalog.records.length ? [next] : [],
  };
}

export function collectionFields({ id, title, modified }: MockRecord) {
  return {
    id,
    title,
    description:
      `${title}, surveyed every year by the regional agency and checked against field visits. `.repeat(4),
    keywords: ["environment", "survey", "regional"],
    updated: modified,
    extent: {
      spatial: { bbox: [[5.9, 47.3, 15.0, 55.1]] },
      temporal: { interval: [["2015-06-27T10:25:31Z", null]] },
    },
  };
}
