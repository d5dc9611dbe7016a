import type { Agent, Contributor } from "../../model/dataset/dataset";
import { asObject, asTexts, isObject } from "../shared/loose-json";
import { asUrl, type Fields, itemsOf, textOf } from "./fields";

const EMAIL = /^(?:mailto:)?[^\s@]+@[^\s@]+$/;
/** Some of CKAN's own harvesters printed a Python dictionary into the field. */
const PRINTED_NAME = /^\{.*?\bu?'name': u?(['"])(.*?)\1/;
const CONTRIBUTOR_FIELDS = ["contributor", "qualified_attribution", "responsible-party"];

export function publisherOf(fields: Fields, languages: string[]): Agent | undefined {
  const { organization } = fields.raw;
  const owner = isObject(organization) ? organization : {};
  return (
    agentsIn(fields.take("publisher"), languages)[0] ??
    spreadOut(fields, "publisher_name", "publisher_email", "publisher_url", "publisher_uri")[0] ?? {
      name: textOf(owner.title, languages) || textOf(owner.name),
    }
  );
}

export function creatorsOf(fields: Fields, languages: string[]): Agent[] {
  const creators = fields.take("creator");
  if (creators) return agentsIn(creators, languages);
  return [
    ...spreadOut(fields, "creator_name", "creator_email", "creator_url", "creator_uri"),
    ...spreadOut(fields, "author", "author_email"),
  ];
}

export function contactsOf(fields: Fields, languages: string[]): Agent[] {
  const contacts = agentsIn(fields.take("contact", "contact_points", "contact_point"), languages);
  const others = [
    ...spreadOut(fields, "contact_name", "contact_email", "contact_url", "contact_uri"),
    ...agentsIn(fields.take("contact-email"), languages),
    ...spreadOut(fields, "maintainer", "maintainer_email"),
  ];
  for (const other of others) {
    const same = (known: Agent): boolean =>
      other.email ? known.email === other.email : known.name === other.name;
    if (!contacts.some(same)) contacts.push(other);
  }
  return contacts;
}

/** From ckanext-dcat's contributors and attributions, and ckanext-spatial's responsible parties. */
export function contributorsOf(fields: Fields, languages: string[]): Contributor[] | undefined {
  const inRoles = (item: unknown): Contributor[] | undefined => {
    const { agent = item, role, roles = role } = asObject(item);
    const named = asTexts(roles);
    const agents = agentsIn(agent, languages).filter(({ name, email, uri }) => name ?? email ?? uri);
    if (agents.length === 0) return undefined;
    return named.length ? agents.flatMap((one) => named.map((each) => ({ ...one, role: each }))) : agents;
  };
  const found = CONTRIBUTOR_FIELDS.flatMap((name) => fields.list(name, inRoles)?.flat() ?? []);
  return found.length ? found : undefined;
}

/** An agent whose name, address, page and URI are each a field of their own. */
function spreadOut(fields: Fields, name: string, email: string, url?: string, uri?: string): Agent[] {
  const agents = agentsIn(fields.take(name));
  const address = fields.text(email);
  const page = url && fields.text(url);
  // A URI alone would leave a publisher with no name, where the package's organisation has one.
  if (agents.length === 0 && !address && !page) return agents;
  const [agent] = agents;
  agents[0] = {
    name: agent?.name,
    email: address ?? agent?.email,
    phone: agent?.phone,
    url: page ?? agent?.url,
    uri: (uri && fields.read(uri, asUrl)) ?? agent?.uri,
  };
  return agents;
}

function agentsIn(value: unknown, languages?: string[]): Agent[] {
  const agents: Agent[] = [];
  for (const item of itemsOf(value)) {
    if (typeof item === "string") {
      agents.push(EMAIL.test(item) ? { email: item } : { name: PRINTED_NAME.exec(item)?.[2] ?? item });
    } else if (isObject(item)) {
      const name = textOf(item.name ?? item.fn ?? item.title ?? item, languages);
      agents.push({
        name: item.given_name ? `${textOf(item.given_name)} ${name ?? ""}` : name,
        email: textOf(item.email),
        phone: textOf(item.phone),
        url: textOf(item.url || item.homepage),
        uri: asUrl(item.uri) ?? asUrl(item.identifier),
        affiliation: textOf(item.affiliation),
      });
    }
  }
  return agents;
}
