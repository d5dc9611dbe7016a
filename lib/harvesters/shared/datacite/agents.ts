import type { Agent, DatasetDraft } from "@/lib/model/dataset/dataset";
import { isMissingValue, uncapitalised } from "@/lib/vocabulary/datacite";
import type { XmlElement } from "@/lib/xml/element";
import { doiUrl } from "../xml/dublin-core";
import { isUrl } from "../xml/links";

/** Where each scheme's identifiers resolve. Records often give them bare, and with no `schemeURI`. */
const RESOLVERS = new Map([
  ["orcid", "https://orcid.org/"],
  ["ror", "https://ror.org/"],
  ["isni", "https://isni.org/isni/"],
  ["gnd", "https://d-nb.info/gnd/"],
]);

export function readAgents(
  resource: XmlElement,
): Pick<DatasetDraft, "publisher" | "creators" | "contacts" | "contributors"> {
  const publisher = resource.one("publisher");
  const others = resource.all("contributors/contributor").map((party) => {
    const type = party.attribute("contributorType");
    return { ...agentOf(party), role: type && type !== "Other" ? uncapitalised(type) : undefined };
  });
  const funders = resource.all("fundingReferences/fundingReference").map((funding) => {
    const identifier = funding.one("funderIdentifier");
    return {
      name: funding.text("funderName"),
      uri: uriOf(identifier?.text(), identifier?.attribute("funderIdentifierType")),
      role: "funder",
    };
  });
  return {
    publisher: {
      name: nameIn(publisher),
      uri: uriOf(
        publisher?.attribute("publisherIdentifier"),
        publisher?.attribute("publisherIdentifierScheme"),
      ),
    },
    creators: resource.all("creators/creator").map(agentOf),
    contacts: others.filter(({ role }) => role === "contactPerson"),
    contributors: [...others.filter(({ role }) => role !== "contactPerson"), ...funders],
  };
}

function nameIn(element: XmlElement | undefined): string | undefined {
  const name = element?.text();
  return name && !isMissingValue(name) ? name : undefined;
}

function agentOf(party: XmlElement): Agent {
  const uri = party
    .all("nameIdentifier")
    .map((identifier) => uriOf(identifier.text(), identifier.attribute("nameIdentifierScheme")))
    .find(Boolean);
  return {
    name: nameIn(party.one("creatorName|contributorName")),
    // Each of these names opens a page about its bearer.
    url: uri,
    uri,
    affiliation: party.texts("affiliation").join("; "),
  };
}

/** The address of an ORCID, a ROR id or the like. */
export function uriOf(identifier: string | undefined, scheme = ""): string | undefined {
  if (!identifier || isUrl(identifier)) return identifier;
  const resolver = RESOLVERS.get(scheme.toLowerCase());
  return resolver ? resolver + identifier.replace(/^.*\/|\s/g, "") : doiUrl([identifier]);
}
