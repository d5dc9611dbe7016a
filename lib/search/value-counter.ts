import type { FacetValues } from "./memory/facet-values";

/** Counts the facet values of one search's results. */
export class ValueCounter {
  readonly counts: Int32Array;
  /** The last result that each value was counted for. */
  private readonly countedFor: Int32Array;

  constructor(private readonly values: FacetValues) {
    this.counts = new Int32Array(values.labels.length);
    this.countedFor = new Int32Array(values.labels.length);
  }

  /** Counts every dataset that is marked with a 1. When most are, it is quicker to count the others off. */
  countAll(marks: Uint8Array, mostAreMarked: boolean): void {
    const { counts } = this;
    const { pool, starts, ends, totals } = this.values;
    const [wanted, step] = mostAreMarked ? [0, -1] : [1, 1];
    if (mostAreMarked) for (let value = 0; value < counts.length; value++) counts[value]! += totals[value]!;
    for (let key = 0; key < marks.length; key++) {
      if (marks[key] !== wanted) continue;
      for (let place = starts[key]!, end = ends[key]!; place < end; place++) counts[pool[place]!]! += step;
    }
  }

  /** Counts a value once for all of a result's copies. With a facet's bit, counts only that facet's values. */
  countOnce(key: number, result: number, onlyFacet: number): void {
    const { counts, countedFor } = this;
    const { pool, starts, ends, facets } = this.values;
    for (let place = starts[key]!, end = ends[key]!; place < end; place++) {
      const value = pool[place]!;
      if ((onlyFacet && onlyFacet !== 1 << facets[value]!) || countedFor[value] === result) continue;
      countedFor[value] = result;
      counts[value]!++;
    }
  }
}
