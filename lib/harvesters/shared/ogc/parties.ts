import type { Agent, DatasetDraft } from "../../../model/dataset/dataset";
import { asList, asObject, asText, asTexts, isObject, type JsonObject } from "../loose-json";
import { linksOf } from "./links";

interface Party {
  agent: Agent;
  /** In lower case. */
  roles: string[];
  writtenRoles: string[];
  isContact: boolean;
}

const PUBLISHING_ROLES = ["publisher", "licensor", "owner", "producer", "custodian", "host", "distributor"];
const CREATING_ROLES = /^(?:producer|processor|author|creator|originator|principalinvestigator)$/;
const ROLES_WITH_A_FIELD = /^(?:publisher|author|creator|producer|pointofcontact)$/i;

/** From STAC's `providers` and the `contacts` of OGC API Records. */
export function partiesOf(
  fields: JsonObject,
): Pick<DatasetDraft, "publisher" | "creators" | "contacts" | "contributors"> {
  const parties = [
    ...asList(fields.providers).map((provider) => toParty(provider, false)),
    ...asList(fields.contacts ?? fields.contactPoint).map((contact) => toParty(contact, true)),
  ];
  const [byRole] = PUBLISHING_ROLES.flatMap((role) => parties.filter(({ roles }) => roles.includes(role)));
  return {
    publisher: fields.publisher ? toParty(fields.publisher, false).agent : (byRole ?? parties[0])?.agent,
    creators: parties.filter(({ roles }) => roles.some((role) => CREATING_ROLES.test(role))).map(agentOf),
    contacts: parties.filter(({ isContact, agent }) => isContact || agent.email).map(agentOf),
    contributors: parties.flatMap(({ agent, writtenRoles }) =>
      writtenRoles.filter((role) => !ROLES_WITH_A_FIELD.test(role)).map((role) => ({ ...agent, role })),
    ),
  };
}

const agentOf = ({ agent }: Party): Agent => agent;

function toParty(value: unknown, isContact: boolean): Party {
  if (!isObject(value)) return { agent: { name: asText(value) }, roles: [], writtenRoles: [], isContact };
  const details = { ...asObject(value.contactInfo), ...value };
  const names = new Set(asTexts([value.name, value.organization]));
  const writtenRoles = asTexts(asList(value.roles).map((role) => asObject(role).name ?? role));
  return {
    agent: {
      name: [...names].join(", "),
      email: firstValue(details.emails ?? details.email),
      phone: firstValue(details.phones ?? details.phone),
      url: asText(value.url) ?? linksOf(value)[0]?.href,
      uri: asText(value.identifier),
    },
    roles: writtenRoles.map((role) => role.toLowerCase()),
    writtenRoles,
    isContact,
  };
}

/** Text, `[{ value }]`, or the older `{ office }`. */
function firstValue(values: unknown): string | undefined {
  const [first] = asList(values);
  return asText(isObject(first) ? (first.value ?? first.office) : first);
}
