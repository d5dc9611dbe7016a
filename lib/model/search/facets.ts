export const FACETS = [
  "repository",
  "protocol",
  "publisher",
  "format",
  "license",
  "keyword",
  "hasTable",
  "theme",
  "language",
  "kind",
  "hvd",
] as const;
export type Facet = (typeof FACETS)[number];

/** Those whose value is a yes or a no. */
export const isFlag = (filter: Filter): filter is "hasTable" | "hvd" =>
  filter === "hasTable" || filter === "hvd";

/** Everything besides its words that can narrow a search. */
export const FILTERS = [...FACETS, "dates", "bbox", "relatedTo"] as const;
export type Filter = (typeof FILTERS)[number];

export const SORTS = ["relevance", "newest", "oldest", "title", "title-desc"] as const;
export type Sort = (typeof SORTS)[number];
