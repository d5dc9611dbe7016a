import type { SqlBool } from "kysely";
import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { type ResolveRelation, resolveRelations } from "@/lib/catalog/relations";
import { query } from "@/lib/db";
import { ACCESS_NAMES } from "@/lib/vocabulary/access-rights";
import { ckanName } from "@/lib/model/dataset/ckan-name";
import { type Distribution, kindOf, type Reference, type Translation } from "@/lib/model/dataset/dataset";
import { licenseReference } from "@/lib/model/dataset/labels";
import { PACKAGE_TYPES } from "@/lib/vocabulary/ckan-fields";
import { identifiersOf } from "../identity";
import { translationsOf } from "../texts";
import type { Organisation } from "./organisations";
import { agentFields, profileExtras, resourceFields } from "./profile-fields";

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
  loaded: SqlBool;
}

/** Datasets as CKAN's packages. What stock CKAN has no field for goes under ckanext-dcat's names. */
export async function toPackages(
  datasets: PublicDataset[],
  organisations: Organisation[],
): Promise<Package[]> {
  if (datasets.length === 0) return [];
  const rows = await query
    .selectFrom("DataTable")
    .select((eb) => ["id", "datasetKey", "position", eb("current", "is not", null).as("loaded")])
    .where(
      "datasetKey",
      "in",
      datasets.map(({ key }) => key),
    )
    .execute();
  const tables = new Map(rows.map((row) => [`${row.datasetKey}/${row.position}`, row]));
  const owners = new Map(organisations.map((organisation) => [organisation.id, organisation]));
  const resolve = await resolveRelations(datasets);

  return datasets.map((dataset) => {
    const resources = dataset.document.distributions.map((file, position) =>
      toResource(file, dataset.id, position, tables.get(`${dataset.key}/${position}`)),
    );
    return toPackage(dataset, owners.get(dataset.repositoryId), resources, resolve);
  });
}

/** CKAN writes its times in UTC with no zone. */
const ckanTime = (time: Date): string => `${time.toISOString().slice(0, -1)}000`;

/** CKAN refuses a package that has an extra of such a name. */
const CORE_FIELDS = new Set(
  `id name title notes url type state private version author author_email maintainer maintainer_email license_id
  owner_org resources tags tag_string groups extras`.split(/\s+/),
);

/** A source's extra of such a name may repeat a value that a curator has since removed. */
const OF_OWN_FIELDS = new Set(
  `alternate_identifier issued modified theme language frequency access_rights temporal_start temporal_end spatial
  spatial_text`.split(/\s+/),
);

function toPackage(
  dataset: PublicDataset,
  organization: Organisation | undefined,
  resources: Resource[],
  resolve: ResolveRelation,
): Package {
  const { id, document } = dataset;
  const { creators, contacts, license } = document;
  const [uri, ...others] = identifiersOf(dataset);
  const translated = (field: keyof Translation): object | undefined =>
    document.translations && Object.fromEntries(translationsOf(document, field));

  // Harvesting CKANs drop the top-level fields that their schema lacks, but keep every extra.
  const own = Object.entries({
    uri,
    alternate_identifier: others.length ? JSON.stringify(others) : undefined,
    access_rights: document.accessRights && ACCESS_NAMES[document.accessRights].eu,
    rights: document.rights,
    ...profileExtras(dataset, resolve),
  });
  const extras = new Map(
    Object.entries(document.extras ?? {}).map(([key, value]) => [
      CORE_FIELDS.has(key) ? `source_${key}` : key,
      value,
    ]),
  );
  for (const [key, value] of own) {
    if (value) extras.set(key, value);
    else if (OF_OWN_FIELDS.has(key)) extras.delete(key);
  }

  return {
    id,
    // Names from many sources clash, and titles change. The id does neither.
    name: id,
    type: PACKAGE_TYPES[kindOf(document)],
    state: "active",
    private: false,
    title: document.title,
    title_translated: translated("title"),
    notes: document.description ?? "",
    notes_translated: translated("description"),
    url: document.landingPage ?? uri,
    version: document.version ?? null,
    metadata_created: ckanTime(dataset.createdAt),
    metadata_modified: ckanTime(dataset.changedAt),
    owner_org: dataset.repositoryId,
    organization,
    publisher: document.publisher && [agentFields(document.publisher)],
    creator: creators.map(agentFields),
    contact: contacts.map(agentFields),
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
    groups: document.groups?.map(toGroup) ?? [],
    extras: [...extras].map(([key, value]) => ({ key, value })),
    resources,
    num_resources: resources.length,
    relationships_as_subject: [],
    relationships_as_object: [],
  };
}

function toGroup({ id, title = id, url }: Reference): object {
  const name = ckanName(id ?? title ?? "") || id;
  return { id: name, name, title, display_name: title, description: "", url };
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
    license: licenseReference(file),
    rights: file.rights,
    access_rights: file.accessRights && ACCESS_NAMES[file.accessRights].eu,
    ...resourceFields(file),
    datastore_active: Boolean(table?.loaded),
  };
}
