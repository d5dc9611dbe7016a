import fc from "fast-check";
import { expect, test } from "vitest";
import type { BoundingBox } from "../dataset/dataset";
import { boxOf, MAP, rectangleOf, viewAround } from "./map-view";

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
