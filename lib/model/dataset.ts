import { z } from "zod";

const text = z.string().optional();

export const Agent = z.object({ name: text, email: text, phone: text, url: text });
export type Agent = z.infer<typeof Agent>;

export const Distribution = z.object({
  id: text.describe("The source's own identifier"),
  title: text,
  description: text,
  downloadUrl: text.describe("The file itself"),
  accessUrl: text.describe("A page or a service"),
  format: text,
  mediaType: text,
  byteSize: z.number().optional(),
  modified: text,
  describedBy: text.describe("URL of a data dictionary"),
  describedByType: text,
});
export type Distribution = z.infer<typeof Distribution>;

/** West, south, east, north in degrees. West above east crosses the antimeridian. */
export const BoundingBox = z.tuple([z.number(), z.number(), z.number(), z.number()]);
export type BoundingBox = z.infer<typeof BoundingBox>;

export const Translation = z.object({
  title: text,
  description: text,
  keywords: z.array(z.string()).optional(),
});
export type Translation = z.infer<typeof Translation>;

/**
 * The one DCAT-shaped form that every protocol maps to. Dates are ISO 8601 at the precision that the
 * source gave: a year, a month, a day, or an instant in UTC.
 */
export const DatasetDocument = z.object({
  title: z.string().min(1),
  description: text.describe("Plain text, Markdown or HTML, as the source wrote it"),
  translations: z.record(z.string(), Translation).optional().describe("By lower-case language tag"),
  keywords: z.array(z.string()),
  themes: z.array(z.string()),
  publisher: Agent.optional(),
  creators: z.array(Agent),
  contacts: z.array(Agent),
  license: z.object({ id: text, title: text, url: text }).optional(),
  rights: text.describe("Access or use constraints, in words"),
  issued: text,
  modified: text,
  updateFrequency: text,
  version: text,
  languages: z.array(z.string()),
  spatial: z.object({ bbox: BoundingBox.optional(), place: text }).optional(),
  temporal: z.object({ start: text, end: text }).optional(),
  identifiers: z.array(z.string()).describe("DOIs, URIs and other names of this dataset"),
  slug: text.describe("The name in the source's own URL, so that old links can be redirected"),
  landingPage: text,
  distributions: z.array(Distribution),
  extras: z.record(z.string(), z.string()).optional(),
});
export type DatasetDocument = z.infer<typeof DatasetDocument>;

export const DatasetField = DatasetDocument.keyof();
export type DatasetField = z.infer<typeof DatasetField>;

type Loose<T> = T extends string | number
  ? T
  : T extends readonly (infer Item)[]
    ? readonly (Loose<Item> | null | undefined)[]
    : { [Key in keyof T]?: Loose<NonNullable<T[Key]>> | null };

/** What a harvester's mapping returns: a document with any gaps, blanks and repeats still in it. */
export type DatasetDraft = Loose<DatasetDocument>;

export const DatasetStatus = z.enum(["pending", "published", "rejected", "withdrawn"]);
export type DatasetStatus = z.infer<typeof DatasetStatus>;
