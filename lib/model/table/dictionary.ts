import { z } from "zod";
import { message } from "../../messages/message";
import { AppError } from "../errors";
import { Etag } from "../etag";
import { DictionarySource } from "./table";

const words = z.array(z.string().max(200)).max(100);

/** A Table Schema field. Properties that the datastore does not act on are kept as they are. */
export const DictionaryField = z.looseObject({
  name: z.string().max(10_000),
  title: z.string().max(10_000).optional(),
  description: z.string().max(20_000).optional(),
  type: z.string().max(40).optional(),
  format: z.string().max(200).optional(),
  decimalChar: z.string().length(1).optional(),
  groupChar: z.string().max(1).optional(),
  bareNumber: z.boolean().optional(),
  trueValues: words.optional(),
  falseValues: words.optional(),
  missingValues: words.optional(),
});
export type DictionaryField = z.infer<typeof DictionaryField>;

export const Dictionary = z.looseObject({
  fields: z.array(DictionaryField).max(10_000),
  missingValues: words.optional(),
});
export type Dictionary = z.infer<typeof Dictionary>;

export const DictionaryView = z.object({
  source: DictionarySource.nullable().describe("Null when there is none"),
  dictionary: Dictionary.nullable(),
  etag: Etag,
});
export type DictionaryView = z.infer<typeof DictionaryView>;

export const TableDictionaryView = DictionaryView.extend({
  fieldOfColumn: z
    .array(z.number().nullable())
    .describe("For each column, the place of the field that matches it"),
});
export type TableDictionaryView = z.infer<typeof TableDictionaryView>;

export const DictionaryInput = z.object({
  dictionary: z
    .record(z.string(), z.unknown())
    .describe("A Table Schema: bare, in DKAN's `data` wrapper, or in a data package"),
});
export type DictionaryInput = z.infer<typeof DictionaryInput>;

const Resource = z.object({ path: z.unknown().optional(), schema: z.unknown().optional() });
const Wrapper = Resource.extend({ data: z.unknown().optional(), resources: z.array(Resource).optional() });

/** Finds the Table Schema in a JSON document. Of a data package it takes the resource named `fileName`, or the first. */
export function readDictionary(document: unknown, fileName = ""): Dictionary {
  const { schema, data, resources = [] } = Wrapper.safeParse(document).data ?? {};
  const described = resources.filter((resource) => resource.schema);
  const named = described.find(({ path }) => typeof path === "string" && path.split("/").at(-1) === fileName);
  const resource = named ?? described[0];

  const parsed = Dictionary.safeParse(withoutNulls(resource?.schema ?? schema ?? data ?? document));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const fault =
    issue && issue.path.length > 1
      ? message("model.dictionary.wrongPart", { path: issue.path.join(".") })
      : message("model.dictionary.noFields");
  throw new AppError("invalid", fault);
}

// Exporters write null for a title or format that was left empty.
function withoutNulls(schema: unknown): unknown {
  const loose = z.looseObject({ fields: z.array(z.looseObject({})) }).safeParse(schema).data;
  const fields = loose?.fields.map((field) =>
    Object.fromEntries(Object.entries(field).filter(([, value]) => value !== null)),
  );
  return loose ? { ...loose, fields } : schema;
}
