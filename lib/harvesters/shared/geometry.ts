import type { BoundingBox } from "../../model/dataset/dataset";

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?`;
const WKT = /^(?:<([^>]*)>\s*|SRID=(\d+);\s*)?(?:MULTI)?(?:POINT|LINESTRING|POLYGON|GEOMETRYCOLLECTION)\b/i;
const WKT_POSITION = new RegExp(String.raw`[(,]\s*(${NUMBER})\s+(${NUMBER})`, "gi");
const FOUR_NUMBERS = new RegExp(String.raw`^\[?\s*${NUMBER}(?:[\s,;]+${NUMBER}){3}\s*\]?$`, "i");

/** The box of a GeoJSON object, or of text that holds GeoJSON, WKT or "west,south,east,north". */
export function boxOf(value: unknown): BoundingBox | undefined {
  if (typeof value !== "string") return boxOfGeoJson(value);
  const text = value.trim();
  if (FOUR_NUMBERS.test(text)) return boxOfNumbers(text.match(new RegExp(NUMBER, "gi"))?.map(Number));
  if (!text.startsWith("{")) return boxOfWkt(text);
  try {
    return boxOfGeoJson(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Four numbers, or six with heights. */
export function boxOfNumbers(numbers: unknown): BoundingBox | undefined {
  if (!Array.isArray(numbers) || (numbers.length !== 4 && numbers.length !== 6)) return undefined;
  const half = numbers.length / 2;
  const box = [0, 1, half, half + 1].map((index) => Number.parseFloat(String(numbers[index])));
  return box.every(Number.isFinite) ? (box as BoundingBox) : undefined;
}

/** Takes a geometry, a feature, a collection of either, or a list of those. */
export function boxOfGeoJson(geoJson: unknown): BoundingBox | undefined {
  let box: BoundingBox | undefined;
  for (const pending = [geoJson]; pending.length > 0;) {
    const node = pending.pop();
    if (Array.isArray(node)) {
      const [x, y] = node as unknown[];
      if (typeof x === "number" && typeof y === "number") box = extend(box, x, y);
      else for (const child of node) pending.push(child);
    } else if (node && typeof node === "object") {
      const { bbox, coordinates, geometry, geometries, features } = node as Record<string, unknown>;
      // Only a declared box can say that the shape crosses the antimeridian.
      const declared = node === geoJson && boxOfNumbers(bbox);
      if (declared) return declared;
      pending.push(coordinates ?? geometry ?? geometries ?? features);
    }
  }
  return box;
}

/** Longitude comes first, unless a GeoSPARQL literal names EPSG:4326. Other systems give no box. */
function boxOfWkt(wkt: string): BoundingBox | undefined {
  const [matched, crs = "CRS84", srid = "4326"] = WKT.exec(wkt.trim()) ?? [];
  const latitudeFirst = /\b(?:4326|4258)$/.test(crs);
  if (!matched || !/^(?:4326|4258)$/.test(srid) || !(latitudeFirst || /CRS:?84/i.test(crs))) return undefined;

  let box: BoundingBox | undefined;
  for (const [, x, y] of wkt.matchAll(WKT_POSITION)) box = extend(box, Number(x), Number(y));
  return box && latitudeFirst ? swapAxes(box) : box;
}

export function swapAxes([a, b, c, d]: BoundingBox): BoundingBox {
  return [b, a, d, c];
}

const EARTH_RADIUS = 6_378_137;
const degrees = (radians: number): number => Number(((radians * 180) / Math.PI).toFixed(6));

/** From EPSG:3857 metres. */
export function fromWebMercator([west, south, east, north]: BoundingBox): BoundingBox {
  const latitude = (y: number): number => degrees(Math.atan(Math.sinh(y / EARTH_RADIUS)));
  return [degrees(west / EARTH_RADIUS), latitude(south), degrees(east / EARTH_RADIUS), latitude(north)];
}

function extend(box: BoundingBox | undefined, x: number, y: number): BoundingBox {
  if (!box) return [x, y, x, y];
  return [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)];
}
