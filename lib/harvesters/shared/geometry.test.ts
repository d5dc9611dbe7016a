import fc from "fast-check";
import { expect, test } from "vitest";
import { boxOf } from "./geometry";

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
