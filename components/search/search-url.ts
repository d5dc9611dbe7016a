import { withQuery } from "@/lib/client/api";
import type { Filter } from "@/lib/model/facets";
import type { SearchQuery } from "@/lib/model/search";

export const FILTER_TITLES: Record<Filter, string> = {
  repository: "Repository",
  protocol: "Protocol",
  publisher: "Publisher",
  format: "Format",
  license: "Licence",
  keyword: "Keyword",
  hasTable: "Table",
  dates: "Updated",
  bbox: "Area",
};

/** The address of a search. It leads to the first page unless `changes` names an offset. */
export function searchUrl(query: Partial<SearchQuery>, changes: Partial<SearchQuery> = {}): string {
  const { bbox, offset, limit, facetLimit, ...rest } = { ...query, offset: 0, ...changes };
  return withQuery("/", { ...rest, bbox: bbox?.join(), offset: offset || undefined });
}

export function urlWithout(query: SearchQuery, filter: Filter): string {
  return searchUrl(query, filter === "dates" ? { from: undefined, to: undefined } : { [filter]: undefined });
}

export function urlWithoutFilters({ q, sort, lang }: SearchQuery): string {
  return searchUrl({ q, sort, lang });
}
