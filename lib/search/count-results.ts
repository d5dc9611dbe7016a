import { FILTERS } from "@/lib/model/search/facets";
import { bitOf, EXCLUDED, type Failures } from "./failures";
import type { CatalogMemory } from "./memory/catalog-memory";
import { ValueCounter } from "./value-counter";

export interface ResultCounts {
  /** The key of each result. Of copies that were merged, the one that matched best. */
  hits: Int32Array;
  /** By value number: how many results choosing that value gives. */
  counts: Int32Array;
  /** In the order of FILTERS: how many results that filter alone keeps out. */
  nearMisses: Int32Array;
}

/** No further choice lets in a dataset that fails one of these. */
const NARROWING = bitOf("keyword") | bitOf("dates") | bitOf("bbox") | bitOf("relatedTo");

/**
 * Merges copies and counts facet values. A dataset that fails a single facet still counts towards that
 * facet's values, so that a visitor sees what ticking a second box would add.
 */
export function countResults(
  memory: CatalogMemory,
  failures: Failures,
  merge: boolean,
  scores?: Float32Array,
): ResultCounts {
  const { follows, next } = memory.duplicates;
  const counter = new ValueCounter(memory.values);
  const hits = new Int32Array(failures.length);
  const isPlainHit = new Uint8Array(failures.length);
  const nearMisses = new Int32Array(FILTERS.length);
  let total = 0;

  // Late arrivals tend to be the newest, and meeting them first leaves the ordering less to do.
  for (let leader = failures.length - 1; leader > 0; leader--) {
    const hasCopies = merge && (follows[leader]! | next[leader]!) !== 0;
    if (!hasCopies && failures[leader] === 0) {
      hits[total++] = leader;
      isPlainHit[leader] = 1;
      continue;
    }
    if (hasCopies ? follows[leader] : failures[leader] === EXCLUDED) continue;

    let best = 0;
    let missedBy = 0;
    for (let key = leader; key > 0; key = hasCopies ? next[key]! : 0) {
      const failed = failures[key]!;
      const failsSeveral = (failed & (failed - 1)) !== 0;
      if (failsSeveral) continue;
      missedBy |= failed;
      if (!failed && (!best || (scores && scores[key]! > scores[best]!))) best = key;
      if (!(failed & NARROWING)) counter.countOnce(key, leader, failed);
    }
    if (best) hits[total++] = best;
    else for (; missedBy; missedBy &= missedBy - 1) nearMisses[31 - Math.clz32(missedBy & -missedBy)]!++;
  }

  counter.countAll(isPlainHit, total > memory.liveCount / 2);
  return { hits: hits.subarray(0, total), counts: counter.counts, nearMisses };
}
