import { message } from "@/lib/messages/message";
import { formatLabel } from "@/lib/model/dataset/labels";
import { FACETS } from "@/lib/model/search/facets";
import { SearchFilters } from "@/lib/model/search/search";
import { treeOf } from "@/lib/search/filter/parameters";
import { EVERYTHING, type FilterTree, NOTHING, type Span } from "@/lib/search/filter/tree";
import { PACKAGE_TYPES } from "@/lib/vocabulary/ckan-fields";
import type { Organisation } from "./organisations";
import { type Range, type ReadTerm, unsupported } from "./solr-query";
import { solrTime } from "./solr-time";

/** What is true of every published dataset. */
const CONSTANTS = new Map([
  ["capacity", "public"],
  ["state", "active"],
  ["private", "false"],
]);
const FIELDS = [
  "id",
  "name",
  "organization",
  "owner_org",
  "metadata_modified",
  "tags",
  "res_format",
  "type",
  "dataset_type",
  ...CONSTANTS.keys(),
  ...FACETS,
];

/** CKAN's fields, and search's facets by their own names. Any other is refused: ignoring it would mislead. */
export function solrFields(organisations: Organisation[]): ReadTerm {
  return (field, value) => {
    if (!FIELDS.includes(field))
      throw unsupported(message("feeds.ckan.unknownField", { field, fields: FIELDS }));
    if (field === "metadata_modified") {
      const range =
        typeof value === "string" ? { from: value, to: value, includesFrom: true, includesTo: true } : value;
      return { op: "during", field: "changed", ...spanOf(range, solrTime, (time) => time + 1) };
    }
    if (field === "id" || field === "name") {
      return typeof value === "string"
        ? { op: "is", field: "id", values: [value] }
        : { op: "between", field: "id", ...spanOf(value, String, (id) => `${id}\0`) };
    }
    if (typeof value !== "string") throw unsupported(message("feeds.ckan.noRange", { field }));

    if (CONSTANTS.has(field)) return CONSTANTS.get(field) === value ? EVERYTHING : NOTHING;
    if (field === "type" || field === "dataset_type")
      return facet("kind", Object.entries(PACKAGE_TYPES).find(([, type]) => type === value)?.[0] ?? "");
    if (field === "tags") return facet("keyword", value);
    if (field === "res_format") return facet("format", formatLabel({ format: value }) ?? value);
    if (field !== "organization" && field !== "owner_org") return facet(field, value);
    return facet("repository", organisations.find(({ name }) => name === value)?.id ?? value);
  };
}

function facet(field: string, value: string): FilterTree {
  // To search, an empty value is no filter at all.
  if (!value) return NOTHING;
  const { data } = SearchFilters.safeParse({ [field]: value });
  if (!data) throw unsupported(message("feeds.ckan.badValue", { field, value }));
  return treeOf(data);
}

function spanOf<Value>(
  { from, to, includesFrom, includesTo }: Range,
  read: (text: string) => Value,
  justAfter: (value: Value) => Value,
): Span<Value> {
  const end = (text: string | undefined, isPassed: boolean): Value | undefined =>
    text === undefined ? undefined : isPassed ? justAfter(read(text)) : read(text);
  return { from: end(from, !includesFrom), until: end(to, includesTo) };
}
