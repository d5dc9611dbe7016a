import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { Agent } from "@/lib/model/dataset/dataset";
import { doiOf } from "@/lib/model/dataset/identities";
import { CONTRIBUTOR_TYPES, UNAVAILABLE } from "@/lib/vocabulary/datacite";
import { group, leaf } from "./markup";

const schemeOfAgent = (uri: string): string | undefined =>
  /^https?:\/\/(?:www\.)?(orcid|ror|isni)\.org\//i.exec(uri)?.[1]?.toUpperCase();

function party(role: "creator" | "contributor", { name, uri, affiliation }: Agent, type?: string): string {
  if (!name) return "";
  const parts = [
    leaf(`${role}Name`, name),
    leaf("nameIdentifier", uri, { nameIdentifierScheme: uri && (schemeOfAgent(uri) ?? "URI") }),
    leaf("affiliation", affiliation),
  ];
  return group(role, parts, { contributorType: type });
}

function funder({ name, uri }: Agent): string {
  const type = uri && (/^10\.13039\//.test(doiOf(uri) ?? "") ? "Crossref Funder ID" : schemeOfAgent(uri));
  const identifier = leaf("funderIdentifier", uri, {
    funderIdentifierType: !type || type === "ORCID" ? "Other" : type,
  });
  return name ? group("fundingReference", [leaf("funderName", name), identifier]) : "";
}

export function agents({ document, repositoryName }: PublicDataset): string[] {
  const { publisher, creators, contacts, contributors = [] } = document;
  const uri = publisher?.name && publisher.uri;
  return [
    group("creators", [
      creators.map((agent) => party("creator", agent)).join("") || party("creator", { name: UNAVAILABLE }),
    ]),
    leaf("publisher", publisher?.name ?? repositoryName, {
      publisherIdentifier: uri,
      publisherIdentifierScheme: uri && (schemeOfAgent(uri) ?? "URI"),
    }),
    group("contributors", [
      ...contacts.map((agent) => party("contributor", agent, "ContactPerson")),
      ...contributors
        .filter(({ role }) => role !== "funder")
        .map((agent) => party("contributor", agent, CONTRIBUTOR_TYPES.get(agent.role ?? "") ?? "Other")),
    ]),
    group("fundingReferences", contributors.filter(({ role }) => role === "funder").map(funder)),
  ];
}
