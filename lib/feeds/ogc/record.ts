import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { ResolveRelation } from "@/lib/catalog/relations";
import {
  type Contributor,
  type DatasetDocument,
  type Distribution,
  kindOf,
  type Period,
  type Terms,
} from "@/lib/model/dataset/dataset";
import { formatLabels, licenseLabel, licenseReference } from "@/lib/model/dataset/labels";
import { unlessNone } from "@/lib/model/dataset/tidy";
import { endOfPeriod } from "@/lib/model/text/dates";
import { languageTag } from "@/lib/vocabulary/languages";
import { datasetUri, identifiersOf, publicUrl } from "../identity";
import { geometryOf } from "../shapes";
import { CATALOG, GEOJSON, ITEMS, type Link, ownLink, profileLink } from "./links";

const DCAT = "http://www.w3.org/ns/dcat#";
const RELATIONS = new Map([
  ["inSeries", `${DCAT}inSeries`],
  ["servesDataset", `${DCAT}servesDataset`],
  ["isPartOf", "http://purl.org/dc/terms/isPartOf"],
]);

/** Our labels that are SPDX ids once their spaces are hyphens. */
const SPDX = /^(?:MIT|(?:CC BY(?:-NC)?(?:-SA|-ND)?|CC0|ODbL|ODC-By|PDDL|NLOD|EUPL|Apache) \d\.\d)$/;

/** `updated` dates the record, so the publisher's own dates are in further properties. Readers would take `created` for one of them. */
export function recordOf(dataset: PublicDataset, resolve: ResolveRelation): object {
  const { id, document } = dataset;
  const { spatial, temporal, license } = document;
  return {
    id,
    type: "Feature",
    conformsTo: ["http://www.opengis.net/spec/ogcapi-records-1/1.0/conf/record-core"],
    time: temporal ? { interval: intervalOf(temporal) } : null,
    geometry: spatial?.bbox ? geometryOf(spatial.bbox) : null,
    properties: {
      type: kindOf(document),
      title: document.title,
      description: document.description,
      updated: dataset.changedAt.toISOString(),
      keywords: unlessNone(document.keywords),
      themes: unlessNone(themesOf(document)),
      resourceLanguages: unlessNone(document.languages.map((code) => ({ code: languageTag(code) ?? code }))),
      externalIds: identifiersOf(dataset).map((value) => ({ value })),
      contacts: agentsOf(dataset).map(contactOf),
      formats: unlessNone(formatLabels(document).map((name) => ({ name }))),
      license: licenseOf(document),
      rights: document.rights,

      accessRights: document.accessRights,
      published: document.issued,
      modified: document.modified,
      version: document.version,
    },
    links: [
      ownLink("self", `${ITEMS}/${id}`, GEOJSON),
      { rel: "alternate", type: "text/html", href: datasetUri(id) },
      ownLink("collection", CATALOG),
      profileLink("ogc-record"),
      ...linkTo(document.landingPage, { rel: "describes", type: "text/html" }),
      ...linkTo(license?.url, { rel: "license", title: license?.title }),
      ...linkTo(document.service?.endpointUrl, { rel: "service", title: document.service?.title }),
      ...linkTo(document.service?.endpointDescription, { rel: "service-desc" }),
      ...document.distributions.flatMap(fileLink),
      ...(document.thumbnails ?? []).flatMap(({ url, title }) => linkTo(url, { rel: "preview", title })),
      ...(document.relations ?? []).flatMap(({ type, target, title }) => {
        const ours = resolve(dataset, target);
        const href = ours ? datasetUri(ours) : URL.canParse(target) ? target : undefined;
        return linkTo(href, { rel: RELATIONS.get(type) ?? "related", title });
      }),
    ],
  };
}

function linkTo<Details extends Omit<Link, "href">>(href: string | undefined, details: Details): Link[] {
  return href ? [{ href, ...details }] : [];
}

function fileLink(file: Distribution): Link[] {
  return linkTo(file.downloadUrl ?? file.accessUrl ?? file.service?.endpointUrl, {
    rel: file.downloadUrl ? "enclosure" : "item",
    type: file.mediaType,
    title: file.title,
    length: file.byteSize,

    description: file.description,
    format: file.format,
    license: licenseReference(file),
    rights: file.rights,
    accessRights: file.accessRights,
  });
}

/** The standard has no years or months, and wants both ends as days or both as instants. */
function intervalOf({ start, end }: Period): string[] {
  const asInstants = [start, end].some((date) => date?.includes("T"));
  const write = (time: number): string =>
    asInstants ? new Date(time).toISOString().replace(".000", "") : new Date(time).toISOString().slice(0, 10);
  return [start ? write(Date.parse(start)) : "..", end ? write(endOfPeriod(end) - 1) : ".."];
}

/** Each theme needs a scheme. Where the source names none, this catalog stands for it. */
function themesOf({ themes, concepts }: DatasetDocument): object[] {
  const byScheme = new Map<string, object[]>();
  for (const theme of themes) {
    const concept = concepts?.find(({ label }) => label === theme);
    const url = concept?.uri ?? (/^https?:\/\//.test(theme) ? theme : undefined);
    const scheme =
      concept?.scheme?.url ?? concept?.scheme?.title ?? url?.replace(/[/#][^/#]*$/, "") ?? publicUrl(CATALOG);
    byScheme.set(scheme, [...(byScheme.get(scheme) ?? []), { id: theme, url }]);
  }
  return [...byScheme].map(([scheme, members]) => ({ scheme, concepts: members }));
}

function agentsOf({ document, repositoryName }: PublicDataset): Contributor[] {
  const { publisher, creators, contacts, contributors = [] } = document;
  return [
    { ...publisher, name: undefined, affiliation: publisher?.name ?? repositoryName, role: "publisher" },
    ...creators.map((agent) => ({ ...agent, role: "creator" })),
    ...contacts.map((agent) => ({ ...agent, role: "pointOfContact" })),
    ...contributors.map((agent) => ({ ...agent, role: agent.role ?? "contributor" })),
  ];
}

function contactOf({ name, email, phone, url, uri, affiliation, role }: Contributor): object {
  const dialled = phone?.replace(/[\s.-]/g, "");
  const isInternational = /^\+[1-9]\d{3,14}$/.test(dialled ?? "");
  return {
    identifier: uri,
    // The schema wants one of the two.
    name: affiliation ? name : (name ?? email ?? url ?? phone ?? uri),
    organization: affiliation,
    emails: email && [{ value: email }],
    // The schema takes no other numbers.
    phones: isInternational ? [{ value: dialled }] : undefined,
    contactInstructions: isInternational ? undefined : phone,
    links: url && [{ rel: "about", type: "text/html", href: url }],
    roles: [role],
  };
}

/** An SPDX id, or "other" beside a link. With neither, only its name can tell a reader anything. */
function licenseOf(terms: Terms): string | undefined {
  const label = licenseLabel(terms);
  if (label && SPDX.test(label)) return label.replaceAll(" ", "-");
  return terms.license?.url ? "other" : label;
}
