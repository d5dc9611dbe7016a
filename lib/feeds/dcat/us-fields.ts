import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { ResolveRelation } from "@/lib/catalog/relations";
import type {
  Agent,
  Area,
  Citation,
  Concept,
  Conformance,
  DatasetDocument,
  Distribution,
  Period,
  Relation,
  Service,
  Terms,
  Translation,
} from "@/lib/model/dataset/dataset";
import { isLiteral, predicatesOf, type Statements } from "@/lib/model/dataset/statements";
import { unlessNone } from "@/lib/model/dataset/tidy";
import type { SiteSettings } from "@/lib/model/site/site";
import { findFrequency } from "@/lib/vocabulary/frequencies";
import { findLicense } from "@/lib/vocabulary/licenses";
import { iri, type Name } from "@/lib/vocabulary/namespaces";
import { datasetUri, identifiersOf } from "../identity";
import { geometryOf } from "../shapes";
import { translationsOf } from "../texts";

// What both versions of DCAT-US write alike. Version 1.1 allows further fields, so it borrows those of version 3.
// What neither has a field for takes DCAT-AP's name, or one of ours.

export interface UsContext {
  site: SiteSettings;
  resolve: ResolveRelation;
}

export function commonFields(dataset: PublicDataset, context: UsContext): object {
  const { document } = dataset;
  const { contributors = [], resolution, thumbnails } = document;
  const [identifier, ...otherIdentifier] = identifiersOf(dataset);
  return {
    identifier,
    title: document.title,
    description: document.description ?? document.title,
    issued: document.issued,
    created: document.created,
    modified: document.modified ?? dataset.changedAt.toISOString(),
    ...licenseFields(document),
    version: document.version,
    otherIdentifier: unlessNone(otherIdentifier),
    titleMap: languageMap(document, "title"),
    descriptionMap: languageMap(document, "description"),
    keywordMap: languageMap(document, "keywords"),
    group: document.groups?.map(citationOf),
    contributor: unlessNone(contributors.filter(({ role }) => !role).map(agentOf)),
    qualifiedAttribution: unlessNone(
      contributors.flatMap((agent) => (agent.role ? { hadRole: agent.role, agent: agentOf(agent) } : [])),
    ),
    qualifiedRelation: unlessNone(
      relationsOf(dataset, context).map(({ type, target, title }) => ({
        hadRole: type,
        relation: target,
        title,
      })),
    ),
    provenance: document.lineage && [document.lineage],
    spatialResolutionInMeters: resolution?.metres?.toString(),
    equivalentScale: resolution?.scale,
    temporalResolution: resolution?.duration,
    referenceSystem: document.referenceSystems,
    image: asUri(thumbnails?.[0]?.url),
    thumbnail: thumbnails?.some(({ title }, index) => title ?? index)
      ? thumbnails.map(citationOf)
      : undefined,
    applicableLegislation: document.legislation,
    hvdCategory: document.hvdCategories,
  };
}

export function commonFileFields(file: Distribution): object {
  const { checksum } = file;
  return {
    title: file.title,
    description: file.description,
    downloadURL: asUri(file.downloadUrl),
    accessURL: asUri(file.accessUrl),
    format: file.format,
    identifier: file.id,
    issued: file.issued,
    modified: file.modified,
    status: file.status,
    checksum: checksum && { algorithm: checksum.algorithm ?? "unknown", checksumValue: checksum.value },
  };
}

