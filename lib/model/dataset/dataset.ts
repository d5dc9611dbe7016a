import { z } from "zod";
import { AccessRights } from "../../vocabulary/access-rights";
import { Statements } from "./statements";

const text = z.string().optional();

const texts = z.array(z.string()).optional();
const statements = Statements.optional();

export const Agent = z.object({
  name: text,
  email: text,
  phone: text,
  url: text,
  uri: text.describe("What names it everywhere, such as an ORCID or a ROR id"),
  affiliation: text,
  statements,
});
export type Agent = z.infer<typeof Agent>;

export const Contributor = Agent.extend({
  role: text.describe("ISO 19115's or DataCite's word, such as custodian, or a URI"),
});
export type Contributor = z.infer<typeof Contributor>;

/** Something that a record names by a code, a title, an address, or several of them. */
export const Reference = z.object({ id: text, title: text, url: text });
export type Reference = z.infer<typeof Reference>;

export const License = Reference;
export type License = Reference;

/** A specification or a thesaurus. */
export const Citation = Reference.extend({ issued: text });
export type Citation = z.infer<typeof Citation>;

export const Conformance = Citation.extend({
  result: z.enum(["failed", "untested"]).optional().describe("Absent where it conforms"),
});
export type Conformance = z.infer<typeof Conformance>;

/** What more is known of one of the keywords or themes. */
export const Concept = z.object({
  label: z.string().describe("The keyword or theme, as it stands in its list"),
  uri: text,
  scheme: Citation.optional(),
});
export type Concept = z.infer<typeof Concept>;

export const Relation = z.object({
  type: z
    .string()
    .describe("inSeries, servesDataset, or DataCite's word with a small first letter, such as isPartOf"),
  target: z.string().describe("The other's URI, or its identifier at the same source"),
  title: text,
});
export type Relation = z.infer<typeof Relation>;

export const Service = z.object({
  uri: text,
  title: text,
  type: text.describe("Such as view, download or OGC:WMS"),
  endpointUrl: text,
  endpointDescription: text.describe("URL of its capabilities or its OpenAPI document"),
  statements,
});
export type Service = z.infer<typeof Service>;

/** Who may have a dataset or a file, and what they may do with it. */
export const Terms = z.object({
  license: License.optional(),
  rights: text.describe("Access or use constraints, in words"),
  accessRights: AccessRights.optional().describe("Absent where the source does not say"),
});
export type Terms = z.infer<typeof Terms>;

/** It has terms of its own only where they differ from its dataset's. */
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
  ...Terms.shape,
  issued: text,
  languages: texts,
  status: text.describe("Such as Completed or Deprecated, or a URI"),
  checksum: z.object({ algorithm: text, value: z.string() }).optional(),
  service: Service.optional().describe("The service that gives access to it"),
  extras: z.record(z.string(), z.string()).optional(),
  statements,
});
export type Distribution = z.infer<typeof Distribution>;

/** West, south, east, north in degrees. West above east crosses the antimeridian. */
export const BoundingBox = z.tuple([z.number(), z.number(), z.number(), z.number()]);
export type BoundingBox = z.infer<typeof BoundingBox>;

export const Area = z.object({ bbox: BoundingBox.optional(), place: text, uri: text });
export type Area = z.infer<typeof Area>;

export const Period = z.object({ start: text, end: text });
export type Period = z.infer<typeof Period>;

export const DatasetKind = z.enum(["dataset", "series", "service"]);
export type DatasetKind = z.infer<typeof DatasetKind>;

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
  ...Terms.shape,
  issued: text,
  modified: text,
  updateFrequency: text,
  version: text,
  languages: z.array(z.string()),
  spatial: Area.optional().describe("All that it covers"),
  temporal: Period.optional().describe("From its first date to its last"),
  identifiers: z.array(z.string()).describe("DOIs, URIs and other names of this dataset"),
  slug: text.describe("The name in the source's own URL, so that old links can be redirected"),
  landingPage: text,
  distributions: z.array(Distribution),
  extras: z.record(z.string(), z.string()).optional(),
  kind: DatasetKind.optional().describe("Absent for a dataset"),
  service: Service.optional().describe("Of a service: how it is reached"),
  relations: z.array(Relation).optional(),
  concepts: z.array(Concept).optional(),
  groups: z.array(Reference).optional().describe("The source's own collections, as CKAN has them"),
  contributors: z.array(Contributor).optional().describe("Agents in any other role"),
  created: text,
  areas: z.array(Area).optional().describe("Each one, where there are several"),
  periods: z.array(Period).optional().describe("Each one, where there are several"),
  lineage: text.describe("Where the data came from, and how it was made"),
  conformsTo: z.array(Conformance).optional(),
  resolution: z
    .object({
      metres: z.number().optional(),
      scale: z.number().optional().describe("25000 for 1:25,000"),
      duration: text.describe("In ISO 8601, such as PT15M"),
    })
    .optional(),
  referenceSystems: texts,
  thumbnails: z.array(Reference).optional(),
  legislation: texts.describe("URIs of the laws that apply to it"),
  hvdCategories: texts.describe("URIs of the EU's categories of high-value datasets"),
  statements,
});
export type DatasetDocument = z.infer<typeof DatasetDocument>;

export const kindOf = ({ kind }: Pick<DatasetDocument, "kind">): DatasetKind => kind ?? "dataset";

export const DatasetField = DatasetDocument.keyof();
export type DatasetField = z.infer<typeof DatasetField>;

export type Loose<T> = T extends string | number | boolean
  ? T
  : T extends readonly (infer Item)[]
    ? readonly (Loose<Item> | null | undefined)[]
    : { [Key in keyof T]?: Loose<NonNullable<T[Key]>> | null };

/** What a harvester's mapping returns: a document with any gaps, blanks and repeats still in it. */
export type DatasetDraft = Loose<DatasetDocument> & {
  /** What the record holds for a field. If that is something and the field comes out empty, the job reports it. */
  given?: Partial<Record<DatasetField | "bbox", unknown>>;
};
export type DistributionDraft = Loose<Distribution>;
export type TermsDraft = Loose<Terms>;

export const DatasetStatus = z.enum(["pending", "published", "rejected", "withdrawn"]);
export type DatasetStatus = z.infer<typeof DatasetStatus>;
