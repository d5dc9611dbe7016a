import type { License, Terms } from "@/lib/model/dataset/dataset";
import { ACCESS_NAMES } from "@/lib/vocabulary/access-rights";
import { findDistributionStatus } from "@/lib/vocabulary/distribution-statuses";
import { findFileType } from "@/lib/vocabulary/file-types";
import { findFrequency } from "@/lib/vocabulary/frequencies";
import { findLanguage } from "@/lib/vocabulary/languages";
import { findLicense } from "@/lib/vocabulary/licenses";
import { link, type Node } from "./nodes";

// DCAT-AP allows only values from the EU's code lists. The source's own words go under a looser property,
// wherever the code does not spell them.

export function languagesOf(languages: string[] = []): Node {
  const uris = new Set(languages.flatMap((language) => findLanguage(language)?.uri ?? []));
  return {
    "dct:language": [...uris].map((uri) => link(uri)),
    "dc:language": languages.filter((language) => findLanguage(language)?.tag !== language),
  };
}

export function frequencyOf(frequency: string | undefined): Node {
  const term = findFrequency(frequency);
  return term
    ? { "dct:accrualPeriodicity": link(term.uri) }
    : { "dct:accrualPolicy": frequency && { "rdfs:label": frequency } };
}

export function formatOf(format: string | undefined): Node {
  const term = findFileType(format);
  return { "dct:format": link(term?.uri), "dc:format": term?.code === format ? undefined : format };
}

export function statusOf(status: string | undefined): Node {
  const term = findDistributionStatus(status);
  return term ? { "adms:status": link(term.uri) } : { "schema:creativeWorkStatus": status };
}

export function mediaTypeNode(mediaType: string): Node {
  return link(`https://www.iana.org/assignments/media-types/${mediaType.replace(/\s*;.*/, "")}`);
}

/** On a distribution or a service, where DCAT-AP's readers look for a licence by its IRI. */
export function linkedTerms(terms: Terms): Node {
  const { license } = terms;
  const url = license?.url ?? findLicense(license)?.url;
  return { ...describedTerms(terms), ...(url && { "dct:license": link(url) }) };
}

export function describedTerms({ license, rights, accessRights }: Terms): Node {
  return {
    "dct:license": license && licenceNode(license),
    "dct:accessRights": link(accessRights && ACCESS_NAMES[accessRights].eu),
    "dct:rights": rights && { "@type": "dct:RightsStatement", "rdfs:label": rights },
  };
}

/** Sources name one licence in many ways, so their words for it are said of a blank node. */
function licenceNode({ id, title, url }: License): Node | undefined {
  if (!id && !title) return link(url);
  return {
    "@type": "dct:LicenseDocument",
    "dct:identifier": id,
    "dct:title": title,
    "owl:sameAs": link(url),
  };
}
