import { z } from "zod";
import { AppError } from "@/lib/model/errors";
import { Flag, Id } from "@/lib/model/paging";

const Count = z.coerce.number("Invalid integer").int("Invalid integer").min(0, "Must be a natural number");
const Names = z.union([z.string().max(100_000), z.array(z.string()).max(5000)]);
const SearchText = z.string().max(1000);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A query string carries objects as JSON text. */
const fromJson = (value: unknown): unknown =>
  typeof value === "string" && /^\s*[[{]/.test(value) ? parseJson(value) : value;

const FilterObject = z.record(z.string(), z.unknown());

export const Selection = z.object({
  filters: z.preprocess(
    fromJson,
    z.union([FilterObject, z.array(FilterObject)], "Must be a JSON object, or a list of them").optional(),
  ),
  q: z.preprocess(
    (q) =>
      typeof q === "number"
        ? String(q)
        : typeof q === "string" && q.trim().startsWith("{")
          ? parseJson(q)
          : q,
    z.union([SearchText, z.record(z.string(), SearchText)], "Must be text, or an object of texts").optional(),
  ),
  full_text: SearchText.optional(),
  plain: Flag.optional(),
  language: z.string().max(50).optional(),
  fields: Names.optional(),
  sort: Names.optional(),
  distinct: Flag.optional(),
  limit: Count.optional(),
  offset: Count.optional(),
});
export type Selection = z.infer<typeof Selection>;

export const Resource = z.object({ resource_id: Id });

// Strict, as CKAN is: a misspelt "filter" would otherwise return the whole table.
export const Search = z.strictObject({
  ...Resource.shape,
  ...Selection.shape,
  include_total: Flag.default(true),
  records_format: z.enum(["objects", "lists", "csv", "tsv"]).default("objects"),
  total_estimation_threshold: Count.optional(),
  include_next_page: Flag.optional(),
});
export type Search = z.infer<typeof Search>;

export const Dump = Selection.extend({
  format: z.enum(["csv", "tsv", "json", "xml", "jsonl", "parquet"]).default("csv"),
  bom: Flag.default(false),
});

/** Drops what says nothing, such as empty values and jQuery's own parameters, and reads `id` as `resource_id`. */
export function tidy({
  id,
  callback: _callback,
  _,
  ...given
}: Record<string, unknown>): Record<string, unknown> {
  const entries = Object.entries({ resource_id: id, ...given });
  return Object.fromEntries(
    entries.filter(([, value]) => value !== "" && value !== null && value !== undefined),
  );
}

/** Files a refusal under the parameter that caused it, which is where CKAN's clients look for it. */
export function blaming<Result>(field: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw blame(field, error);
  }
}

export function blame(field: string, error: unknown): unknown {
  if (!(error instanceof AppError) || error.fields.length > 0) return error;
  const isCallers = error.kind === "invalid" || error.kind === "too_large";
  return isCallers ? new AppError(error.kind, error.words, [{ field, message: error.message }]) : error;
}
