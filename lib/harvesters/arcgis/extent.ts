import type { BoundingBox } from "../../model/dataset/dataset";
import { boxOfGeoJson, boxOfNumbers, fromWebMercator } from "../shared/geometry";
import { asNumber, asObject, asText } from "../shared/loose-json";

const WEB_MERCATOR = [3857, 102100, 102113, 900913];
const GEOGRAPHIC = /^(?:4\d{3}|104\d{3}|6318|7844)$/;

/** EPSG's runs of UTM zones, on WGS 84, ETRS89, NAD83, GDA94 and GDA2020. A code ends in its zone. */
const UTM_ZONES = [
  { first: 32601, last: 32660, south: false },
  { first: 32701, last: 32760, south: true },
  { first: 25828, last: 25838, south: false },
  { first: 26901, last: 26923, south: false },
  { first: 28348, last: 28358, south: true },
  { first: 7846, last: 7859, south: true },
];

/** An extent in degrees, where its system is geographic, Web Mercator or UTM. */
export function boxOfExtent(extent: unknown, serviceReference: unknown): BoundingBox | undefined {
  const { xmin, ymin, xmax, ymax, spatialReference = serviceReference } = asObject(extent);
  const box = boxOfNumbers([xmin, ymin, xmax, ymax]);
  if (!box) return undefined;

  const reference = asObject(spatialReference);
  const code = asNumber(reference.latestWkid ?? reference.wkid) ?? 0;
  const wkt = asText(reference.wkt) ?? "";
  if (GEOGRAPHIC.test(String(code)) || wkt.startsWith("GEOGCS")) return box;
  if (WEB_MERCATOR.includes(code) || /^PROJCS\["WGS_1984_Web_Mercator/.test(wkt)) return fromWebMercator(box);

  const zones = UTM_ZONES.find(({ first, last }) => code >= first && code <= last);
  if (!zones) return undefined;
  // Edges curve in degrees, so their middles count as well as the corners.
  const [west, south, east, north] = box;
  const points = [west, (west + east) / 2, east].flatMap((x) =>
    [south, north].map((y) => fromUtm(x - 500_000, zones.south ? y - 10_000_000 : y, code % 100)),
  );
  return boxOfGeoJson(points);
}

/** The first term of Krüger's series, which is within a few metres: plenty for a bounding box. */
function fromUtm(easting: number, northing: number, zone: number): [longitude: number, latitude: number] {
  const n = 0.00167922;
  const radius = 0.9996 * 6_367_449.146;
  const [x, y] = [easting / radius, northing / radius];
  const xi = y - (n / 2) * Math.sin(2 * y) * Math.cosh(2 * x);
  const eta = x - (n / 2) * Math.cos(2 * y) * Math.sinh(2 * x);
  const conformal = Math.asin(Math.sin(xi) / Math.cosh(eta));

  const degrees = (radians: number, from = 0): number =>
    Number((from + (radians * 180) / Math.PI).toFixed(4));
  return [
    degrees(Math.atan2(Math.sinh(eta), Math.cos(xi)), zone * 6 - 183),
    degrees(conformal + 2 * n * Math.sin(2 * conformal)),
  ];
}
