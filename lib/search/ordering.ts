import type { BoundingBox } from "@/lib/model/dataset/dataset";
import { eastward } from "@/lib/model/search/map-view";
import type { SearchQuery } from "@/lib/model/search/search";
import type { CatalogMemory } from "./memory/catalog-memory";

type Compare = (a: number, b: number) => number;

/** The first `count` of these items in that order, without sorting them all. */
export function firstInOrder<Item>(
  items: ArrayLike<Item>,
  count: number,
  compare: (a: Item, b: Item) => number,
): Item[] {
  const kept: Item[] = [];
  let worst: Item | undefined;
  for (let index = 0; index < items.length && count > 0; index++) {
    const item = items[index]!;
    if (worst !== undefined && compare(item, worst) > 0) continue;
    if (kept.push(item) === count * 2) {
      kept.sort(compare).length = count;
      worst = kept[count - 1];
    }
  }
  return kept.sort(compare).slice(0, count);
}

/** Ties go to the newest dataset and then the latest arrival, so that pages never overlap. */
export function orderOf(
  memory: CatalogMemory,
  query: Pick<SearchQuery, "sort" | "bbox">,
  scores?: Float32Array,
): Compare {
  const { dates, sortTitles } = memory;
  const undatedLast: Compare = (a, b) => Number(Number.isNaN(dates[a])) - Number(Number.isNaN(dates[b]));
  const newest: Compare = (a, b) => dates[b]! - dates[a]! || undatedLast(a, b) || b - a;
  const byTitle: Compare = (a, b) => compareText(sortTitles[a]!, sortTitles[b]!);

  switch (query.sort ?? "relevance") {
    case "newest":
      return newest;
    case "oldest":
      return (a, b) => dates[a]! - dates[b]! || undatedLast(a, b) || a - b;
    case "title":
      return (a, b) => byTitle(a, b) || newest(a, b);
    case "title-desc":
      return (a, b) => byTitle(b, a) || newest(a, b);
    case "relevance": {
      const { bbox } = query;
      if (!bbox) return scores ? (a, b) => scores[b]! - scores[a]! || newest(a, b) : newest;
      const fit = sizeFit(memory.boxes, bbox);
      const relevance = (key: number): number => (scores?.[key] ?? 1) * (1 + fit(key));
      return (a, b) => relevance(b) - relevance(a) || newest(a, b);
    }
  }
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** From 0 to 1: how like the chosen area a dataset's is in size. Worldwide datasets overlap everything. */
function sizeFit(boxes: Float32Array, chosen: BoundingBox): (key: number) => number {
  const sizeAt = (box: ArrayLike<number>, at: number): number =>
    eastward(box[at]!, box[at + 2]!) + box[at + 3]! - box[at + 1]! + 0.01;
  const wanted = sizeAt(chosen, 0);
  return (key) => {
    const size = sizeAt(boxes, key * 4);
    return Math.min(size, wanted) / Math.max(size, wanted);
  };
}
