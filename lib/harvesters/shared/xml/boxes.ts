import type { BoundingBox } from "@/lib/model/dataset/dataset";
import type { XmlElement } from "@/lib/xml/element";

/** A box from its four sides as text, west first. Some locales write a decimal comma. */
export function boxOfTexts(sides: (string | undefined)[]): BoundingBox | undefined {
  const box = sides.map((side) => Number(side?.replace(",", ".") || NaN));
  return box.length === 4 && box.every(Number.isFinite) ? (box as BoundingBox) : undefined;
}

/** A box from two corners that are each written as "x y". */
export function boxOfCorners(corners: string[]): BoundingBox | undefined {
  return boxOfTexts(corners.flatMap((corner) => corner.split(/\s+/).slice(0, 2)));
}

/** ISO and DataCite name the sides alike; ISO wraps each number in one more element. */
export function boxOfSides(element: XmlElement): BoundingBox | undefined {
  const sides = ["westBoundLongitude", "southBoundLatitude", "eastBoundLongitude", "northBoundLatitude"];
  return boxOfTexts(sides.map((side) => element.text(side) ?? element.one(side)?.text("*")));
}

/** The box around several. If one crosses the antimeridian, longitudes are compared on a scale of 0 to 360. */
export function enclose(candidates: (BoundingBox | undefined)[]): BoundingBox | undefined {
  const boxes = candidates.filter((box) => box !== undefined);
  if (boxes.length < 2) return boxes[0];

  const crosses = boxes.some(([west, , east]) => west > east);
  return boxes
    .map(([west, south, east, north]): BoundingBox => {
      if (!crosses) return [west, south, east, north];
      return [west < 0 ? west + 360 : west, south, west < 0 || west > east ? east + 360 : east, north];
    })
    .reduce((a, b) => [
      Math.min(a[0], b[0]),
      Math.min(a[1], b[1]),
      Math.max(a[2], b[2]),
      Math.max(a[3], b[3]),
    ]);
}
