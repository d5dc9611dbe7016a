import { ACCESS_NAMES } from "@/lib/vocabulary/access-rights";
import type { Agent, Area, DatasetDocument, Period, Terms } from "@/lib/model/dataset/dataset";
import { formatLabel } from "@/lib/model/dataset/labels";
import type { LocalisedTexts } from "@/lib/model/dataset/languages";
import { termsOfFile } from "@/lib/model/dataset/terms";
import { unlessNone } from "@/lib/model/dataset/tidy";
import { truncate } from "@/lib/model/text/clean-text";
import { plainText } from "@/lib/search/text/plain-text";
import { isUrl } from "@/lib/vocabulary/code-lists";

interface Page {
  url: string;
  catalog: { name: string; url: string };
}

/** Dataset search engines refuse a longer one. */
const LONGEST_DESCRIPTION = 5000;

/** Records do not say which agents are people, but only a person has an ORCID or an affiliation. */
function agentOf({ name, url, uri, affiliation }: Agent = {}): object | undefined {
  if (!name) return undefined;
  return {
    "@type": affiliation || uri?.includes("//orcid.org/") ? "Person" : "Organization",
    name,
    url,
    identifier: uri,
    affiliation: affiliation && { "@type": "Organization", name: affiliation },
  };
}

const agentsOf = (agents: Agent[]): object[] | undefined =>
  unlessNone(agents.flatMap((agent) => agentOf(agent) ?? []));

function placeOf({ place, uri, bbox }: Area): object {
  const [west, south, east, north] = bbox ?? [];
  return {
    "@type": "Place",
    name: place,
    identifier: uri,
    geo: bbox && { "@type": "GeoShape", box: `${south} ${west} ${north} ${east}` },
  };
}

const intervalOf = ({ start = "..", end = ".." }: Period): string => `${start}/${end}`;

function termsOf({ license, rights, accessRights }: Terms): object {
  const access = accessRights && `${ACCESS_NAMES[accessRights].label} access.`;
  return {
    license: license && (license.url ?? { "@type": "CreativeWork", name: license.title ?? license.id }),
    conditionsOfAccess: [access, rights].filter(Boolean).join(" ") || undefined,
  };
}

/** A dataset as schema.org JSON-LD, safe to put inside a script element. */
export function schemaOrg(document: DatasetDocument, wording: LocalisedTexts, page: Page): string {
  const described = {
    "@context": "https://schema.org/",
    "@id": page.url,
    url: page.url,
    name: wording.title,
    description: truncate(plainText(wording.description ?? "") || wording.title, LONGEST_DESCRIPTION),
    identifier: unlessNone(document.identifiers),
    sameAs: document.landingPage,
    ...(document.kind === "service" ? asService(document) : asDataset(document, wording, page)),
  };
  return JSON.stringify(described).replaceAll("<", "\\u003c");
}

function asService({ service, publisher, license, spatial }: DatasetDocument): object {
  return {
    "@type": "WebAPI",
    provider: agentOf(publisher),
    serviceType: service?.type,
    documentation: service?.endpointDescription,
    availableChannel: service?.endpointUrl && { "@type": "ServiceChannel", serviceUrl: service.endpointUrl },
    termsOfService: license?.url,
    areaServed: spatial && placeOf(spatial),
  };
}

function asDataset(document: DatasetDocument, wording: LocalisedTexts, page: Page): object {
  const { spatial, temporal, contributors = [], relations = [], concepts = [] } = document;
  // An identifier that holds only at the source would lead a reader nowhere.
  const related = (...types: string[]): string[] | undefined =>
    unlessNone(
      relations.flatMap(({ type, target }) => (types.includes(type) && isUrl(target) ? target : [])),
    );
  return {
    "@type": "Dataset",
    keywords: unlessNone([...wording.keywords, ...document.themes]),
    about: unlessNone(
      concepts.flatMap(({ label, uri, scheme }) =>
        uri ? { "@type": "DefinedTerm", "@id": uri, name: label, inDefinedTermSet: scheme?.url } : [],
      ),
    ),
    version: document.version,
    inLanguage: unlessNone(document.languages),
    dateCreated: document.created,
    datePublished: document.issued,
    dateModified: document.modified,
    ...termsOf(document),
    publisher: agentOf(document.publisher),
    creator: agentsOf(document.creators),
    contributor: agentsOf(contributors.filter(({ role }) => role !== "funder")),
    funder: agentsOf(contributors.filter(({ role }) => role === "funder")),
    temporalCoverage: document.periods?.map(intervalOf) ?? (temporal && intervalOf(temporal)),
    spatialCoverage: document.areas?.map(placeOf) ?? (spatial && placeOf(spatial)),
    thumbnailUrl: document.thumbnails?.map(({ url }) => url),
    isPartOf: related("inSeries", "isPartOf"),
    hasPart: related("hasPart"),
    isBasedOn: related("isDerivedFrom"),
    citation: related("cites", "references"),
    includedInDataCatalog: { "@type": "DataCatalog", ...page.catalog },
    distribution: unlessNone(
      document.distributions.map((distribution) => ({
        "@type": "DataDownload",
        name: distribution.title,
        contentUrl: distribution.downloadUrl ?? distribution.accessUrl,
        encodingFormat: distribution.mediaType ?? formatLabel(distribution),
        contentSize: distribution.byteSize && `${distribution.byteSize} B`,
        sha256: /sha-?256$/i.test(distribution.checksum?.algorithm ?? "")
          ? distribution.checksum?.value
          : undefined,
        ...termsOf(termsOfFile(distribution, document)),
      })),
    ),
  };
}
