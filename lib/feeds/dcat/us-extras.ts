import { z } from "zod";
import { CODE_LISTS, FILE_FIELDS, RECORD_FIELDS } from "@/lib/vocabulary/dcat-us-fields";

/** What a version's schema demands of the fields that the document has no place for. */
type Shapes = ReadonlyMap<string, z.ZodType>;

const shapes = (...groups: [names: string, shape: z.ZodType][]): Shapes =>
  new Map(groups.flatMap(([names, shape]) => names.split(/\s+/).map((name) => [name, shape] as const)));

const Link = z.string().regex(/^https?:\/\/[\w.~:/?#[\]@!$&'()*+,;=%-]+$/);
const Node = z.record(z.string(), z.unknown());
const CODES: [string, z.ZodType][] = [
  ["bureauCode", z.array(z.string().regex(/\d{3}:\d{2}/))],
  ["programCode", z.array(z.string().regex(/\d{3}:\d{3}/))],
  ["dataQuality", z.boolean()],
  ["accessLevel", z.never()],
];

export const SHAPES_1_1 = shapes(
  ...CODES,
  ["describedBy conformsTo", Link],
  ["describedByType", z.string().regex(/^[-\w]+\/[-\w.]+(?:\+[-\w]+)?$/)],
  ["primaryITInvestmentUII", z.string().regex(/\d{3}-\d{9}/)],
  ["systemOfRecords", z.string()],
);

export const SHAPES_3 = shapes(
  ...CODES,
  [
    `sample metadataDistribution source category hasQualityMeasurement page wasAttributedTo wasGeneratedBy wasUsedBy
    accessRestriction useRestriction conformsTo otherIdentifier`,
    z.array(Node),
  ],
  ["supportedSchema first last hasCurrentVersion describedBy cuiRestriction", Node],
  ["status representationTechnique availability", z.union([z.string(), Node])],
  [
    `versionNotes liabilityStatement purpose scopeNote compressFormat packageFormat spatialResolutionInMeters
    temporalResolution`,
    z.string(),
  ],
  ["characterEncoding", z.array(z.string())],
  ["image", Link],
  ["seriesMember", z.never()],
);

/** Each extra as a field of its own. One whose name the schema or this feed uses otherwise goes under `extras`. */
export function usExtras(
  extras: Record<string, string> | undefined,
  of: "record" | "file",
  demanded: Shapes,
): object | undefined {
  if (!extras) return undefined;
  const taken = of === "record" ? RECORD_FIELDS : FILE_FIELDS;
  const fields: [string, unknown][] = [];
  const others: [string, string][] = [];
  for (const [name, text] of Object.entries(extras)) {
    const value = valueOf(name, text);
    const fits =
      !taken.has(name) && name[0] !== "@" && (demanded.get(name)?.safeParse(value).success ?? true);
    if (fits) fields.push([name, value]);
    else others.push([name, text]);
  }
  return { ...Object.fromEntries(fields), extras: others.length ? Object.fromEntries(others) : undefined };
}

function valueOf(name: string, text: string): unknown {
  if (CODE_LISTS.has(name)) return text.split(", ");
  if (name === "dataQuality" && (text === "true" || text === "false")) return text === "true";
  if (text[0] !== "[" && text[0] !== "{") return text;
  try {
    // JSON that a reader would not write back the same, as with a long number, stays text.
    const value: unknown = JSON.parse(text);
    return JSON.stringify(value) === text ? value : text;
  } catch {
    return text;
  }
}
