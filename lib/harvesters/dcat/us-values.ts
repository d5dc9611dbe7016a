import type { Agent, Citation, TermsDraft } from "../../model/dataset/dataset";
import type { Statements } from "../../model/dataset/statements";
import { isPlaceholder } from "../../model/text/placeholders";
import { findAccessRights, strictest } from "../../vocabulary/access-rights";
import { isUrl } from "../../vocabulary/code-lists";
import { CODE_LISTS } from "../../vocabulary/dcat-us-fields";
import { iri } from "../../vocabulary/namespaces";
import { VOLATILE } from "../shared/noise";
import { mailboxOf, termsOfAccess, termsOfUse } from "../shared/dcat-terms";
import { mainText, readLocalised } from "../shared/localised";
import { asList, asObject, asText, holdsSomething, isObject, type JsonObject } from "../shared/loose-json";

// Version 3 has objects where earlier ones have strings. These read either.

export function textOf(value: unknown): string | undefined {
  return asText(Array.isArray(value) ? value[0] : value);
}

export function labelOf(value: unknown): string | undefined {
  if (!isObject(value)) return textOf(value);
  const label =
    value.name ?? value.fn ?? value.prefLabel ?? value.title ?? value.label ?? value["organization-name"];
  return mainText(readLocalised(label)) ?? asText(value["@id"]);
}

export function labelsOf(value: unknown): string[] {
  return asList(value)
    .map(labelOf)
    .filter((label) => label !== undefined);
}

export function linkOf(value: unknown): string | undefined {
  const [item] = asList(value);
  return isObject(item)
    ? (textOf(item.downloadURL ?? item.accessURL ?? item["@id"]) ?? labelOf(item))
    : textOf(item);
}

export function citationOf(value: unknown): Citation {
  if (isObject(value))
    return {
      id: textOf(value.identifier),
      // A thesaurus must have a title, so one that has none repeats its address.
      title: value.title === value["@id"] ? undefined : textOf(value.title),
      url: textOf(value["@id"]),
      issued: textOf(value.issued),
    };
  const text = textOf(value);
  return text && isUrl(text) ? { url: text } : { title: text };
}

export function agentsOf(value: unknown): Agent[] {
  return asList(value).map((item) => {
    const name = labelOf(item);
    const agent = asObject(item);
    const { hasEmail, email, mbox, tel, hasTelephone, hasURL, homepage } = agent;
    const organisation = textOf(agent["organization-name"]);
    return {
      name,
      email: mailboxOf(textOf(hasEmail ?? email ?? mbox)),
      phone: textOf(tel ?? hasTelephone),
      url: textOf(hasURL ?? homepage) ?? (name && isUrl(name) ? name : undefined),
      uri: textOf(agent["@id"]),
      affiliation: organisation === name ? undefined : organisation,
      statements: parentsOf(agent),
    };
  });
}

function parentsOf({ subOrganizationOf }: JsonObject): Statements | undefined {
  if (!subOrganizationOf) return undefined;
  return {
    [iri("org:subOrganizationOf")]: asList(subOrganizationOf).map((parent) => ({
      "@type": [iri("foaf:Agent")],
      [iri("foaf:name")]: [{ "@value": labelOf(parent) ?? "" }],
      ...parentsOf(asObject(parent)),
    })),
  };
}

export function termsOf(holder: JsonObject): TermsDraft {
  const { license, rights } = termsOfUse(linkOf(holder.license || holder.licence));
  const { accessRights, conditions } = termsOfAccess(labelsOf(holder.accessRights));
  return {
    license: holder.licenseTitle ? { ...license, title: textOf(holder.licenseTitle) } : license,
    rights: joinTerms([...labelsOf(holder.rights ?? holder.accessLevelComment), ...conditions, rights ?? ""]),
    accessRights: strictest([accessRights, findAccessRights(textOf(holder.accessLevel))]),
  };
}

/** A placeholder is left for the runner to report only where it is all that there is. */
function joinTerms(lines: string[]): string | undefined {
  return lines.filter((line) => line && !isPlaceholder(line)).join("\n") || lines.find(Boolean);
}

/** Every field but those that were read. A list or an object is kept as JSON. */
export function extrasOf(
  holder: JsonObject,
  isRead: (name: string) => boolean,
): Record<string, string> | undefined {
  const extras: [string, string][] = [];
  const keep = (name: string, value: unknown): void => {
    // JSON-LD's keys begin with "@", and DKAN's bookkeeping with "%".
    if (name[0] === "@" || name[0] === "%" || VOLATILE.test(name)) return;
    if (CODE_LISTS.has(name)) extras.push([name, labelsOf(value).join(", ")]);
    else if (typeof value !== "object") extras.push([name, textOf(value) ?? ""]);
    else if (holdsSomething(value)) extras.push([name, JSON.stringify(value)]);
  };
  for (const name in holder) if (!isRead(name)) keep(name, holder[name]);
  for (const [name, value] of Object.entries(asObject(holder.extras))) keep(name, value);
  return extras.length ? Object.fromEntries(extras) : undefined;
}
