import type { BoundingBox } from "../dataset/dataset";

/** The size of every map, in the units of its SVG. */
export const MAP = { width: 600, height: 300 };

/** The part of the world that a map shows: its centre, and how many degrees it is high. */
export interface MapView {
  longitude: number;
  latitude: number;
  span: number;
}

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const WORLD: MapView = { longitude: 0, latitude: 0, span: 180 };
/** The outlines hold no detail that would tell anyone where a closer view is. */
export const CLOSEST_SPAN = 5;

/** Degrees from one meridian east to another, across the antimeridian if need be. */
export function eastward(from: number, to: number): number {
  return to >= from ? to - from : to - from + 360;
}

const wrap = (longitude: number): number => longitude - 360 * Math.round(longitude / 360);
const clamp = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));

/** A box with room around it, in whole degrees so that neighbouring datasets share one cached outline. */
export function viewAround([west, south, east, north]: BoundingBox): MapView {
  const width = eastward(west, east);
  const latitude = (south + north) / 2;
  const span = Math.ceil(
    Math.max(CLOSEST_SPAN, 1.7 * Math.max(north - south, (width * narrowing(latitude)) / 2)),
  );
  const longitude = Math.round(wrap(west + width / 2));
  if (span > 120 || width > 180) return { ...WORLD, longitude: west > east ? longitude : 0 };
  return { longitude, latitude: clamp(Math.round(latitude), Math.ceil(90 - span / 2)), span };
}

/** Meridians draw together towards the poles, and a map that ignored it would look stretched. */
function narrowing(latitude: number): number {
  return Math.max(0.35, Math.cos((latitude * Math.PI) / 180));
}

/** Map units for one degree of longitude, and for one of latitude. */
export function scaleOf({ latitude, span }: MapView): [x: number, y: number] {
  const y = MAP.height / span;
  return [Math.max(y * narrowing(latitude), MAP.width / 360), y];
}

export function rectangleOf([west, south, east, north]: BoundingBox, view: MapView): Rectangle {
  const [xScale, yScale] = scaleOf(view);
  const width = eastward(west, east);
  return {
    x: MAP.width / 2 + (wrap(west + width / 2 - view.longitude) - width / 2) * xScale,
    y: MAP.height / 2 - (north - view.latitude) * yScale,
    width: width * xScale,
    height: (north - south) * yScale,
  };
}

/** A rectangle that runs off the side of the world comes back in on the other. */
export function boxOf({ x, y, width, height }: Rectangle, view: MapView): BoundingBox {
  const [xScale, yScale] = scaleOf(view);
  const longitude = (at: number): number => wrap(view.longitude + (at - MAP.width / 2) / xScale);
  const latitude = (at: number): number => clamp(view.latitude - (at - MAP.height / 2) / yScale, 90);
  const [west, east] = width / xScale >= 360 ? [-180, 180] : [longitude(x), longitude(x + width)];
  return [west, latitude(y + height), east, latitude(y)].map((degrees) =>
    Number(degrees.toFixed(2)),
  ) as BoundingBox;
}
