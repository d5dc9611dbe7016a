import type { BoundingBox } from "@/lib/model/dataset/dataset";
import type { Facet } from "@/lib/model/search/facets";
import { eastward } from "@/lib/model/search/map-view";
import { type FacetValues, SINGLE_FACETS } from "../memory/facet-values";

// Each runs down one column, in a loop small enough for the compiler to make fast.

export function keepWhere(kept: Uint8Array, test: (key: number) => boolean): void {
  for (let key = 0; key < kept.length; key++) if (kept[key] && !test(key)) kept[key] = 0;
}

export function keepKeys(kept: Uint8Array, keys: readonly number[]): void {
  const staying = keys.filter((key) => kept[key]);
  kept.fill(0);
  for (const key of staying) kept[key] = 1;
}

export function takeOut(kept: Uint8Array, others: Uint8Array): void {
  for (let key = 0; key < kept.length; key++) kept[key]! &= ~others[key]!;
}

export function keepHolders(kept: Uint8Array, values: FacetValues, facet: Facet, labels: string[]): void {
  const wanted = new Uint8Array(values.labels.length);
  for (const label of labels) {
    const number = values.find(facet, label);
    if (number !== undefined) wanted[number] = 1;
  }
  const place = SINGLE_FACETS.indexOf(facet);
  if (place >= 0) keepWithValueAt(kept, values, wanted, place);
  else keepWithLaterValue(kept, values, wanted);
}

function keepWithValueAt(
  kept: Uint8Array,
  { pool, starts }: FacetValues,
  wanted: Uint8Array,
  place: number,
): void {
  for (let key = 0; key < kept.length; key++) kept[key]! &= wanted[pool[starts[key]! + place]!]!;
}

function keepWithLaterValue(kept: Uint8Array, { pool, starts, ends }: FacetValues, wanted: Uint8Array): void {
  const first = SINGLE_FACETS.length;
  for (let key = 0; key < kept.length; key++) {
    if (!kept[key]) continue;
    let holds = 0;
    for (let place = starts[key]! + first, end = ends[key]!; place < end; place++)
      holds |= wanted[pool[place]!]!;
    kept[key] = holds;
  }
}

export function keepDated(kept: Uint8Array, dates: Float64Array, from: number, until: number): void {
  for (let key = 0; key < kept.length; key++) kept[key]! &= +(dates[key]! >= from) & +(dates[key]! < until);
}

export function keepCovering(kept: Uint8Array, periods: Float64Array, from: number, until: number): void {
  for (let key = 0; key < kept.length; key++) {
    if (!(periods[key * 2]! < until && periods[key * 2 + 1]! > from)) kept[key] = 0;
  }
}

export function keepOverlapping(kept: Uint8Array, boxes: Float32Array, area: BoundingBox): void {
  // The stored boxes are rounded this way, and edges that touch must still touch.
  const [west, south, east, north] = area.map(Math.fround) as BoundingBox;
  for (let key = 0, at = 0; key < kept.length; key++, at += 4) {
    kept[key]! &= +(boxes[at + 1]! <= north) & +(boxes[at + 3]! >= south);
    if (!kept[key]) continue;
    kept[key] = +(liesBetween(west, boxes[at]!, boxes[at + 2]!) || liesBetween(boxes[at]!, west, east));
  }
}

/** 180°E and 180°W are a full turn apart in numbers, and the same meridian. */
function liesBetween(longitude: number, west: number, east: number): boolean {
  const offset = eastward(west, longitude);
  return offset <= eastward(west, east) || offset === 360;
}
