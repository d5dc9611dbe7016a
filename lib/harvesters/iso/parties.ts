import type { Agent, Contributor, DatasetDraft } from "@/lib/model/dataset/dataset";
import type { XmlElement } from "@/lib/xml/element";
import { anchorOf, identifierOf, value } from "./values";

interface Party {
  role?: string;
  agent: Agent;
}

const PUBLISHING_ROLES = ["publisher", "owner", "custodian", "resourceProvider", "distributor", "originator"];
const CREATING_ROLES = ["author", "coAuthor", "originator", "principalInvestigator"];

export function readParties(
  record: XmlElement,
  identification: XmlElement,
): Pick<DatasetDraft, "publisher" | "creators" | "contacts" | "contributors"> {
  const cited = identification.all("citation/*/citedResponsibleParty/*").flatMap(partiesIn);
  const contacts = identification.all("pointOfContact/*").flatMap(partiesIn);
  const maintainers = record.all("contact/*").flatMap(partiesIn);
  const distributors = record.all("distributionInfo/*/distributor/*/distributorContact/*").flatMap(partiesIn);
  const responsible = [...cited, ...contacts];

  const publisher =
    PUBLISHING_ROLES.map((role) => responsible.find((party) => party.role === role && party.agent.name)).find(
      Boolean,
    ) ?? [...contacts, ...cited, ...maintainers].find((party) => party.agent.name);
  const creators = responsible.filter(({ role = "" }) => CREATING_ROLES.includes(role));

  const placed = new Set([publisher, ...creators, ...contacts]);
  const contributorOf = (party: Party): Contributor | undefined => {
    const { role, agent } = party;
    if (!placed.has(party)) return { ...agent, role };
    const rolesOfFields = ["author", "pointOfContact", ...(party === publisher ? ["publisher"] : [])];
    const isSaidByItsField = !role || rolesOfFields.includes(role);
    // How to reach it stands once, so that a curator who takes an address out has taken it out.
    return isSaidByItsField ? undefined : { name: agent.name, uri: agent.uri, role };
  };
  const others = [...responsible, ...distributors].flatMap((party) =>
    party.agent.name ? (contributorOf(party) ?? []) : [],
  );
  return {
    publisher: publisher?.agent,
    creators: creators.map(({ agent }) => agent),
    contacts: (contacts.length ? contacts : maintainers).map(({ agent }) => agent),
    contributors: [...new Map(others.map((agent) => [`${agent.role} ${agent.name}`, agent])).values()],
  };
}

/** ISO 19139 describes one party in place; ISO 19115-3 lists parties under one role. */
function partiesIn(responsibility: XmlElement): Party[] {
  const role = value(responsibility, "role");
  const listed = responsibility.all("party/*");
  return (listed.length ? listed : [responsibility]).map((party) => {
    const person = party.one("individual/*") ?? party;
    const detail = (path: string): string | undefined =>
      value(party, `contactInfo/*/${path}`) ?? value(person, `contactInfo/*/${path}`);
    const organisation = value(party, "organisationName|name");
    const individual = value(person, "individualName|name") ?? value(person, "positionName");
    const isCredited = CREATING_ROLES.includes(role ?? "") && role !== "originator";
    const isPerson = individual !== undefined && (isCredited || !organisation);
    const [named, nameProperty] = isPerson
      ? [person, "individualName|name"]
      : [party, "organisationName|name"];
    return {
      role,
      agent: {
        name: isPerson ? individual : organisation,
        uri: anchorOf(named.one(nameProperty)) ?? identifierOf(named.one("partyIdentifier/*")),
        affiliation: isPerson && organisation !== individual ? organisation : undefined,
        // The field is mandatory in some profiles, and then holds words such as "missing".
        email: [detail("address/*/electronicMailAddress")].find((email) => email?.includes("@")),
        phone: detail("phone/*/voice|number"),
        url: detail("onlineResource/*/linkage"),
      },
    };
  });
}
