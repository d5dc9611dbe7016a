import { geoBounds, geoPath, geoProjection } from "d3-geo";
import type { Polygon } from "geojson";
import { feature } from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import { eastward, MAP, scaleOf, type MapView } from "@/lib/model/search/map-view";

interface Land {
  shape: Polygon;
  bounds: [[west: number, south: number], [east: number, north: number]];
}

const ATLASES = {
  coarse: () => import("world-atlas/countries-110m.json"),
  fine: () => import("world-atlas/countries-50m.json"),
};
/** Views this high or higher cannot show the fine atlas's detail. */
const COARSE_FROM_SPAN = 25;
/** Keeps the stroke of a clipped shape out of sight. */
const MARGIN = 4;

const loaded: Partial<Record<keyof typeof ATLASES, Promise<Land[]>>> = {};

/** An SVG of the countries in view, from Natural Earth. It has no colours: the page that uses it gives them. */
export async function drawOutlines(view: MapView): Promise<string> {
  const detail = view.span < COARSE_FROM_SPAN ? "fine" : "coarse";
  const lands = await (loaded[detail] ??= ATLASES[detail]().then((atlas) => landsOf(atlas.default)));

  const [xScale, yScale] = scaleOf(view);
  const projection = geoProjection((longitude, latitude) => [longitude * xScale, latitude * yScale])
    .scale(180 / Math.PI)
    .rotate([-view.longitude, 0])
    .center([0, view.latitude])
    .translate([MAP.width / 2, MAP.height / 2])
    .precision(0)
    .clipExtent([
      [-MARGIN, -MARGIN],
      [MAP.width + MARGIN, MAP.height + MARGIN],
    ]);

  const path = geoPath(projection).digits(1);
  const outlines = lands.flatMap(({ shape, bounds }) => (isInView(bounds, view) && path(shape)) || []);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${MAP.width} ${MAP.height}"><path id="land" d="${outlines.join("")}"/></svg>`;
}

function landsOf(atlas: unknown): Land[] {
  const topology = atlas as Topology<{ countries: GeometryCollection }>;
  return feature(topology, topology.objects.countries)
    .features.flatMap(({ geometry }): Polygon[] => {
      if (geometry.type === "Polygon") return [geometry];
      if (geometry.type !== "MultiPolygon") return [];
      return geometry.coordinates.map((coordinates) => ({ type: "Polygon", coordinates }));
    })
    .map((shape) => ({ shape, bounds: geoBounds(shape) }));
}

function isInView([[west, south], [east, north]]: Land["bounds"], view: MapView): boolean {
  if (south > view.latitude + view.span / 2 || north < view.latitude - view.span / 2) return false;
  const halfView = MAP.width / scaleOf(view)[0] / 2;
  const offset = eastward(west, view.longitude);
  return offset <= eastward(west, east) + halfView || offset >= 360 - halfView;
}
