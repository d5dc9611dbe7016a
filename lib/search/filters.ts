import type { BoundingBox } from "@/lib/model/dataset";
import { FACETS, FILTERS, type Facet, type Filter } from "@/lib/model/facets";
import { eastward } from "@/lib/model/map-view";
import type { SearchQuery } from "@/lib/model/search";
import type { CatalogMemory } from "./memory/catalog-memory";
import type { FacetValues } from "./memory/facet-values";

/** By dataset key: one bit for each filter that the dataset fails, so 0 is a match. */
export type Failures = Uint16Array;

/** Not public, or without the words. No change of filter would show it. */
export const EXCLUDED = 0xffff;

export const bitOf = (filter: Filter): number => 1 << FILTERS.indexOf(filter);

export function selectedValues(query: SearchQuery, facet: Facet): string[] {
  if (facet !== "hasTable") return query[facet] ?? [];
  return query.hasTable === undefined ? [] : [String(query.hasTable)];
}

export function filtersInUse(query: SearchQuery): Filter[] {
  return FILTERS.filter((filter) => {
    if (filter === "dates") return query.from ?? query.to;
    return filter === "bbox" ? query.bbox : selectedValues(query, filter).length > 0;
  });
}

/** Runs down one column at a time, in loops small enough for the compiler to make fast. */
export function applyFilters(memory: CatalogMemory, query: SearchQuery, scores?: Float32Array): Failures {
  const failures = new Uint16Array(memory.size);
  exclude(failures, memory.live);
  if (scores) exclude(failures, scores);

  const facets = FACETS.filter((facet) => selectedValues(query, facet).length > 0);
  if (facets.length > 0) checkFacets(failures, memory.values, facets, query);
  if (query.from ?? query.to) {
    checkDates(failures, memory.dates, query.from ? Date.parse(query.from) : -Infinity, endOf(query.to));
  }
  if (query.bbox) checkArea(failures, memory.boxes, query.bbox);
  return failures;
}

function exclude(failures: Failures, unless: Uint8Array | Float32Array): void {
  failures.fill(EXCLUDED, unless.length);
  const length = Math.min(failures.length, unless.length);
  for (let key = 0; key < length; key++) if (unless[key] === 0) failures[key] = EXCLUDED;
}

/** A dataset needs every chosen keyword, and one chosen value of each other facet. */
function checkFacets(failures: Failures, values: FacetValues, facets: Facet[], query: SearchQuery): void {
  const { pool, starts, ends } = values;
  const keyword = bitOf("keyword");
  const keywordsNeeded = new Set(query.keyword?.map((label) => label.toLowerCase())).size;
  const chosen = new Uint8Array(values.labels.length);
  let needed = 0;
  for (const facet of facets) {
    needed |= bitOf(facet);
    for (const label of selectedValues(query, facet)) {
      const number = values.find(facet, label);
      if (number !== undefined) chosen[number] = bitOf(facet);
    }
  }

  for (let key = 0; key < failures.length; key++) {
    if (failures[key] === EXCLUDED) continue;
    let held = 0;
    let keywordBits = 0;
    for (let place = starts[key]!, end = ends[key]!; place < end; place++) {
      const bit = chosen[pool[place]!]!;
      held |= bit;
      keywordBits += bit & keyword;
    }
    failures[key] = needed & ~(keywordBits === keywordsNeeded * keyword ? held : held & ~keyword);
  }
}

function checkDates(failures: Failures, dates: Float64Array, from: number, until: number): void {
  const bit = bitOf("dates");
  for (let key = 0; key < failures.length; key++) {
    if (!(dates[key]! >= from && dates[key]! < until)) failures[key]! |= bit;
  }
}

/** The first moment after a year, a month, a day or an instant. */
function endOf(period: string | undefined): number {
  if (!period) return Infinity;
  const end = new Date(period);
  if (period.length === 4) return end.setUTCFullYear(end.getUTCFullYear() + 1);
  if (period.length === 7) return end.setUTCMonth(end.getUTCMonth() + 1);
  return period.length === 10 ? end.setUTCDate(end.getUTCDate() + 1) : end.getTime() + 1;
}

function checkArea(failures: Failures, boxes: Float32Array, area: BoundingBox): void {
  const bit = bitOf("bbox");
  // The stored boxes are rounded this way, and edges that touch must still touch.
  const [west, south, east, north] = area.map(Math.fround) as BoundingBox;
  for (let key = 0, at = 0; key < failures.length; key++, at += 4) {
    const overlaps =
      boxes[at + 1]! <= north &&
      boxes[at + 3]! >= south &&
      (liesBetween(west, boxes[at]!, boxes[at + 2]!) || liesBetween(boxes[at]!, west, east));
    if (!overlaps) failures[key]! |= bit;
  }
}

/** 180°E and 180°W are a full turn apart in numbers, and the same meridian. */
function liesBetween(longitude: number, west: number, east: number): boolean {
  const offset = eastward(west, longitude);
  return offset <= eastward(west, east) || offset === 360;
}
