import type { BoundingBox } from "../../model/dataset/dataset";
import type { Maybe } from "../../model/dataset/tidy";

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?`;
const NUMBERS = new RegExp(NUMBER, "gi");
const WKT = /^(?:<([^>]*)>\s*|SRID=(\d+);\s*)?(?:MULTI)?(?:POINT|LINESTRING|POLYGON|GEOMETRYCOLLECTION)\b/i;
const WKT_POSITION = new RegExp(String.raw`(?:^|,)\s*(${NUMBER})\s+(${NUMBER})`, "gi");
const FOUR_NUMBERS = new RegExp(String.raw`^[[(\s]*${NUMBER}(?:[[\]()\s,;]+${NUMBER}){3}[\])\s]*$`, "i");
/** Without a decimal point, two numbers are as likely the codes of two districts. */
const POINT = new RegExp(String.raw`^(?=.*\.)\[?\s*${NUMBER}\s*,\s*${NUMBER}\s*\]?$`, "i");
const GML_POSITIONS = /<(?:\w+:)?(?:posList|pos|coordinates|lowerCorner|upperCorner)\b[^<>]*>([^<]*)/g;
const LATITUDE_FIRST = /\b(?:4326|4258)$/;

const numbersIn = (text: string): number[] => text.match(NUMBERS)?.map(Number) ?? [];

/** The box of a GeoJSON object, or of text that holds GeoJSON, WKT, GML, a point or "west,south,east,north". */
export function boxOf(value: unknown): BoundingBox | undefined {
  if (typeof value !== "string") return boxOfGeoJson(value);
  const text = value.trim();
  if (FOUR_NUMBERS.test(text)) return boxOfNumbers(numbersIn(text));
  if (POINT.test(text)) return boxOfGeoJson(numbersIn(text));
  if (/^ENVELOPE\s*\(/i.test(text)) {
    const [west, east, north, south] = numbersIn(text);
    return boxOfNumbers([west, south, east, north]);
  }
  if (!/^[{[]/.test(text)) return boxOfWkt(text) ?? boxOfGml(text);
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

const isPosition = (value: unknown): value is [number, number] =>
  Array.isArray(value) && typeof value[0] === "number" && typeof value[1] === "number";

/** Takes a geometry, a feature, a collection of either, or a list of those. */
export function boxOfGeoJson(geoJson: unknown): BoundingBox | undefined {
  const parts: (BoundingBox | undefined)[] = [];
  for (const pending = [geoJson]; pending.length > 0;) {
    const node = pending.pop();
    if (isPosition(node)) parts.push(boxOfLine([node]));
    else if (Array.isArray(node)) {
      if (isPosition(node[0])) parts.push(boxOfLine(node.filter(isPosition)));
      else for (const child of node) pending.push(child);
    } else if (node && typeof node === "object") {
      const { bbox, coordinates, geometry, geometries, features } = node as Record<string, unknown>;
      // Only a declared box can say that one unbroken shape crosses the antimeridian.
      const declared = node === geoJson && boxOfNumbers(bbox);
      if (declared) return declared;
      pending.push(coordinates ?? geometry ?? geometries ?? features);
    }
  }
  return enclose(parts);
}

/** Longitude comes first, unless a GeoSPARQL literal names EPSG:4326. Other systems give no box. */
function boxOfWkt(wkt: string): BoundingBox | undefined {
  const [matched, crs = "CRS84", srid = "4326"] = WKT.exec(wkt) ?? [];
  const latitudeFirst = LATITUDE_FIRST.test(crs);
  if (!matched || !/^(?:4326|4258)$/.test(srid) || !(latitudeFirst || /CRS:?84/i.test(crs))) return undefined;

  const lines = wkt.split("(").slice(1);
  const boxes = lines.map((line) =>
    boxOfLine([...line.matchAll(WKT_POSITION)].map(([, x, y]) => [Number(x), Number(y)])),
  );
  return enclose(latitudeFirst ? boxes.map((box) => box && swapAxes(box)) : boxes);
}

/** As in WKT, but the short "EPSG:4326" has always meant longitude first. */
function boxOfGml(gml: string): BoundingBox | undefined {
  if (!gml.startsWith("<")) return undefined;
  const crs = /\bsrsName=["']([^"']*)/.exec(gml)?.[1] ?? "CRS84";
  if (!LATITUDE_FIRST.test(crs) && !/CRS:?84/i.test(crs)) return undefined;

  const step = /\bsrsDimension=["']3/.test(gml) ? 3 : 2;
  const numbers = [...gml.matchAll(GML_POSITIONS)].flatMap(([, list = ""]) => numbersIn(list));
  const box = boxOfLine(numbers.flatMap((x, at) => (at % step ? [] : [[x, numbers[at + 1] ?? NaN]])));
  return box && LATITUDE_FIRST.test(crs) && !/^EPSG:/i.test(crs) ? swapAxes(box) : box;
}

function boxOfLine(positions: [number, number][]): BoundingBox | undefined {
  return around(positions.map(([x, y]) => [x, y, x, y]));
}

function around(boxes: BoundingBox[]): BoundingBox | undefined {
  if (boxes.length < 2) return boxes[0];
  return boxes.reduce((a, b) => [
    Math.min(a[0], b[0]),
    Math.min(a[1], b[1]),
    Math.max(a[2], b[2]),
    Math.max(a[3], b[3]),
  ]);
}

/** The box around several. It crosses the antimeridian if one of them does, or if that makes it far narrower. */
export function enclose(candidates: (BoundingBox | undefined)[]): BoundingBox | undefined {
  const boxes = candidates.filter((box) => box !== undefined);
  const plain = around(boxes);
  if (!plain || boxes.length === 1) return plain;

  const [west, south, east, north] = plain;
  const crosses = boxes.some(([from, , to]) => from > to);
  if (!crosses && (east - west <= 180 || west < -180 || east > 180)) return plain;

  const [from, to] = widestGap(boxes);
  if (from === to) return crosses ? [-180, south, 180, north] : plain;
  return crosses || 360 - (to - from) < (east - west) / 2 ? [to, south, from, north] : plain;
}

/** The widest run of longitudes that no box covers, leaving aside one across the antimeridian. */
function widestGap(boxes: BoundingBox[]): [from: number, to: number] {
  const spans = boxes
    .flatMap(([west, , east]): [number, number][] =>
      west > east
        ? [
            [west, 180],
            [-180, east],
          ]
        : [[west, east]],
    )
    .sort(([a], [b]) => a - b);
  let widest: [number, number] = [0, 0];
  let covered = spans[0]?.[1] ?? 0;
  for (const [west, east] of spans) {
    if (west - covered > widest[1] - widest[0]) widest = [covered, west];
    covered = Math.max(covered, east);
  }
  return widest;
}

export function swapAxes([a, b, c, d]: BoundingBox): BoundingBox {
  return [b, a, d, c];
}

/** Turns a box whose latitudes are longitudes, or whose corners have changed places. */
export function uprightBox(sides: readonly Maybe<number>[]): readonly Maybe<number>[] {
  let box = boxOfNumbers(sides);
  if (!box || sides.length !== 4) return sides;
  const reach = (one: number, other: number): number => Math.max(Math.abs(one), Math.abs(other));
  const latitudes = reach(box[1], box[3]);
  if (latitudes > 95 && latitudes <= 180 && reach(box[0], box[2]) <= 90) box = swapAxes(box);

  // Only a model of the whole globe, which is tall too, runs so far round it the other way.
  const [west, south, east, north] = box;
  const isReversed = west > east && west - east < 80 && Math.abs(north - south) < 100;
  return isReversed ? [east, south, west, north] : box;
}

const EARTH_RADIUS = 6_378_137;
const degrees = (radians: number): number => Number(((radians * 180) / Math.PI).toFixed(6));

/** From EPSG:3857 metres. */
export function fromWebMercator([west, south, east, north]: BoundingBox): BoundingBox {
  const latitude = (y: number): number => degrees(Math.atan(Math.sinh(y / EARTH_RADIUS)));
  return [degrees(west / EARTH_RADIUS), latitude(south), degrees(east / EARTH_RADIUS), latitude(north)];
}
