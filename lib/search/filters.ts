import type { BoundingBox } from "@/lib/model/dataset";
import { FACETS, FILTERS, type Facet, type Filter } from "@/lib/model/facets";
import { eastward } from "@/lib/model/map-view";
import type { SearchQuery } from "@/lib/model/search";
import type { CatalogMemory } from "./memory/catalog-memory";

export interface Filters {
  /** One bit for each filter in use. */
  used: number;
  /** The bits of the filters that a dataset fails. */
  failedBy(key: number): number;
}

export const bitOf = (filter: Filter): number => 1 << FILTERS.indexOf(filter);

export function selectedValues(query: SearchQuery, facet: Facet): string[] {
  if (facet !== "hasTable") return query[facet] ?? [];
  return query.hasTable === undefined ? [] : [String(query.hasTable)];
}

export function compileFilters(memory: CatalogMemory, query: SearchQuery): Filters {
  const facets = facetFilters(memory, query);
  const dates = query.from || query.to ? bitOf("dates") : 0;
  const area = query.bbox ? bitOf("bbox") : 0;
  const from = query.from ? Date.parse(query.from) : -Infinity;
  const until = query.to ? endOf(query.to) : Infinity;
  // The stored boxes are rounded this way, and edges that touch must still touch.
  const box = (query.bbox ?? [0, 0, 0, 0]).map(Math.fround) as BoundingBox;

  return {
    used: facets.used | dates | area,
    failedBy(key) {
      let failed = facets.used && facets.failedBy(key);
      if (dates && !(memory.dates[key]! >= from && memory.dates[key]! < until)) failed |= dates;
      if (area && !overlaps(memory.boxes, key * 4, box)) failed |= area;
      return failed;
    },
  };
}

/** A dataset needs every chosen keyword, and one chosen value of each other facet. */
function facetFilters({ values }: CatalogMemory, query: SearchQuery): Filters {
  const { pool, starts, ends } = values;
  const chosen = new Uint8Array(values.labels.length);
  const keyword = bitOf("keyword");
  const keywordsNeeded = new Set(query.keyword?.map((label) => label.toLowerCase())).size;
  let used = 0;
  for (const facet of FACETS) {
    for (const label of selectedValues(query, facet)) {
      used |= bitOf(facet);
      const number = values.find(facet, label);
      if (number !== undefined) chosen[number] = bitOf(facet);
    }
  }

  return {
    used,
    failedBy(key) {
      let passed = 0;
      let keywords = 0;
      for (let place = starts[key]!, end = ends[key]!; place < end; place++) {
        const bit = chosen[pool[place]!]!;
        if (bit === keyword) keywords++;
        else passed |= bit;
      }
      return used & ~(keywords === keywordsNeeded ? passed | keyword : passed);
    },
  };
}

/** The first moment after a year, a month, a day or an instant. */
function endOf(period: string): number {
  const end = new Date(period);
  if (period.length === 4) return end.setUTCFullYear(end.getUTCFullYear() + 1);
  if (period.length === 7) return end.setUTCMonth(end.getUTCMonth() + 1);
  return period.length === 10 ? end.setUTCDate(end.getUTCDate() + 1) : end.getTime() + 1;
}

/** Two arcs of a circle overlap when one begins within the other. With NaN, every comparison is false. */
function overlaps(boxes: Float32Array, at: number, box: BoundingBox): boolean {
  if (!(boxes[at + 1]! <= box[3] && boxes[at + 3]! >= box[1])) return false;
  const west = boxes[at]!;
  return (
    eastward(west, box[0]) % 360 <= eastward(west, boxes[at + 2]!) ||
    eastward(box[0], west) % 360 <= eastward(box[0], box[2])
  );
}
