import { z } from "zod";
import { Paging } from "@/lib/model/paging";
import { SearchFilters } from "@/lib/model/search/search";
import { endOfPeriod, normaliseDate } from "@/lib/model/text/dates";
import { treeOf } from "@/lib/search/filter/parameters";
import { allOf, anyOf, type FilterTree, not, type Span } from "@/lib/search/filter/tree";
import { asPhrase } from "@/lib/search/text/parse-query";
import { datasetUri } from "../identity";

export const MOST_RECORDS = 1000;
export const SORTABLES = ["id", "title", "updated"] as const;
export type Sortable = (typeof SORTABLES)[number];

const LIST_SCHEMA = { type: "array", items: { type: "string" } };

/** The standard's lists are separated by commas. */
const list = (most: number, description: string): z.ZodType<string[] | undefined> =>
  z
    .string()
    .transform((text) => text.split(",").flatMap((item) => item.trim() || []))
    .pipe(z.array(z.string()).max(most, `Give at most ${most}.`))
    .optional()
    .meta({ ...LIST_SCHEMA, description });

/** Records have no heights, so those of a box with six numbers rule nothing out. */
const Box = z
  .string()
  .transform((text) => text.replace(/^([^,]+,[^,]+),[^,]+(,[^,]+,[^,]+),[^,]+$/, "$1$2"))
  .pipe(SearchFilters.shape.bbox as z.ZodType<SearchFilters["bbox"], string>);

const Interval = z
  .string()
  .transform(readInterval)
  .pipe(
    z.custom<Span<number>>(
      Boolean,
      "Write a date or time, or two with a slash between. An open end is two dots.",
    ),
  );

function readInterval(text: string): Span<number> | undefined {
  const ends = text.split("/").map((end) => (end === "" || end === ".." ? null : normaliseDate(end)));
  if (ends.length > 2 || ends.includes(undefined) || !ends.some(Boolean)) return undefined;
  const [start, end] = [ends[0], ends.at(-1)];
  const span = { from: start ? Date.parse(start) : undefined, until: end ? endOfPeriod(end) : undefined };
  return (span.from ?? -Infinity) < (span.until ?? Infinity) ? span : undefined;
}

export const FormatQuery = z.object({
  f: z.enum(["json", "geojson"], "The only format is json.").optional(),
  profile: z.string().optional().describe("Each reply has one profile, whichever is preferred"),
});

export const ItemsQuery = SearchFilters.extend({
  ...FormatQuery.shape,
  q: list(20, "Any of these words or phrases"),
  bbox: Box.optional().meta({
    type: "array",
    items: { type: "number" },
    description: "Overlaps west,south,east,north, or has no geometry",
  }),
  datetime: Interval.optional().describe("Its data covers some of this time, or it has no time"),
  type: list(100, "dataset, series or service"),
  ids: list(MOST_RECORDS, "Any of these records"),
  externalIds: list(20, "Has any of these identifiers"),
  sortby: list(SORTABLES.length, "Sortables, each with a minus sign for descending order"),
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .transform((limit) => Math.min(limit, MOST_RECORDS))
    .default(10)
    .meta({ maximum: MOST_RECORDS, default: 10, description: "A larger one counts as the maximum" }),
  offset: Paging.shape.offset,
  after: z.string().max(100).optional().describe("Only records with a later id"),
});
export type ItemsQuery = z.infer<typeof ItemsQuery>;

export function filterOf({ q, bbox, datetime, type, ids, externalIds, ...filters }: ItemsQuery): FilterTree {
  const trees: (FilterTree | undefined)[] = [
    treeOf(filters),
    q?.length ? anyOf(q.map((text) => ({ op: "words", text: asPhrase(text) }))) : undefined,
    bbox && unlessUnknown({ op: "overlaps", bbox }, { op: "overlaps", bbox: [-180, -90, 180, 90] }),
    datetime &&
      unlessUnknown({ op: "during", field: "temporal", ...datetime }, { op: "during", field: "temporal" }),
    type && { op: "is", field: "kind", values: type },
    ids && { op: "is", field: "id", values: ids },
    externalIds && identifiedBy(externalIds),
  ];
  return allOf(trees.filter((tree) => tree !== undefined));
}

/** By the standard, a record that has no geometry or no time passes any test of it. */
const unlessUnknown = (test: FilterTree, isKnown: FilterTree): FilterTree => anyOf([test, not(isKnown)]);

function identifiedBy(values: string[]): FilterTree {
  const own = datasetUri("");
  const ids = values.flatMap((value) => (value.startsWith(own) ? value.slice(own.length) : []));
  return anyOf([
    { op: "is", field: "identifier", values },
    { op: "is", field: "id", values: ids },
  ]);
}
