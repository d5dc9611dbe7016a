import type { Area, DatasetDraft, Period } from "@/lib/model/dataset/dataset";
import { readDate } from "@/lib/model/text/read-date";
import { enclose } from "../geometry";

/** Each area, and all of them in one. `place` is the record's own name for the whole. */
export function inSpace(areas: Area[], place?: string): Pick<DatasetDraft, "spatial" | "areas"> {
  const names = new Set(areas.flatMap((area) => area.place ?? []));
  const uris = new Set(areas.flatMap((area) => area.uri ?? []));
  return {
    spatial: {
      bbox: enclose(areas.map(({ bbox }) => bbox)),
      place: place || [...names].join("; "),
      uri: uris.size === 1 && names.size < 2 ? [...uris][0] : undefined,
    },
    areas,
  };
}

/** Each period, and the span from the first to the last. */
export function inTime(periods: Period[]): Pick<DatasetDraft, "temporal" | "periods"> {
  const dated = periods
    .map(({ start, end }) => ({ start: readDate(start), end: readDate(end) }))
    .filter(({ start, end }) => start ?? end);
  // Sorting puts an open end last, where it belongs.
  const [starts, ends] = [dated.map(({ start }) => start).sort(), dated.map(({ end }) => end).sort()];
  return { temporal: { start: starts[0], end: ends.at(-1) }, periods };
}

/** A lone name and a lone box are one area. Among several, nothing says which name goes with which box. */
export function paired(named: Area[], boxes: Area["bbox"][]): Area[] {
  const boxed = boxes.flatMap((bbox) => (bbox ? { bbox } : []));
  return named.length === 1 && boxed.length === 1 ? [{ ...named[0], ...boxed[0] }] : [...named, ...boxed];
}

const EPSG =
  /^(?:(?:urn:(?:x-)?ogc:def:crs:+)?EPSG(?::[\d.]*)?:+ ?|https?:\/\/\S+\/(?:EPSG\/[\d.]+\/|epsg\.xml#))(\d+)$/i;
const CRS84 = /^(?:(?:urn:ogc:def:crs:)?OGC:[\d.]*:?)?CRS:?84$/i;

/** The OGC's URI for a system in any of its usual spellings, and otherwise the source's words. */
export function referenceSystemOf(name: string): string {
  const code = EPSG.exec(name)?.[1];
  if (code) return `http://www.opengis.net/def/crs/EPSG/0/${code}`;
  return CRS84.test(name) ? "http://www.opengis.net/def/crs/OGC/1.3/CRS84" : name;
}
