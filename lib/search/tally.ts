import { FILTERS, type Filter } from "@/lib/model/facets";
import { bitOf, type Filters } from "./filters";
import type { CatalogMemory } from "./memory/catalog-memory";

export interface Tally {
  /** The key of each result, highest first. Of copies that were merged, the one that matched best. */
  hits: Int32Array;
  /** By value number: how many results choosing that value gives. */
  counts: Int32Array;
  totalWithout: Partial<Record<Filter, number>>;
}

/**
 * One pass over the catalog that filters, merges and counts. A dataset that fails a single facet still
 * counts towards that facet's values, so that a visitor sees what ticking a second box would add.
 * `scores` is undefined when no words were given.
 */
export function tally(
  memory: CatalogMemory,
  scores: Float32Array | undefined,
  filters: Filters,
  merge: boolean,
): Tally {
  const { live } = memory;
  const { pool, starts, ends, facets, labels } = memory.values;
  const { follows, next } = memory.doubles;
  const keyword = bitOf("keyword");
  const hits = new Int32Array(memory.size);
  const counts = new Int32Array(labels.length);
  /** The last result that each value was counted for, so that copies count once. */
  const countedFor = new Int32Array(labels.length);
  const nearMisses = new Int32Array(FILTERS.length);
  let total = 0;

  for (let leader = memory.size - 1; leader > 0; leader--) {
    if (merge && follows[leader]) continue;
    let best = 0;
    let missedBy = 0;

    for (let key = leader; key > 0; key = merge ? next[key]! : 0) {
      if (!live[key] || (scores && !(key < scores.length && scores[key]! > 0))) continue;
      const failed = filters.used && filters.failedBy(key);
      const failsSeveral = (failed & (failed - 1)) !== 0;
      if (failsSeveral) continue;
      missedBy |= failed;
      if (!failed && (!best || (scores && scores[key]! > scores[best]!))) best = key;
      if (failed === keyword) continue;

      for (let place = starts[key]!, end = ends[key]!; place < end; place++) {
        const value = pool[place]!;
        if (countedFor[value] === leader || (failed && failed !== 1 << facets[value]!)) continue;
        countedFor[value] = leader;
        counts[value]!++;
      }
    }

    if (best) hits[total++] = best;
    else for (let place = 0; missedBy >> place; place++) nearMisses[place]! += (missedBy >> place) & 1;
  }

  const totalWithout = Object.fromEntries(
    FILTERS.flatMap((filter, place) =>
      filters.used & bitOf(filter) ? [[filter, total + nearMisses[place]!]] : [],
    ),
  );
  return { hits: hits.subarray(0, total), counts, totalWithout };
}
