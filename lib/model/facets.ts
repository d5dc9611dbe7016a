export const FACETS = [
  "repository",
  "protocol",
  "publisher",
  "format",
  "license",
  "keyword",
  "hasTable",
] as const;
export type Facet = (typeof FACETS)[number];

/** Everything besides its words that can narrow a search. */
export const FILTERS = [...FACETS, "dates", "bbox"] as const;
export type Filter = (typeof FILTERS)[number];

export const SORTS = {
  relevance: "Best match",
  newest: "Newest first",
  oldest: "Oldest first",
  title: "Title, A to Z",
  "title-desc": "Title, Z to A",
} as const;
export type Sort = keyof typeof SORTS;
