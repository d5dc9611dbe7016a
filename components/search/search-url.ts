import { withQuery } from "@/lib/client/api";
import type { Filter } from "@/lib/model/search/facets";
import type { SearchQuery } from "@/lib/model/search/search";

/** The address of a search. It leads to the first page unless `changes` names an offset. */
export function searchUrl(query: Partial<SearchQuery>, changes: Partial<SearchQuery> = {}): string {
  const { bbox, offset, limit, facetLimit, ...rest } = { ...query, offset: 0, ...changes };
  return withQuery("/", { ...rest, bbox: bbox?.join(), offset: offset || undefined });
}

/** The feed of a search, which has an order of its own. */
export function atomUrl(query: SearchQuery): string {
  return searchUrl(query, { sort: undefined, lang: undefined }).replace("/", "/feed.atom");
}

export function urlWithout(query: SearchQuery, filter: Filter): string {
  if (filter === "dates") return searchUrl(query, { from: undefined, to: undefined });
  if (filter === "relatedTo") return searchUrl(query, { relatedTo: undefined, relation: undefined });
  return searchUrl(query, { [filter]: undefined });
}

export function urlWithoutFilters({ q, sort, lang }: SearchQuery): string {
  return searchUrl({ q, sort, lang });
}
