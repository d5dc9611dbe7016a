import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { findFrequency } from "@/lib/harvesters/shared/frequencies";
import { truncate } from "@/lib/model/clean-text";
import type { Agent, DatasetDocument, Distribution, Translation } from "@/lib/model/dataset";
import { formatLabel } from "@/lib/model/dataset-labels";
import type { SiteSettings } from "@/lib/model/site";
import { identifiersOf } from "../identity";
import { translationsOf } from "../texts";

const LONGEST_RIGHTS = 255;
const ACCESS_LEVELS = ["public", "restricted public", "non-public"];
const MEDIA_TYPES = new Map([
  ["CSV", "text/csv"],
  ["GeoJSON", "application/geo+json"],
  ["HTML", "text/html"],
  ["JSON", "application/json"],
  ["PDF", "application/pdf"],
  ["XML", "application/xml"],
  ["ZIP", "application/zip"],
]);

/**
 * A dataset in DCAT-US 1.1. Validators reject one that lacks a required field, so each of those has a
 * stand-in. What 1.1 has no field for goes in further ones, which its schema allows.
 */
export function usDataset(dataset: PublicDataset, site: SiteSettings): object {
  const { document } = dataset;
  const { extras = {}, spatial, temporal, updateFrequency } = document;
  const [identifier, ...otherIdentifier] = identifiersOf(dataset);
  const publisher = { ...document.publisher, name: document.publisher?.name ?? dataset.repositoryName };
  const contact =
    document.contacts.find(({ email }) => email) ??
    (site.contactEmail ? { name: site.publisherName, email: site.contactEmail } : document.contacts[0]);

  return {
    "@type": "dcat:Dataset",
    identifier,
    title: document.title,
    description: document.description ?? document.title,
    keyword: unlessEmpty(document.keywords),
    theme: unlessEmpty(document.themes),
    issued: document.issued,
    modified: document.modified ?? dataset.changedAt.toISOString(),
    publisher: { "@type": "org:Organization", ...agentOf(publisher) },
    contactPoint: {
      "@type": "vcard:Contact",
      fn: contact?.name ?? publisher.name,
      hasEmail: contact?.email && `mailto:${contact.email}`,
      tel: contact?.phone,
      hasURL: contact?.url,
    },
    accessLevel: ACCESS_LEVELS.find((level) => level === extras.accessLevel) ?? "public",
    bureauCode: extras.bureauCode?.split(", "),
    programCode: extras.programCode?.split(", "),
    license: document.license?.url,
    rights: document.rights && truncate(document.rights, LONGEST_RIGHTS),
    spatial: spatial?.bbox?.join() ?? spatial?.place,
    temporal: temporal?.start && temporal.end && `${temporal.start}/${temporal.end}`,
    accrualPeriodicity:
      findFrequency(updateFrequency)?.interval ?? updateFrequency?.match(/^R\/P[\w.]+$/)?.[0],
    language: unlessEmpty(document.languages.filter((language) => /^[a-z]{2,3}(?:-\w+)*$/i.test(language))),
    landingPage: document.landingPage ?? identifier,
    distribution: unlessEmpty(document.distributions.map(distributionOf)),

    otherIdentifier: unlessEmpty(otherIdentifier),
    creator: unlessEmpty(document.creators.map(agentOf)),
    version: document.version,
    titleMap: languageMap(document, "title"),
    descriptionMap: languageMap(document, "description"),
    keywordMap: languageMap(document, "keywords"),
  };
}

function distributionOf(file: Distribution): object {
  const guessed = MEDIA_TYPES.get(formatLabel(file) ?? "") ?? "application/octet-stream";
  return {
    "@type": "dcat:Distribution",
    title: file.title,
    description: file.description,
    downloadURL: file.downloadUrl,
    accessURL: file.accessUrl,
    format: file.format,
    mediaType: file.mediaType?.replace(/\s*;.*/, "") ?? (file.downloadUrl && guessed),
    describedBy: file.describedBy,
    describedByType: file.describedByType,

    identifier: file.id,
    byteSize: file.byteSize,
    modified: file.modified,
  };
}

function agentOf({ name, email, phone, url }: Agent): object {
  return { name, mbox: email, tel: phone, homepage: url };
}

function languageMap(document: DatasetDocument, field: keyof Translation): object | undefined {
  const translations = unlessEmpty(translationsOf(document, field));
  return translations && Object.fromEntries(translations);
}

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length ? items : undefined;
}
