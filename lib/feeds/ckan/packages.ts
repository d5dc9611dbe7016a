import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { sql } from "@/lib/db";
import type { Distribution, Translation } from "@/lib/model/dataset";
import { identifiersOf } from "../identity";
import { geometryOf } from "../shapes";
import { translationsOf } from "../texts";
import type { Organisation } from "./organisations";

export interface Resource {
  id: string;
  [field: string]: unknown;
}

export interface Package {
  resources: Resource[];
  [field: string]: unknown;
}

interface TableRow {
  id: string;
  datasetKey: number;
  position: number;
  loaded: number;
}

/** Datasets as CKAN's packages. What stock CKAN has no field for goes under ckanext-dcat's names. */
export async function toPackages(
  datasets: PublicDataset[],
  organisations: Organisation[],
): Promise<Package[]> {
  if (datasets.length === 0) return [];
  const rows = await sql.all<TableRow>(
    `SELECT "id", "datasetKey", "position", "current" IS NOT NULL AS "loaded" FROM "DataTable" WHERE "datasetKey" IN (?)`,
    [datasets.map(({ key }) => key)],
  );
  const tables = new Map(rows.map((row) => [`${row.datasetKey}/${row.position}`, row]));
  const owners = new Map(organisations.map((organisation) => [organisation.id, organisation]));

  return datasets.map((dataset) => {
    const resources = dataset.document.distributions.map((file, position) =>
      toResource(file, dataset.id, position, tables.get(`${dataset.key}/${position}`)),
    );
    return toPackage(dataset, owners.get(dataset.repositoryId), resources);
  });
}

/** CKAN writes its times in UTC with no zone. */
const ckanTime = (time: Date): string => `${time.toISOString().slice(0, -1)}000`;

/** A dataset's id is a version 7 UUID, which begins with the time of its making. */
const createdAt = (id: string): Date => new Date(Number.parseInt(id.slice(0, 8) + id.slice(9, 13), 16));

function toPackage(
  dataset: PublicDataset,
  organization: Organisation | undefined,
  resources: Resource[],
): Package {
  const { id, document } = dataset;
  const { creators, contacts, license, spatial, temporal } = document;
  const [uri, ...others] = identifiersOf(dataset);
  const translated = (field: keyof Translation): object | undefined =>
    document.translations && Object.fromEntries(translationsOf(document, field));
  const list = (values: string[]): string | undefined => (values.length ? JSON.stringify(values) : undefined);

  // Harvesting CKANs drop the top-level fields that their schema lacks, but keep every extra.
  const extras = {
    ...document.extras,
    uri,
    alternate_identifier: list(others),
    issued: document.issued,
    modified: document.modified,
    theme: list(document.themes),
    language: list(document.languages),
    frequency: document.updateFrequency,
    access_rights: document.rights,
    temporal_start: temporal?.start,
    temporal_end: temporal?.end,
    spatial: spatial?.bbox && JSON.stringify(geometryOf(spatial.bbox)),
    spatial_text: spatial?.place,
  };

  return {
    id,
    // Names from many sources clash, and titles change. The id does neither.
    name: id,
    type: "dataset",
    state: "active",
    private: false,
    title: document.title,
    title_translated: translated("title"),
    notes: document.description ?? "",
    notes_translated: translated("description"),
    url: document.landingPage ?? uri,
    version: document.version ?? null,
    metadata_created: ckanTime(createdAt(id)),
    metadata_modified: ckanTime(dataset.changedAt),
    owner_org: dataset.repositoryId,
    organization,
    publisher: document.publisher && [document.publisher],
    creator: creators,
    contact: contacts,
    author: creators[0]?.name ?? null,
    author_email: creators[0]?.email ?? null,
    maintainer: contacts[0]?.name ?? null,
    maintainer_email: contacts[0]?.email ?? null,
    license_id: license?.id ?? null,
    license_title: license?.title ?? null,
    license_url: license?.url,
    tags: document.keywords.map((name) => ({ name, display_name: name, state: "active" })),
    tags_translated: translated("keywords"),
    num_tags: document.keywords.length,
    groups: [],
    extras: Object.entries(extras).flatMap(([key, value]) => (value ? { key, value } : [])),
    resources,
    num_resources: resources.length,
    relationships_as_subject: [],
    relationships_as_object: [],
  };
}

function toResource(
  file: Distribution,
  datasetId: string,
  position: number,
  table: TableRow | undefined,
): Resource {
  return {
    id: table?.id ?? `${datasetId}_${position}`,
    package_id: datasetId,
    position,
    state: "active",
    name: file.title ?? null,
    description: file.description ?? "",
    url: file.downloadUrl ?? file.accessUrl ?? "",
    download_url: file.downloadUrl,
    access_url: file.accessUrl,
    format: file.format ?? "",
    mimetype: file.mediaType ?? null,
    size: file.byteSize ?? null,
    last_modified: file.modified ? ckanTime(new Date(file.modified)) : null,
    modified: file.modified,
    describedBy: file.describedBy,
    describedByType: file.describedByType,
    datastore_active: Boolean(table?.loaded),
  };
}
