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
