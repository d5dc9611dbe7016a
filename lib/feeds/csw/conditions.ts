import { message } from "@/lib/messages/message";
import { type BoundingBox, DatasetKind } from "@/lib/model/dataset/dataset";
import { endOfPeriod, normaliseDate } from "@/lib/model/text/dates";
import { escapeLike, likeTest } from "@/lib/search/filter/like";
import { anyOf, EVERYTHING, type FilterTree, not, type Span } from "@/lib/search/filter/tree";
import { badConstraint } from "./exception";
import { plainName } from "./namespaces";
import { PROPERTIES, type Property } from "./properties";

// The conditions that OGC Filter and CQL both have, as branches of the filter tree.

export type Comparison = "=" | "<" | "<=" | ">" | ">=";

export const QUERYABLES = [...Object.keys(PROPERTIES), "Type", "Modified", "BoundingBox"];

const BY_NAME = new Map([
  ...QUERYABLES.map((name) => [name.toLowerCase(), name] as const),
  ["any", "AnyText"],
  ["description", "Abstract"],
  ["keyword", "Subject"],
  ["date", "Modified"],
  ["changedate", "Modified"],
  ["rights", "OtherConstraints"],
  ["source", "Lineage"],
  ["geometry", "BoundingBox"],
  ["the_geom", "BoundingBox"],
]);

function queryable(asked: string): string {
  const name = BY_NAME.get(plainName(asked));
  if (!name) throw badConstraint(message("feeds.csw.unknownQueryable", { name: asked, known: QUERYABLES }));
  return name;
}

const propertyOf = (name: string): Property | undefined => (PROPERTIES as Record<string, Property>)[name];
const unsuited = (name: string): Error => badConstraint(message("feeds.csw.unsuitedTest", { name }));

export function compare(asked: string, comparison: Comparison, value: string): FilterTree {
  const name = queryable(asked);
  const property = propertyOf(name);
  if (name === "Modified") return { op: "during", field: "changed", ...spanOf(comparison, datesOf(value)) };
  if (property && property.type !== "text") {
    const extent = property.type === "date" ? datesOf(value) : numbersOf(value);
    return { op: "document", property: name, ...spanOf(comparison, extent) };
  }
  if (name === "Identifier") {
    if (comparison !== "=")
      return { op: "between", field: "id", ...spanOf(comparison, [value, `${value}\0`]) };
    return anyOf((["id", "identifier"] as const).map((field) => ({ op: "is", field, values: [value] })));
  }
  if (comparison !== "=") throw unsuited(name);
  return like(name, escapeLike(property?.spell?.(value) ?? value));
}

/** `first` and `after` are the ends of what a value means, as a date means a whole day. */
function spanOf<End>(comparison: Comparison, [first, after]: [End, End]): Span<End> {
  if (comparison === "=") return { from: first, until: after };
  if (comparison[0] === "<") return { until: comparison === "<" ? first : after };
  return { from: comparison === ">" ? after : first };
}

function datesOf(value: string): [number, number] {
  const date = normaliseDate(value);
  if (!date) throw badConstraint(message("feeds.csw.badDate", { value }));
  // Records give times in whole seconds.
  return [Date.parse(date), /:\d\dZ$/.test(date) ? Date.parse(date) + 1000 : endOfPeriod(date)];
}

function numbersOf(value: string): [number, number] {
  const number = value.trim() ? Number(value) : Number.NaN;
  if (!Number.isFinite(number)) throw badConstraint(message("feeds.csw.badNumber", { value }));
  return [number, number + Math.max(Math.abs(number) * Number.EPSILON, Number.MIN_VALUE)];
}

const WORDS_ALONE = /^(%?)((?:\\.|[^%_\\])*)\1$/su;

export function like(asked: string, pattern: string): FilterTree {
  const name = queryable(asked);
  if (name === "Type")
    return { op: "is", field: "kind", values: DatasetKind.options.filter(likeTest(pattern)) };
  if (!propertyOf(name)) throw unsuited(name);
  if (name !== "AnyText") return { op: "document", property: name, like: pattern };

  // Clients put what a person typed here, bare or between two wildcards, and mean a search for those words.
  const words = pattern === "%" ? "" : WORDS_ALONE.exec(pattern)?.[2]?.replace(/\\(.)/gsu, "$1");
  if (words === undefined) return { op: "document", property: name, like: `%${pattern}%` };
  return words.trim() ? { op: "words", text: words } : EVERYTHING;
}

export function isNull(asked: string): FilterTree {
  const name = queryable(asked);
  if (name === "BoundingBox") return not(overlaps(name, [-180, -90, 180, 90]));
  return not(propertyOf(name) ? { op: "document", property: name } : EVERYTHING);
}

/** Longitude comes first unless EPSG's own order is asked for by a URN or a URL. GeoNetwork names no system. */
export function overlaps(asked: string, numbers: number[], system = "CRS84"): FilterTree {
  if (queryable(asked) !== "BoundingBox") throw unsuited(asked);
  if (!/(?:CRS:?84|[:/#]4326|[:/#]4258)$/i.test(system))
    throw badConstraint(message("feeds.csw.unknownSystem", { system }));
  const isLatitudeFirst = /^urn:.*EPSG|\/def\/crs\/EPSG\//i.test(system);
  const [west = Number.NaN, south = Number.NaN, east = Number.NaN, north = Number.NaN] = isLatitudeFirst
    ? [numbers[1], numbers[0], numbers[3], numbers[2]]
    : numbers;
  if (
    numbers.length !== 4 ||
    !Number.isFinite(west + east) ||
    !(south <= north && south <= 90 && north >= -90)
  )
    throw badConstraint(message("feeds.csw.badBox"));

  // A map that is zoomed out asks for more than the globe.
  const clamp = (degrees: number): number => Math.max(-180, Math.min(180, degrees));
  const bbox: BoundingBox = [clamp(west), Math.max(south, -90), clamp(east), Math.min(north, 90)];
  return { op: "overlaps", bbox };
}
