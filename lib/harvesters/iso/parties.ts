import type { Agent, DatasetDraft } from "@/lib/model/dataset";
import type { XmlElement } from "@/lib/xml/element";
import { value } from "./values";

interface Party {
  role?: string;
  agent: Agent;
}

const PUBLISHING_ROLES = ["publisher", "owner", "custodian", "resourceProvider", "distributor", "originator"];
const CREATING_ROLES = ["author", "coAuthor", "originator", "principalInvestigator"];

export function readParties(
  record: XmlElement,
  identification: XmlElement,
): Pick<DatasetDraft, "publisher" | "creators" | "contacts"> {
  const cited = identification.all("citation/*/citedResponsibleParty/*").flatMap(partiesIn);
  const contacts = identification.all("pointOfContact/*").flatMap(partiesIn);
  const maintainers = record.all("contact/*").flatMap(partiesIn);
  const responsible = [...cited, ...contacts];

  const publisher =
    PUBLISHING_ROLES.map((role) => responsible.find((party) => party.role === role && party.agent.name)).find(
      Boolean,
    ) ?? [...contacts, ...cited, ...maintainers].find((party) => party.agent.name);
  return {
    publisher: publisher?.agent,
    creators: responsible.filter(({ role = "" }) => CREATING_ROLES.includes(role)).map(({ agent }) => agent),
    contacts: (contacts.length ? contacts : maintainers).map(({ agent }) => agent),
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
    return {
      role,
      agent: {
        name:
          CREATING_ROLES.includes(role ?? "") && role !== "originator"
            ? (individual ?? organisation)
            : (organisation ?? individual),
        // The field is mandatory in some profiles, and then holds words such as "missing".
        email: [detail("address/*/electronicMailAddress")].find((email) => email?.includes("@")),
        phone: detail("phone/*/voice|number"),
        url: detail("onlineResource/*/linkage"),
      },
    };
  });
}
