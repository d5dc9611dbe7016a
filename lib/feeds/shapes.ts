import type { BoundingBox } from "@/lib/model/dataset/dataset";

export type Geometry = { bbox: BoundingBox } & (
  { type: "Polygon"; coordinates: number[][][] } | { type: "MultiPolygon"; coordinates: number[][][][] }
);

/** A box as GeoJSON. One that crosses the antimeridian is cut there, or readers would turn it inside out. */
export function geometryOf(bbox: BoundingBox): Geometry {
  const [west, south, east, north] = bbox;
  const polygon = (left: number, right: number): number[][][] => [
    [
      [left, south],
      [right, south],
      [right, north],
      [left, north],
      [left, south],
    ],
  ];
  return west <= east
    ? { type: "Polygon", bbox, coordinates: polygon(west, east) }
    : { type: "MultiPolygon", bbox, coordinates: [polygon(west, 180), polygon(-180, east)] };
}

export function wktOf({ type, coordinates }: Geometry): string {
  const write = (part: unknown[]): string =>
    typeof part[0] === "number" ? part.join(" ") : `(${(part as unknown[][]).map(write).join(",")})`;
  return type.toUpperCase() + write(coordinates);
}
