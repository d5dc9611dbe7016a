import type { Agent, Contributor } from "../../model/dataset/dataset";
import { isLiteral, type Value } from "../../model/dataset/statements";
import type { Name } from "../../vocabulary/namespaces";
import { mailboxOf } from "../shared/dcat-terms";
import { both, type Fits, named, onePlain, only, restReader, single } from "./rest";
import { labelOf, labelsOf, plainOf, plainsOf, uriOf, valuesOf } from "./values";

const restOfAgent = restReader(["foaf:Agent"], {
  "foaf:name": onePlain,
  "foaf:mbox": onePlain,
  "foaf:phone": onePlain,
  "foaf:homepage": onePlain,
  "org:memberOf": both(single, only("foaf:name")),
});

const address = both(single, only("vcard:hasValue", "rdf:value"));
const restOfContact = restReader(["vcard:Kind"], {
  "vcard:fn": onePlain,
  "vcard:hasEmail": address,
  "vcard:hasTelephone": address,
  "vcard:hasURL": onePlain,
  "vcard:organization-name": onePlain,
});

export const agentsOf = (values: Value[], languages: string[]): Agent[] =>
  read(values, languages, restOfAgent);

export const contactsOf = (values: Value[], languages: string[]): Agent[] =>
  read(values, languages, restOfContact);

function read(values: Value[], languages: string[], restOf: typeof restOfAgent): Agent[] {
  const names = labelsOf(values.filter(isLiteral), languages).map((name) => ({ name }));
  const nodes = values.filter((value) => !isLiteral(value)).map(named);
  return [...nodes.map((node) => ({ ...agentOf(node, languages), statements: restOf(node) })), ...names];
}

function agentOf(node: Value, languages: string[]): Agent {
  // vCard 3 wraps an address in a node of its own.
  const reach = (...names: Name[]): string | undefined => {
    const [value] = valuesOf(node, ...names);
    return plainsOf(value, "vcard:hasValue", "rdf:value")[0] ?? plainOf(value);
  };
  const [organisation] = labelsOf(
    valuesOf(
      node,
      "vcard:organization-name",
      "vcard:hasOrganizationName",
      "vcard:organization-unit",
      "org:memberOf",
    ),
    languages,
  );
  const ownName = labelOf(node, languages);
  const name = ownName ?? organisation;
  const email = mailboxOf(reach("vcard:hasEmail", "foaf:mbox", "schema:email"));
  return {
    name,
    email,
    phone: reach("vcard:hasTelephone", "foaf:phone", "schema:telephone"),
    url:
      reach("foaf:homepage", "vcard:hasURL", "foaf:workplaceHomepage", "schema:url") ??
      (name || email ? undefined : plainOf(node)),
    uri: uriOf(node),
    affiliation: ownName && organisation,
  };
}

export function contributorsOf(attributions: Value[], languages: string[]): Contributor[] {
  return attributions.flatMap((attribution) => {
    const [role] = valuesOf(attribution, "dcat:hadRole");
    return agentsOf(valuesOf(attribution, "prov:agent"), languages).map((agent) => ({
      ...agent,
      role: plainOf(role)?.replace(/^https?:.*\/ResponsiblePartyRole\//, "") ?? labelOf(role, languages),
    }));
  });
}

export const fitsContributors: Fits = (attributions) =>
  attributions.every(
    (one) =>
      single(valuesOf(one, "prov:agent")) &&
      Object.keys(one).filter((key) => key[0] !== "@").length === 1 + valuesOf(one, "dcat:hadRole").length,
  );
