import fc from "fast-check";
import { expect, test } from "vitest";
import type { BoundingBox } from "./dataset";
import { boxOf, describeBox, MAP, rectangleOf, viewAround } from "./map-view";

const longitude = fc.integer({ min: -179, max: 179 });
const latitude = fc.integer({ min: -90, max: 90 });

test("every box fits the map drawn around it, and reads back as itself", () => {
  fc.assert(
    fc.property(longitude, latitude, longitude, latitude, (west, a, east, b) => {
      const box: BoundingBox = [west, Math.min(a, b), east, Math.max(a, b)];
      const view = viewAround(box);
      const area = rectangleOf(box, view);
      expect(Math.min(area.x, area.y)).toBeGreaterThan(-1);
      expect(area.x + area.width).toBeLessThan(MAP.width + 1);
      expect(area.y + area.height).toBeLessThan(MAP.height + 1);
      boxOf(area, view).forEach((degrees, side) => expect(degrees).toBeCloseTo(box[side]!));
    }),
    { seed: 6, numRuns: 500 },
  );
});

test("a box is described by its sides, and a point once", () => {
  expect(describeBox([177, -21, -178.123, -12])).toBe("21°S to 12°S, 177°E to 178.12°W");
  expect(describeBox([8.5, 47.4, 8.5, 47.4])).toBe("47.4°N, 8.5°E");
});
