import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { ResolveRelation } from "@/lib/catalog/relations";
import type { Agent, Distribution } from "@/lib/model/dataset/dataset";
import { isLiteral, predicatesOf, type Value } from "@/lib/model/dataset/statements";
import { unlessNone } from "@/lib/model/dataset/tidy";
import { RELATION_FIELDS, RESOURCE_STATEMENTS } from "@/lib/vocabulary/ckan-fields";
import { findDistributionStatus } from "@/lib/vocabulary/distribution-statuses";
import { findTheme } from "@/lib/vocabulary/themes";
import { datasetUri } from "../identity";
import { geometryOf } from "../shapes";

// What stock CKAN has no field for, under the names of ckanext-dcat and ckanext-spatial where they have one.

/** An extra is text, so a list is JSON. */
const json = (items: unknown[] | undefined): string | undefined =>
  items?.length ? JSON.stringify(items) : undefined;

export const agentFields = ({ name, email, phone, url, uri, affiliation }: Agent): object => ({
  name,
  email,
  phone,
  url,
  uri,
  affiliation,
});

export function profileExtras(
  dataset: PublicDataset,
  resolve: ResolveRelation,
): Record<string, string | undefined> {
  const { document } = dataset;
  const { spatial, temporal, resolution, service, thumbnails = [], conformsTo = [] } = document;
  // Only the English label comes back from a theme's URI.
  const themeOf = (label: string): string =>
    (findTheme(label)?.label === label && findTheme(label)?.uri) || label;
  const isPlain = conformsTo.every(
    ({ id, title, url, issued, result }) => !(id ?? issued ?? result ?? (title && url)),
  );

  return {
    issued: document.issued,
    created: document.created,
    modified: document.modified,
    theme: json(document.themes.map(themeOf)),
    concepts: json(document.concepts),
    language: json(document.languages),
    frequency: document.updateFrequency,
    temporal_start: temporal?.start,
    temporal_end: temporal?.end,
    temporal_coverage: json(document.periods),
    spatial: spatial?.bbox && JSON.stringify(geometryOf(spatial.bbox)),
    spatial_text: spatial?.place,
    spatial_uri: spatial?.uri,
    spatial_coverage: json(
      document.areas?.map(({ bbox, place, uri }) => ({ bbox: bbox && geometryOf(bbox), text: place, uri })),
    ),
    qualified_attribution: json(
      document.contributors?.map((one) => ({ agent: [agentFields(one)], role: one.role })),
    ),
    provenance: document.lineage,
    conforms_to: json(
      conformsTo.filter(({ result }) => !result).map(({ url, title, id }) => url ?? title ?? id),
    ),
    conformance: isPlain ? undefined : json(conformsTo),
    spatial_resolution_in_meters: resolution?.metres?.toString(),
    equivalent_scale: resolution?.scale?.toString(),
    temporal_resolution: resolution?.duration,
    reference_system: json(document.referenceSystems),
    "graphic-preview-file": thumbnails[0]?.url,
    "graphic-preview-description": thumbnails[0]?.title,
    thumbnails: thumbnails.length > 1 ? json(thumbnails) : undefined,
    applicable_legislation: json(document.legislation),
    hvd_category: json(document.hvdCategories),
    service_type: service?.type,
    endpoint_url: service?.endpointUrl,
    endpoint_description: service?.endpointDescription,
    ...(document.relations && relationExtras(dataset, resolve)),
  };
}

function relationExtras(
  dataset: PublicDataset,
  resolve: ResolveRelation,
): Record<string, string | undefined> {
  const relations = (dataset.document.relations ?? []).map((relation) => {
    const id = resolve(dataset, relation.target);
    // ckanext-dcat names a series by its package's id, and anything else by its URI.
    return {
      ...relation,
      target: id ? (relation.type === "inSeries" ? id : datasetUri(id)) : relation.target,
    };
  });
  const hasField = (wanted: string): boolean => RELATION_FIELDS.some(([type]) => type === wanted);
  return {
    ...Object.fromEntries(
      RELATION_FIELDS.map(([wanted, name]) => [
        name,
        json(relations.filter(({ type }) => type === wanted).map(({ target }) => target)),
      ]),
    ),
    qualified_relation: json(
      relations
        .filter(({ type, title }) => title ?? !hasField(type))
        .map(({ type, target, title }) => ({ relation: target, role: type, title })),
    ),
  };
}

export function resourceFields({
  issued,
  languages,
  status,
  checksum,
  service,
  statements,
}: Distribution): object {
  return {
    issued,
    language: languages,
    status: findDistributionStatus(status)?.uri ?? status,
    hash: checksum?.value ?? "",
    hash_algorithm: checksum?.algorithm,
    access_services: service && [
      {
        uri: service.uri,
        title: service.title,
        type: service.type,
        endpoint_url: service.endpointUrl && [service.endpointUrl],
        endpoint_description: service.endpointDescription,
      },
    ],
    ...(statements &&
      Object.fromEntries(
        RESOURCE_STATEMENTS.map(({ field, predicate, isList }) => {
          const texts = statements[predicate]?.flatMap((value) => textOf(value) ?? []) ?? [];
          return [field, isList ? unlessNone(texts) : texts[0]];
        }),
      )),
  };
}

function textOf(value: Value): string | undefined {
  if (isLiteral(value)) return value["@value"];
  return value["@id"] ?? predicatesOf(value).flatMap(([, values]) => values.filter(isLiteral))[0]?.["@value"];
}