/** Validators refuse an address with a space in it, or with a letter outside ASCII. */
export function asUri(url: string | undefined): string | undefined {
  return url?.replace(/[^!-~]|["<>\\^`{|}]|%(?![\da-f]{2})/giu, encodeURIComponent);
}

export function licenseFields({ license }: Terms): object {
  const url = license?.url ?? findLicense(license)?.url;
  return { license: asUri(url), licenseTitle: license?.title ?? (url ? undefined : license?.id) };
}

export interface PublishedRelation extends Relation {
  /** Of the public dataset here that it leads to. Then its target is that one's identifier in the feed. */
  id?: string;
}

export function relationsOf(dataset: PublicDataset, { resolve }: UsContext): PublishedRelation[] {
  return (dataset.document.relations ?? []).map((relation) => {
    const id = resolve(dataset, relation.target);
    return id ? { ...relation, id, target: datasetUri(id) } : relation;
  });
}

export const publisherOf = ({ document, repositoryName }: PublicDataset): Agent => ({
  ...document.publisher,
  name: document.publisher?.name ?? repositoryName,
});

export function agentOf({ name, email, phone, url, uri, affiliation }: Agent): object {
  return {
    "@id": asUri(uri),
    name: name ?? email ?? url ?? uri ?? phone ?? affiliation,
    mbox: email,
    tel: phone,
    homepage: url,
    "organization-name": affiliation,
  };
}

/** The names of the organisations above one, nearest first. */
export function parentsOf(statements: Statements | undefined): string[] {
  const valuesOf = (subject: Statements | undefined, name: Name) =>
    predicatesOf(subject).find(([predicate]) => predicate === iri(name))?.[1] ?? [];
  const [parent] = valuesOf(statements, "org:subOrganizationOf");
  if (!parent || isLiteral(parent)) return [];
  const name = valuesOf(parent, "foaf:name").find(isLiteral)?.["@value"];
  return name ? [name, ...parentsOf(parent)] : [];
}

/** The addresses that both schemas take. */
const MAILBOX = /^[\w~!$&'()*+,;=:.-]+@[\w.-]+\.[\w.-]+$/;

/**
 * The contacts with a mailbox, which both schemas demand of each, and the others. Where there is none, the
 * publisher's or else the catalog's stands in. None is made up.
 */
export function contactsOf(
  dataset: PublicDataset,
  { site }: UsContext,
): { reachable: object[]; others: object[] } {
  const { contacts } = dataset.document;
  const publisher = publisherOf(dataset);
  const isReachable = ({ email = "" }: Agent): boolean => MAILBOX.test(email);
  const standIns = [publisher, { name: site.publisherName, email: site.contactEmail ?? undefined }];
  const contactOf = ({ name, email, phone, url, uri, affiliation }: Agent): object => ({
    "@id": asUri(uri),
    fn: name || publisher.name,
    hasEmail: email && `mailto:${email}`,
    tel: phone,
    hasURL: url,
    "organization-name": affiliation,
  });
  return {
    reachable: (unlessNone(contacts.filter(isReachable)) ?? standIns.filter(isReachable).slice(0, 1)).map(
      contactOf,
    ),
    others: contacts.filter((contact) => !isReachable(contact)).map(contactOf),
  };
}

export function citationOf({ id, title, url, issued }: Citation): object {
  return { "@id": asUri(url), identifier: id, title, issued };
}

export function conformanceOf(conformance: Conformance): object {
  return { ...citationOf(conformance), result: conformance.result };
}

export function conceptOf({ label, uri, scheme }: Concept): object {
  const inScheme = scheme && citationOf({ ...scheme, title: scheme.title ?? scheme.id ?? scheme.url });
  return { "@id": asUri(uri), prefLabel: label, inScheme };
}

export function locationsOf({ spatial, areas }: DatasetDocument): object[] | undefined {
  const locationOf = ({ bbox, place, uri }: Area): object => {
    const shape = bbox && geometryOf(bbox);
    return { "@id": asUri(uri), prefLabel: place, [shape?.type === "Polygon" ? "bbox" : "geometry"]: shape };
  };
  return (areas ?? (spatial && [spatial]))?.map(locationOf);
}

export function periodsOf({ temporal, periods }: DatasetDocument): object[] | undefined {
  return (periods ?? (temporal && [temporal]))?.map(({ start, end }: Period) => ({
    startDate: start,
    endDate: end,
  }));
}

/** The frequency as a version's schema has it, and in words too where that is not exact. */
export function frequencyFields(stated: string | undefined, coded: string | undefined): object {
  const accrualPeriodicity = coded ?? stated?.match(/^R\/P[\w.]+$/)?.[0];
  const isExact = (findFrequency(accrualPeriodicity)?.label ?? accrualPeriodicity) === stated;
  return { accrualPeriodicity, updateFrequency: isExact ? undefined : stated };
}

export function endpointFields({ type, endpointUrl, endpointDescription }: Service = {}): object {
  return {
    serviceType: type,
    endpointURL: endpointUrl ? [asUri(endpointUrl)] : [],
    endpointDescription: endpointDescription && [endpointDescription],
  };
}

function languageMap(document: DatasetDocument, field: keyof Translation): object | undefined {
  const translations = unlessNone(translationsOf(document, field));
  return translations && Object.fromEntries(translations);
}
