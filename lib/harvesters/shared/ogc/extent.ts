import type { BoundingBox, DatasetDraft } from "../../../model/dataset/dataset";
import { boxOfGeoJson, boxOfNumbers, enclose, fromWebMercator, swapAxes } from "../geometry";
import { asList, asObject, asText, type JsonObject } from "../loose-json";

/** `fields` is a collection, or an item with its properties lifted to the top. */
export function boxOfRecord(fields: JsonObject): BoundingBox | undefined {
  const extent = asObject(fields.extent);
  const spatial = asObject(extent.spatial);
  // Early drafts put the numbers straight under `spatial`, or under `bbox`.
  const boxes = asList(spatial.bbox ?? extent.spatial ?? extent.bbox);
  // The first box should cover the others, but some servers list only the parts.
  const box = Array.isArray(boxes[0]) ? enclose(boxes.map(boxOfNumbers)) : boxOfNumbers(boxes);
  return box ? inDegrees(box, extent) : (boxOfNumbers(fields.bbox) ?? boxOfGeoJson(fields.geometry));
}

/** The boxes and intervals after the first, which say where and when the data really is. */
export function partsOfExtent(fields: JsonObject): Pick<DatasetDraft, "areas" | "periods"> {
  const extent = asObject(fields.extent);
  const parts = (list: unknown): unknown[][] => asList(list).slice(1).filter(Array.isArray);
  const boxes = parts(asObject(extent.spatial).bbox).map(boxOfNumbers);
  return {
    areas: boxes.map((box) => ({ bbox: box && inDegrees(box, extent) })),
    periods: parts(asObject(extent.temporal).interval).map(([start, end]) => ({
      start: asText(start),
      end: asText(end),
    })),
  };
}

function inDegrees(box: BoundingBox, extent: JsonObject): BoundingBox | undefined {
  const crs = asText(asObject(extent.spatial).crs ?? extent.crs) ?? "CRS84";
  if (/CRS:?84/i.test(crs)) return box;
  if (/\b3857\b/.test(crs)) return fromWebMercator(box);
  // EPSG's geographic systems put latitude first. A first number past 90 shows that the server did not.
  if (!/\b4\d{3}\]?$/.test(crs)) return undefined;
  return Math.max(Math.abs(box[0]), Math.abs(box[2])) > 91 ? box : swapAxes(box);
}

export function periodOfRecord(fields: JsonObject): DatasetDraft["temporal"] {
  const { temporal } = asObject(fields.extent);
  const time = asObject(fields.time);
  const [start, end] = overall(time.interval ?? asObject(temporal).interval ?? temporal);
  const instant = asText(fields.datetime ?? time.timestamp ?? time.date ?? fields.time);
  return {
    start: asText(start ?? fields.start_datetime) ?? instant,
    end: asText(end ?? fields.end_datetime) ?? instant,
  };
}

/** The first of a list of intervals covers the rest. Some servers leave out the outer list. */
function overall(value: unknown): unknown[] {
  const list = asList(value);
  return Array.isArray(list[0]) ? list[0] : list;
}
