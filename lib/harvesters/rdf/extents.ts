import type { Area, BoundingBox, DatasetDraft, Period } from "../../model/dataset/dataset";
import { isLiteral, predicatesOf, type Value } from "../../model/dataset/statements";
import { readDate } from "../../model/text/read-date";
import { authorityCode } from "../../vocabulary/code-lists";
import type { Name } from "../../vocabulary/namespaces";
import { periodOf } from "../shared/dcat-terms";
import { boxOf, enclose } from "../shared/geometry";
import { type Fits, named, only } from "./rest";
import { datesOf, labelOf, labelsOf, plainsOf, uriOf, valuesOf } from "./values";

const boxIn = (value: Value): BoundingBox | undefined =>
  isLiteral(value) ? boxOf(value["@value"]) : undefined;

export function areasOf(values: Value[], languages: string[]): Pick<DatasetDraft, "spatial" | "areas"> {
  const isName = (value: Value): boolean => isLiteral(value) && !boxIn(value);
  const areas: Area[] = [
    ...labelsOf(values.filter(isName), languages).map((place) => ({
      place: authorityCode(place),
      uri: place,
    })),
    ...values.filter((value) => !isName(value)).map((value) => areaOf(named(value), languages)),
  ];
  if (areas.length < 2) return { spatial: areas[0] };
  const place = areas.flatMap((area) => area.place ?? []).join(", ");
  return { spatial: { bbox: enclose(areas.map(({ bbox }) => bbox)), place }, areas };
}

function areaOf(location: Value, languages: string[]): Area {
  if (isLiteral(location)) return { bbox: boxIn(location) };
  const shapes = valuesOf(
    location,
    "dcat:bbox",
    "locn:geometry",
    "gsp:asWKT",
    "gsp:hasGeometry",
    "dcat:centroid",
  ).flatMap((shape) => (isLiteral(shape) ? shape : valuesOf(shape, "gsp:asWKT", "gsp:asGeoJSON")));
  // WKT cannot say that a box crosses the antimeridian, but GeoJSON beside it can.
  const crossing = valuesOf(location, "locn:geometry")
    .map(boxIn)
    .find((box) => box && box[0] > box[2]);
  const uri = uriOf(location);
  return {
    bbox: crossing ?? boxAround(shapes),
    place: labelOf(location, languages) ?? (uri && authorityCode(uri)),
    uri,
  };
}

/** A place often has its shapes in several notations. One is enough, and GML's axes are the least sure. */
function boxAround(shapes: Value[]): BoundingBox | undefined {
  const isGml = (shape: Value): boolean => /gml/i.test(String(shape["@type"]));
  const readable = shapes.filter(boxIn);
  const chosen = readable.find((shape) => !isGml(shape)) ?? readable[0];
  return enclose(readable.filter((shape) => shape["@type"] === chosen?.["@type"]).map(boxIn));
}

/** The shapes of these places, as the source wrote them. */
export function shapesOf(locations: Value[]): string[] {
  return locations.flatMap((location) => plainsOf(location, "dcat:bbox", "locn:geometry", "gsp:asWKT"));
}

/** A shape is no more than its box if it has no other numbers. */
function isBox(shape: Value): boolean {
  const sides = boxIn(shape)?.concat(180, -180);
  const numbers = isLiteral(shape) ? shape["@value"].match(/-?\d+(?:\.\d+)?/g) : undefined;
  return !!sides && !!numbers?.every((number) => sides.includes(Number(number)));
}

const isLabelled = only("skos:prefLabel", "owl:sameAs");

export const fitsAreas: Fits = (locations) =>
  locations.every((location) => {
    if (isLiteral(location)) return boxIn(location) ? isBox(location) : !location["@language"];
    return predicatesOf(location).every(
      ([predicate, values]) => values.every(isBox) || isLabelled([{ [predicate]: values }]),
    );
  });

const ENDS = {
  start: { instant: "time:hasBeginning", dates: ["dcat:startDate", "schema:startDate"] },
  end: { instant: "time:hasEnd", dates: ["dcat:endDate", "schema:endDate"] },
} satisfies Record<string, { instant: Name; dates: Name[] }>;

function periodIn(period: Value): Period {
  const dates = (side: keyof typeof ENDS): string[] => {
    if (isLiteral(period)) return [readDate(periodOf(period["@value"])?.[side]) ?? []].flat();
    const instants = valuesOf(period, ENDS[side].instant).flatMap((at) =>
      datesOf(at, "time:inXSDDateTimeStamp", "time:inXSDDateTime", "time:inXSDDate"),
    );
    return [...datesOf(period, ...ENDS[side].dates), ...instants].sort();
  };
  return { start: dates("start")[0], end: dates("end").at(-1) };
}

export function periodsOf(values: Value[]): Pick<DatasetDraft, "temporal" | "periods"> {
  const periods = values.map(periodIn);
  // Sorting puts an open end last, where it belongs.
  const all = (side: keyof Period): (string | undefined)[] =>
    periods.flatMap((period) => ((period.start ?? period.end) ? [period[side]] : [])).sort();
  const unread = values.map((period) => ({
    start: plainsOf(period, ...ENDS.start.dates).find((text) => !readDate(text)),
    end: plainsOf(period, ...ENDS.end.dates).find((text) => !readDate(text)),
  }));
  // What is no date goes no further than the job's warnings.
  return { temporal: { start: all("start")[0], end: all("end").at(-1) }, periods: [...periods, ...unread] };
}

export const fitsPeriods: Fits = (values) =>
  values.every((value) => {
    const read = Object.values(periodIn(value)).filter(Boolean).length;
    return read > 0 && (isLiteral(value) || predicatesOf(value).length === read);
  });
