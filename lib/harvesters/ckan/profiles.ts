import type {
  Citation,
  Concept,
  Conformance,
  DatasetDraft,
  DatasetKind,
  Reference,
  Relation,
} from "../../model/dataset/dataset";
import { readDate } from "../../model/text/read-date";
import { PACKAGE_TYPES, RELATION_FIELDS } from "../../vocabulary/ckan-fields";
import { findHvdCategory } from "../../vocabulary/high-value";
import { asDuration, asPositive, asResult } from "../shared/dcat-values";
import { asObject, asText, asTexts, isObject } from "../shared/loose-json";
import { referenceSystemOf } from "../shared/xml/extents";
import { asUrl, type Fields, itemsOf, textOf, unpack } from "./fields";

// What ckanext-dcat, ckanext-spatial and national schemas add to a package.

const KINDS = new Map<string | undefined, DatasetKind>([
  [PACKAGE_TYPES.series, "series"],
  [PACKAGE_TYPES.service, "service"],
  ["dataservice", "service"],
  ["series", "series"],
  ["service", "service"],
  ["dataset", "dataset"],
]);
const kindNamed = (name: unknown): DatasetKind | undefined => KINDS.get(asText(name)?.toLowerCase());

export function profileOf(fields: Fields, languages: string[]): DatasetDraft {
  const scope = fields.read("resource-type", kindNamed);
  const kind = scope && scope !== "dataset" ? scope : kindNamed(fields.raw.type);
  const plain = fields.list("conforms_to", citationOf);
  return {
    kind,
    service: kind === "service" ? serviceOf(fields) : undefined,
    relations: relationsOf(fields, languages),
    concepts: fields.list("concepts", conceptOf),
    lineage: fields.read("provenance", joined(languages)) ?? fields.read("lineage", joined(languages)),
    conformsTo: fields.list("conformance", conformanceOf) ?? plain,
    resolution: {
      metres: fields.read("spatial_resolution_in_meters", (value) => sole(value, asPositive)),
      scale: fields.read("equivalent_scale", asPositive),
      duration: fields.read("temporal_resolution", (value) => sole(value, asDuration)),
    },
    referenceSystems: (
      fields.list("reference_system", asText) ?? fields.list("spatial-reference-system", asText)
    )?.map(referenceSystemOf),
    thumbnails: thumbnailsOf(fields),
    legislation: fields.list("applicable_legislation", asUrl),
    hvdCategories: fields.list("hvd_category", (one) => findHvdCategory(asText(one))?.uri ?? asUrl(one)),
  };
}

const joined =
  (languages: string[]) =>
  (value: unknown): string | undefined =>
    itemsOf(value)
      .flatMap((item) => textOf(item, languages) ?? [])
      .join("\n\n") || undefined;

function sole<Value>(value: unknown, read: (item: unknown) => Value | undefined): Value | undefined {
  const items = itemsOf(value);
  return items.length === 1 ? read(items[0]) : undefined;
}

function serviceOf(fields: Fields): DatasetDraft["service"] {
  return {
    type: fields.text("service_type", "spatial-data-service-type"),
    endpointUrl: fields.read("endpoint_url", (value) => sole(value, asUrl)),
    endpointDescription: fields.read("endpoint_description", (value) => sole(value, asUrl)),
  };
}

function relationsOf(fields: Fields, languages: string[]): Relation[] {
  const relations: Relation[] = [];
  const add = (name: string, type: string, targetOf: (item: unknown) => string | undefined): void => {
    const found = fields.list(name, (item): Relation | undefined => {
      const { role, had_role, label, title = label } = asObject(item);
      const target = targetOf(item);
      return target
        ? { type: asText(role ?? had_role) ?? type, target, title: textOf(title, languages) }
        : undefined;
    });
    if (found) relations.push(...found);
  };
  for (const name of ["qualified_relation", "qualified_relations", "relations", "see_alsos"])
    add(name, "relation", linkedTarget);
  add("coupled-resource", "servesDataset", coupledTarget);
  for (const [type, name] of RELATION_FIELDS) add(name, type, type === "isDocumentedBy" ? asUrl : asText);
  // Only ckanext-dcat's is a list. Other schemas name a publisher or a page there.
  if (Array.isArray(unpack(fields.peek("source")))) add("source", "isDerivedFrom", asUrl);
  // A relation with a title is also among the bare targets.
  const keyOf = ({ type, target }: Relation): string => `${type} ${target}`;
  const titled = new Set(relations.filter(({ title }) => title).map(keyOf));
  return relations.filter((relation) => relation.title ?? !titled.has(keyOf(relation)));
}

function linkedTarget(item: unknown): string | undefined {
  const { relation, url, dataset_identifier } = asObject(item);
  return asText(relation ?? url ?? dataset_identifier);
}

function coupledTarget(item: unknown): string | undefined {
  const { uuid, href } = asObject(item);
  return asTexts(uuid)[0] ?? asTexts(href)[0];
}

function citationOf(item: unknown): Citation | undefined {
  if (!isObject(item))
    return asUrl(item) ? { url: asUrl(item) } : asText(item) ? { title: asText(item) } : undefined;
  const [id, title, url] = [asText(item.id), textOf(item.title), asUrl(item.url ?? item.uri)];
  return (id ?? title ?? url) ? { id, title, url, issued: asText(item.issued) } : undefined;
}

function conformanceOf(item: unknown): Conformance | undefined {
  const standard = isObject(item) ? citationOf(item) : undefined;
  return standard && { ...standard, result: asResult(asObject(item).result) };
}

function conceptOf(item: unknown): Concept | undefined {
  const { label, uri, scheme } = asObject(item);
  return typeof label === "string" ? { label, uri: asText(uri), scheme: citationOf(scheme) } : undefined;
}

function thumbnailsOf(fields: Fields): Reference[] | undefined {
  const url = fields.read("graphic-preview-file", asUrl);
  const first = url ? [{ url, title: fields.text("graphic-preview-description") }] : undefined;
  return (
    fields.list("thumbnails", (item) => (asUrl(asObject(item).url) ? citationOf(item) : undefined)) ?? first
  );
}

const DATE_TYPES = new Set(["creation", "publication", "revision"]);

/** ISO's dates of the data by their type, as ckanext-spatial keeps them. */
export function referenceDatesOf(fields: Fields): Map<string, string> | undefined {
  const dates = fields.list("dataset-reference-date", (item): [string, string] | undefined => {
    const { type, value } = asObject(item);
    const date = readDate(asText(value));
    return date && typeof type === "string" && DATE_TYPES.has(type) ? [type, date] : undefined;
  });
  return dates && new Map(dates.sort(([, a], [, b]) => (a < b ? -1 : 1)));
}
