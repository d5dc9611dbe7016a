import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { DatasetDocument, Distribution } from "@/lib/model/dataset/dataset";
import { unlessNone } from "@/lib/model/dataset/tidy";
import { truncate } from "@/lib/model/text/clean-text";
import { ACCESS_NAMES, type AccessRights } from "@/lib/vocabulary/access-rights";
import { isUrl } from "@/lib/vocabulary/code-lists";
import { findFileType } from "@/lib/vocabulary/file-types";
import { findFrequency } from "@/lib/vocabulary/frequencies";
import { findLanguage, languageTag } from "@/lib/vocabulary/languages";
import { datasetUri } from "../identity";
import { SHAPES_1_1, usExtras } from "./us-extras";
import {
  agentOf,
  asUri,
  commonFields,
  commonFileFields,
  conceptOf,
  conformanceOf,
  contactsOf,
  endpointFields,
  frequencyFields,
  licenseFields,
  locationsOf,
  parentsOf,
  periodsOf,
  publisherOf,
  relationsOf,
  type UsContext,
} from "./us-fields";

const LONGEST_RIGHTS = 255;
const FIRST_INSTANT = "0000-01-01T00:00:00Z";
const RESOURCE_TYPES = { dataset: undefined, series: "dcat:DatasetSeries", service: "dcat:DataService" };

/**
 * A dataset in DCAT-US 1.1, where a series is a collection's parent and a service is a dataset with an API.
 * Validators reject one that lacks a required field, so those have stand-ins.
 */
export function usDataset(dataset: PublicDataset, context: UsContext): object {
  const { document } = dataset;
  const { kind, keywords, themes, conformsTo = [] } = document;
  const publisher = publisherOf(dataset);
  const { reachable, others } = contactsOf(dataset, context);
  const relations = relationsOf(dataset, context);
  const standard = conformsTo.find(({ url, result }) => url && !result)?.url;
  const isAllSaid = conformsTo.every((one) => one.url === standard && !(one.id ?? one.title ?? one.issued));

  return {
    "@type": "dcat:Dataset",
    ...commonFields(dataset, context),
    ...usExtras(document.extras, "record", SHAPES_1_1),
    keyword: unlessNone(keywords) ?? unlessNone(themes) ?? [publisher.name],
    theme: unlessNone(themes),
    publisher: { ...organisationOf(["", ...parentsOf(publisher.statements)]), ...agentOf(publisher) },
    contactPoint: reachable[0] && { "@type": "vcard:Contact", ...reachable[0] },
    accessLevel: ACCESS_NAMES[document.accessRights ?? impliedAccess(document)].us,
    rights: document.rights && truncate(document.rights, LONGEST_RIGHTS),
    ...extentOf(document),
    ...frequencyFields(document.updateFrequency, findFrequency(document.updateFrequency)?.interval),
    language: unlessNone([...new Set(document.languages.flatMap(tagOf))]),
    landingPage: asUri(document.landingPage) ?? datasetUri(dataset.id),
    conformsTo: asUri(standard),
    // Harvesters fail a record whose parent is not in the catalog.
    isPartOf: relations.find(({ type, id }) => id && (type === "inSeries" || type === "isPartOf"))?.target,
    references: unlessNone(
      relations
        .filter(({ type, target }) => type === "references" && isUrl(target))
        .map(({ target }) => asUri(target)),
    ),
    distribution: unlessNone([...document.distributions.map(distributionOf), ...apiOf(document)]),

    resourceType: kind && RESOURCE_TYPES[kind],
    ...(kind === "service" && endpointFields(document.service)),
    creator: unlessNone(document.creators.map(agentOf)),
    otherContactPoint: unlessNone([...reachable.slice(1), ...others]),
    subject: document.concepts?.map(conceptOf),
    conformance: isAllSaid ? undefined : conformsTo.map(conformanceOf),
  };
}

const tagOf = (language: string): string | [] => languageTag(language) ?? findLanguage(language)?.tag ?? [];

function organisationOf([name, ...parents]: string[]): object {
  return {
    "@type": "org:Organization",
    name,
    subOrganizationOf: parents.length ? organisationOf(parents) : undefined,
  };
}

function impliedAccess({ distributions }: DatasetDocument): AccessRights {
  return distributions.some(({ accessRights = "public" }) => accessRights !== "public")
    ? "restricted"
    : "public";
}

function extentOf(document: DatasetDocument): object {
  const { spatial, areas, temporal, periods } = document;
  const { start, end } = temporal ?? {};
  // The schema's pattern takes no end that is more precise than its start.
  const padding = start && end ? FIRST_INSTANT.slice(start.length, end.length) : "";
  const interval = start && end && `${start}${padding}/${end}`;
  return {
    spatial: spatial?.bbox?.join() ?? spatial?.place,
    otherSpatial: (areas ?? spatial?.uri ?? (spatial?.bbox && spatial.place)) && locationsOf(document),
    temporal: interval,
    otherTemporal: periods || padding || !interval ? periodsOf(document) : undefined,
  };
}

function apiOf({ service, distributions }: DatasetDocument): object[] {
  const endpoint = service?.endpointUrl;
  if (!endpoint || distributions.some(({ accessUrl }) => accessUrl === endpoint)) return [];
  return [{ "@type": "dcat:Distribution", accessURL: asUri(endpoint), format: "API" }];
}

function distributionOf(file: Distribution): object {
  const { service } = file;
  const usual = findFileType(file.format)?.mediaType ?? "application/octet-stream";
  return {
    "@type": "dcat:Distribution",
    ...usExtras(file.extras, "file", SHAPES_1_1),
    ...commonFileFields(file),
    mediaType: file.mediaType?.replace(/\s*;.*/, "") ?? (file.downloadUrl && usual),
    describedBy: asUri(file.describedBy),
    describedByType: file.describedByType,

    byteSize: file.byteSize,
    language: file.languages,
    ...licenseFields(file),
    rights: file.rights,
    accessLevel: file.accessRights && ACCESS_NAMES[file.accessRights].us,
    accessService: service && [{ "@id": service.uri, title: service.title, ...endpointFields(service) }],
  };
}
