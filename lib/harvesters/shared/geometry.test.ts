import fc from "fast-check";
import { expect, test } from "vitest";
import type { BoundingBox } from "@/lib/model/dataset/dataset";
import { boxOf, enclose, uprightBox } from "./geometry";

test("GeoJSON and WKT of the same points give the box around them", () => {
  const degrees = (limit: number) =>
    fc.integer({ min: -limit * 1e3, max: limit * 1e3 }).map((value) => value / 1e3);
  const property = fc.property(fc.array(fc.tuple(degrees(180), degrees(90)), { minLength: 1 }), (points) => {
    const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
    const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    const feature = { type: "Feature", geometry: { type: "Polygon", coordinates: [points] } };
    const wkt = `POLYGON Z((${points.map(([x, y]) => `${x} ${y} 7`).join(", ")}))`;
    for (const shape of [feature, JSON.stringify(feature), wkt, box.join(", ")])
      expect(boxOf(shape)).toEqual(box);
  });
  fc.assert(property, { seed: 1 });
});

test("a WKT literal's system decides its axis order", () => {
  expect(boxOf("<http://www.opengis.net/def/crs/EPSG/0/4326> POINT(52 5)")).toEqual([5, 52, 5, 52]);
  expect(boxOf("<http://www.opengis.net/def/crs/OGC/1.3/CRS84> POINT(5 52)")).toEqual([5, 52, 5, 52]);
});

test.each(["Lake District", "{broken", "SRID=28992;POINT(15 46)", "1,2,3", null])("%s is no box", (value) => {
  expect(boxOf(value)).toBeUndefined();
});

const ring = (west: number, east: number) => [
  [
    [west, -18],
    [east, -18],
    [east, -16],
    [west, -18],
  ],
];

test.each<[string, unknown, number[] | undefined]>([
  ["two corners", "[[-124.8, 24.5], [-66.9, 49.4]]", [-124.8, 24.5, -66.9, 49.4]],
  ["a point", "-99.5, 41.2", [-99.5, 41.2, -99.5, 41.2]],
  ["two districts", "12, 14", undefined],
  ["Solr's envelope", "ENVELOPE(3, 7, 53, 50)", [3, 50, 7, 53]],
  [
    "GML, latitude first",
    '<gml:Envelope srsName="http://www.opengis.net/def/crs/EPSG/0/4326"><gml:lowerCorner>50 3</gml:lowerCorner><gml:upperCorner>53 7</gml:upperCorner></gml:Envelope>',
    [3, 50, 7, 53],
  ],
  ["GML in metres", '<gml:Point srsName="EPSG:28992"><gml:pos>50 3</gml:pos></gml:Point>', undefined],
  [
    "GeoJSON cut at the antimeridian",
    { coordinates: [ring(177, 180), ring(-180, -178)] },
    [177, -18, -178, -16],
  ],
  ["WKT cut there", "MULTIPOLYGON(((177 -18,180 -16)),((-180 -18,-178 -16)))", [177, -18, -178, -16]],
  ["islands in two oceans", { coordinates: [ring(-62, -61), ring(55, 56)] }, [-62, -18, 56, -16]],
])("the box of %s", (_, value, box) => expect(boxOf(value)).toEqual(box));

test("a box around several holds each of them", () => {
  const box = fc
    .tuple(fc.integer({ min: -179, max: 179 }), fc.integer({ min: -179, max: 179 }))
    .map(([west, east]): BoundingBox => [west, 0, east, 1]);
  const holds = ([west, , east]: BoundingBox, x: number) =>
    west <= east ? west <= x && x <= east : x >= west || x <= east;
  fc.assert(
    fc.property(
      fc.array(box, { minLength: 1, maxLength: 4 }),
      fc.integer({ min: -179, max: 179 }),
      (boxes, x) => {
        if (boxes.some((each) => holds(each, x))) expect(holds(enclose(boxes)!, x)).toBe(true);
      },
    ),
    { seed: 16, numRuns: 2000 },
  );
});

test.each([
  [
    [24.5, -124.8, 49.4, -66.9],
    [-124.8, 24.5, -66.9, 49.4],
  ],
  [
    [7, 50, 3, 53],
    [3, 50, 7, 53],
  ],
  [
    [19, 41, -169, 82],
    [19, 41, -169, 82],
  ],
  [
    [20.5, -89, 19.5, 89],
    [20.5, -89, 19.5, 89],
  ],
])("%j upright is %j", (box, upright) => expect(uprightBox(box)).toEqual(upright));
