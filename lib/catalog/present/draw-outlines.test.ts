import { expect, test } from "vitest";
import type { BoundingBox } from "@/lib/model/dataset/dataset";
import { rectangleOf, viewAround } from "@/lib/model/search/map-view";
import { drawOutlines } from "./draw-outlines";

async function isLand(longitude: number, latitude: number, around: BoundingBox) {
  const view = viewAround(around);
  const { x, y } = rectangleOf([longitude, latitude, longitude, latitude], view);
  let crossings = 0;
  for (const [ring] of (await drawOutlines(view)).matchAll(/M[^Z]+/g)) {
    const points = ring
      .slice(1)
      .split("L")
      .map((point) => point.split(",").map(Number) as [number, number]);
    points.forEach(([x1, y1], index) => {
      const [x2, y2] = points.at(index - 1)!;
      if (y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1)) crossings++;
    });
  }
  return crossings % 2 === 1;
}

test("land lies under the coordinates that boxes are drawn at", async () => {
  const iceland: BoundingBox = [-25, 63, -13, 67];
  expect(await isLand(-19, 65, iceland)).toBe(true);
  expect(await isLand(-19, 62.8, iceland)).toBe(false);
  expect(await isLand(134, -25, [-180, -90, 180, 90])).toBe(true);
});

test("a map across the antimeridian has land on both sides of it", async () => {
  const chukotka: BoundingBox = [170, 62, -170, 70];
  expect(await isLand(175, 67, chukotka)).toBe(true);
  expect(await isLand(-177, 67, chukotka)).toBe(true);
  expect(await isLand(-177, 63, chukotka)).toBe(false);
});
