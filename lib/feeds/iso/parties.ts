import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { Agent, Contributor } from "@/lib/model/dataset/dataset";
import { code, each, object, onlineResource, text } from "./values";

const CREATING_ROLES = ["author", "coAuthor", "originator", "principalInvestigator"];
const OTHER_ROLES =
  "resourceProvider custodian owner user distributor pointOfContact processor publisher sponsor collaborator " +
  "editor mediator rightsHolder contributor funder stakeholder";

/** ISO 19115-1's roles, by their last word in lower case, as DataCite and INSPIRE's URIs have them too. */
const ROLES = new Map([
  ...[...CREATING_ROLES, ...OTHER_ROLES.split(" ")].map((role) => [role.toLowerCase(), role] as const),
  ["contactperson", "pointOfContact"],
]);

/** The publisher, the creators and all others but the contacts. */
export function citedParties({ document, repositoryName }: PublicDataset): string {
  const { publisher, creators, contributors = [] } = document;
  // A creator's exact role stands among the contributors, under the same name.
  const credits = new Map(
    contributors.filter(({ role = "" }) => CREATING_ROLES.includes(role)).map((one) => [one.name, one]),
  );
  const credited = new Set(creators.map(({ name }) => credits.get(name)));
  const cited: Contributor[] = [
    { ...publisher, name: publisher?.name ?? repositoryName, role: "publisher" },
    ...creators.map((agent) => ({ ...agent, role: credits.get(agent.name)?.role ?? "author" })),
    ...contributors.filter((agent) => !credited.has(agent)),
  ];
  return each(cited, (agent) => party("gmd:citedResponsibleParty", agent, agent.role));
}

export function party(name: string, agent: Agent, role = "contributor"): string {
  const isPerson = agent.affiliation !== undefined || agent.uri?.includes("orcid.org/");
  const names = isPerson
    ? text("gmd:individualName", agent.name, agent.uri) + text("gmd:organisationName", agent.affiliation)
    : text("gmd:organisationName", agent.name, agent.uri);
  const contact =
    object("gmd:phone", "gmd:CI_Telephone", text("gmd:voice", agent.phone)) +
    object("gmd:address", "gmd:CI_Address", text("gmd:electronicMailAddress", agent.email)) +
    (agent.url ? onlineResource("gmd:onlineResource", agent.url) : "");
  const known = ROLES.get(role.slice(role.lastIndexOf("/") + 1).toLowerCase());
  return object(
    name,
    "gmd:CI_ResponsibleParty",
    names +
      object("gmd:contactInfo", "gmd:CI_Contact", contact) +
      code("gmd:role", "gmd:CI_RoleCode", known ?? "contributor", known ?? role),
  );
}
