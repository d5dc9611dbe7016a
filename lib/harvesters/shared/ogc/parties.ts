import type { Agent, DatasetDraft } from "../../../model/dataset";
import { asList, asObject, asText, asTexts, isObject, type JsonObject } from "../loose-json";
import { linksOf } from "./links";

interface Party {
  agent: Agent;
  roles: string[];
  isContact: boolean;
}

const PUBLISHING_ROLES = ["publisher", "licensor", "owner", "producer", "custodian", "host", "distributor"];
const CREATING_ROLES = /^(?:producer|processor|author|creator|originator|principalinvestigator)$/;

/** From STAC's `providers` and the `contacts` of OGC API Records. */
export function partiesOf(fields: JsonObject): Pick<DatasetDraft, "publisher" | "creators" | "contacts"> {
  const parties = [
    ...asList(fields.providers).map((provider) => toParty(provider, false)),
    ...asList(fields.contacts ?? fields.contactPoint).map((contact) => toParty(contact, true)),
  ];
  const [byRole] = PUBLISHING_ROLES.flatMap((role) => parties.filter(({ roles }) => roles.includes(role)));
  return {
    publisher: fields.publisher ? toParty(fields.publisher, false).agent : (byRole ?? parties[0])?.agent,
    creators: parties.filter(({ roles }) => roles.some((role) => CREATING_ROLES.test(role))).map(agentOf),
    contacts: parties.filter(({ isContact, agent }) => isContact || agent.email).map(agentOf),
  };
}

const agentOf = ({ agent }: Party): Agent => agent;

function toParty(value: unknown, isContact: boolean): Party {
  if (!isObject(value)) return { agent: { name: asText(value) }, roles: [], isContact };
  const details = { ...asObject(value.contactInfo), ...value };
  const names = new Set(asTexts([value.name, value.organization]));
  return {
    agent: {
      name: [...names].join(", "),
      email: firstValue(details.emails ?? details.email),
      phone: firstValue(details.phones ?? details.phone),
      url: asText(value.url) ?? linksOf(value)[0]?.href,
    },
    roles: asList(value.roles).flatMap((role) => asText(asObject(role).name ?? role)?.toLowerCase() ?? []),
    isContact,
  };
}

/** Text, `[{ value }]`, or the older `{ office }`. */
function firstValue(values: unknown): string | undefined {
  const [first] = asList(values);
  return asText(isObject(first) ? (first.value ?? first.office) : first);
}
