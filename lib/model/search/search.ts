import { z } from "zod";
import { message } from "../../messages/message";
import { saying } from "../../messages/say";
import { findLanguage, languageTag } from "../../vocabulary/languages";
import { type BoundingBox, DatasetKind } from "../dataset/dataset";
import { Flag, Id, listOf, Paging } from "../paging";
import { normaliseDate } from "../text/dates";
import { FACETS, FILTERS, SORTS } from "./facets";

/** A form sends its empty fields too. */
const unlessBlank = <Value extends z.ZodType>(
  value: Value,
): z.ZodOptional<z.ZodType<z.output<Value> | undefined>> =>
  z.preprocess((given) => (given === "" ? undefined : given), value.optional()).optional();

const valuesOf = <Value extends z.ZodType<string, string>>(
  value: Value,
): z.ZodOptional<z.ZodType<z.output<Value>[]>> =>
  z
    .union([z.string(), z.array(z.string()).max(100, saying(message("model.input.tooManyValues")))])
    .transform((given) => [given].flat().filter(Boolean))
    .pipe(z.array(value) as z.ZodType<z.output<Value>[], string[]>)
    .optional();

const values = (description: string): z.ZodOptional<z.ZodType<string[]>> =>
  valuesOf(z.string()).describe(description);

/** One value for a language, whatever its code and region: "de" for "ger", "de-CH" and "German". */
export const languageValue = (code: string): string | undefined =>
  languageTag(findLanguage(code)?.code ?? code)?.split("-")[0];

const Period = z
  .string()
  .transform(normaliseDate)
  .pipe(z.string(saying(message("model.input.badDate"))));

const BOX_HELP = "Write the area as west,south,east,north in degrees, with south below north.";
const Box = z
  .string()
  .transform((text) => text.split(",").map((part) => (part.trim() ? Number(part) : Number.NaN)))
  .refine(
    (box) =>
      box.length === 4 &&
      box.every((degrees, side) => Math.abs(degrees) <= (side % 2 ? 90 : 180)) &&
      Number(box[1]) <= Number(box[3]),
    BOX_HELP,
  )
  .transform((box) => box as BoundingBox);

/** What chooses datasets, in search and in every feed. */
export const SearchFilters = z.object({
  q: z
    .string()
    .max(1000, saying(message("model.input.searchTooLong")))
    .optional()
    .describe('Words that must all occur. Put a phrase in "double quotes"'),
  repository: values("Repository ids; any of them"),
  protocol: values("Any of them"),
  publisher: values("Any of them"),
  format: values("Any of them"),
  license: values("Any of them"),
  keyword: values("All of them"),
  theme: values("URIs; any of them"),
  language: valuesOf(z.string().transform((code) => languageValue(code) ?? code)).describe(
    "Language codes; any of them",
  ),
  kind: valuesOf(DatasetKind).describe("dataset, series or service; any of them"),
  hvd: unlessBlank(Flag).describe("Whether it is a high-value dataset under EU law"),
  hasTable: unlessBlank(Flag).describe("Whether its rows can be explored here"),
  from: unlessBlank(Period).describe("Last updated in or after this year, month or day"),
  to: unlessBlank(Period).describe("Last updated in or before this year, month or day"),
  bbox: unlessBlank(Box).describe("Overlaps west,south,east,north. West above east crosses the antimeridian"),
  relatedTo: unlessBlank(Id).describe("Has a relation to the dataset with this id"),
  relation: values("Has a relation of one of these types, such as inSeries; with relatedTo, to that dataset"),
});
export type SearchFilters = z.infer<typeof SearchFilters>;

export const SearchQuery = SearchFilters.extend({
  sort: unlessBlank(z.enum(SORTS)).describe("Best match, then newest, unless given"),
  lang: z.string().max(500).optional().describe("Preferred languages, written as in Accept-Language"),
  facetLimit: z.coerce
    .number()
    .int()
    .min(0)
    .max(1000)
    .optional()
    .describe("Values for each facet; 30 unless given"),
  limit: Paging.shape.limit.unwrap().default(20),
  offset: Paging.shape.offset,
});
export type SearchQuery = z.infer<typeof SearchQuery>;

export const Segment = z.object({ text: z.string(), match: z.boolean() });
export type Segment = z.infer<typeof Segment>;

export const Origin = z.object({
  datasetId: z.string(),
  repositoryId: z.string(),
  repositoryName: z.string(),
});
export type Origin = z.infer<typeof Origin>;

export const SearchHit = z.object({
  id: z.string(),
  kind: DatasetKind,
  title: z.string(),
  language: z.string().optional().describe("Of the title and excerpt, where it is known"),
  highlightedTitle: z.array(Segment),
  excerpt: z.array(Segment).describe("Plain text, cut where it matches the query"),
  publisher: z.string().optional(),
  modified: z.string().optional(),
  license: z.string().optional(),
  formats: z.array(z.string()),
  hasTable: z.boolean(),
  origins: z.array(Origin).describe("Every repository that lists this dataset, this copy's first"),
});
export type SearchHit = z.infer<typeof SearchHit>;

export const FacetValue = z.object({
  value: z.string(),
  label: z.string(),
  count: z.number(),
  selected: z.boolean(),
});
export type FacetValue = z.infer<typeof FacetValue>;

export const SearchResults = listOf(SearchHit).extend({
  facets: z.record(z.enum(FACETS), z.array(FacetValue)),
  relatedTo: z.string().optional().describe("The title of the dataset that the filter relatedTo names"),
  totalWithout: z
    .partialRecord(z.enum(FILTERS), z.number())
    .describe("For each filter in use, how many results there would be without it"),
});
export type SearchResults = z.infer<typeof SearchResults>;
