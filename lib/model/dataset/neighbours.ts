import type { SearchFilters } from "../search/search";

/** A public dataset here, by its `id`, or else what the record says of something elsewhere. */
export interface Neighbour {
  id?: string;
  target?: string;
  title?: string;
}

interface OfOneRelation {
  type: string;
  items: Neighbour[];
}

export interface Neighbours {
  /** What the dataset's own record names. */
  named: OfOneRelation[];
  /** The first of the public datasets whose records name it, and the search that finds them all. */
  naming: (OfOneRelation & { total: number; filters: Partial<SearchFilters> })[];
}
