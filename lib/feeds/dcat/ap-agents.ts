import type { Agent, Contributor } from "@/lib/model/dataset/dataset";
import { isUrl } from "@/lib/vocabulary/code-lists";
import { withStatements } from "./kept-statements";
import { link, type Node } from "./nodes";

export function agentNode({ name, email, phone, url, uri, affiliation, statements }: Agent): Node {
  const node: Node = {
    ...link(uri),
    // The profile demands a name of whatever is typed as an agent.
    "@type": name ? "foaf:Agent" : undefined,
    "foaf:name": name,
    "foaf:mbox": link(email && `mailto:${email}`),
    "foaf:phone": phone,
    "foaf:homepage": url === uri && !name ? undefined : link(url),
    "org:memberOf": affiliation && { "@type": "foaf:Organization", "foaf:name": affiliation },
  };
  return withStatements(node, statements);
}

export function contactNode({ name, email, phone, url, uri, affiliation, statements }: Agent): Node {
  const node: Node = {
    ...link(uri),
    "@type": "vcard:Kind",
    "vcard:fn": name,
    "vcard:hasEmail": link(email && `mailto:${email}`),
    "vcard:hasTelephone": phone && { "@type": "vcard:Voice", "vcard:hasValue": phone },
    "vcard:hasURL": link(url),
    "vcard:organization-name": affiliation,
  };
  return withStatements(node, statements);
}

const INSPIRE_ROLES = new Set(
  `author custodian distributor originator owner pointOfContact principalInvestigator processor publisher
  resourceProvider user`.split(/\s+/),
);

export function attributionNode(contributor: Contributor): Node {
  const { role } = contributor;
  const coded =
    role && INSPIRE_ROLES.has(role)
      ? `http://inspire.ec.europa.eu/metadata-codelist/ResponsiblePartyRole/${role}`
      : role;
  return {
    "@type": "prov:Attribution",
    "prov:agent": agentNode(contributor),
    "dcat:hadRole": coded && roleNode(coded),
  };
}

export const roleNode = (role: string): Node =>
  isUrl(role) ? link(role) : { "@type": "dcat:Role", "skos:prefLabel": role };
