import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { asList, asObjects, asText, asTexts, isObject, type JsonObject } from "../shared/loose-json";

// Sites write JSON-LD for search engines, which read it by its names and fetch no context. So does this.

const PREFIX = /^(?:(?:sc|schema|sdo|cr|dct):|https?:\/\/schema\.org\/)/;
/** Where a page's own datasets may stand. Any other, such as one that is cited, is someone else's. */
const HOLDERS = ["@graph", "mainEntity", "dataset", "itemListElement", "item"];
/** What a dataset's parts point to in turn: a person's employer, a place's shape, a table's columns. */
const INNER_LINKS = [
  "affiliation",
  "contactPoint",
  "creator",
  "contributor",
  "funder",
  "geo",
  "identifier",
  "inDefinedTermSet",
  "license",
  "field",
];
const DEEPEST_LINK = 3;
const MOST_LINKS = 20_000;

/** A node's members, by their names in schema.org and Croissant. Text stands for a thing of that name. */
export function fieldsOf(node: unknown): JsonObject {
  if (!isObject(node)) return { name: node };
  if (!Object.keys(node).some((key) => key.includes(":"))) return node;
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key.replace(PREFIX, ""), value]));
}

export const isA = (node: JsonObject, type: string): boolean =>
  asTexts(node["@type"] ?? node.type).some((each) => each.replace(PREFIX, "") === type);

/** The datasets in a page's scripts, each with the nodes that it only points to written in place. */
export function datasetsIn(documents: unknown[]): JsonObject[] {
  const nodes: JsonObject[] = [];
  const visit = (holder: unknown): void => {
    for (const node of asObjects(holder)) {
      nodes.push(node);
      if (!isA(node, "Dataset")) for (const name of HOLDERS) visit(fieldsOf(node)[name]);
    }
  };
  documents.forEach(visit);

  const described = nodes.filter((node) => !isPointer(node));
  const byId = new Map(described.map((node) => [asText(node["@id"]), node]));
  const datasets = described.filter((node) => isA(node, "Dataset"));
  // In a flat graph, what a dataset only mentions stands beside it.
  const mentioned = new Set(
    datasets.flatMap((node) => Object.values(node).flatMap(asObjects)).map((part) => part["@id"]),
  );
  const isMention = (node: JsonObject): boolean =>
    "@id" in node &&
    mentioned.has(node["@id"]) &&
    !fieldsOf(node).description &&
    !fieldsOf(node).distribution;
  return datasets.filter((node) => !isMention(node)).map((node) => inPlace(node, byId));
}

const isPointer = (node: JsonObject): boolean =>
  "@id" in node && Object.keys(node).every((key) => key === "@id" || key === "@type");

function inPlace(dataset: JsonObject, byId: Map<string | undefined, JsonObject>): JsonObject {
  if (byId.size < 2) return dataset;
  let links = 0;
  const follow = (value: unknown, depth: number): unknown => {
    if (Array.isArray(value)) return value.map((item) => follow(item, depth));
    if (!isObject(value)) return value;
    if (!isPointer(value)) return mapMembers(value, (member) => follow(member, depth));
    if (++links > MOST_LINKS) {
      const words = message("harvesters.schemaOrg.tooManyLinks", { limit: MOST_LINKS });
      throw new SourceError("too-large", words, { remedy: "source" });
    }
    const target = byId.get(asText(value["@id"]));
    // Another dataset, or a list of them all, would make this one change whenever they do.
    if (!target || isA(target, "Dataset") || depth === DEEPEST_LINK) return value;
    return mapMembers(target, (member, name) =>
      INNER_LINKS.includes(name) ? follow(member, depth + 1) : HOLDERS.includes(name) ? undefined : member,
    );
  };
  return mapMembers(dataset, (member) => follow(member, 0));
}

const mapMembers = (node: JsonObject, map: (member: unknown, name: string) => unknown): JsonObject =>
  Object.fromEntries(
    Object.entries(node).map(([key, member]) => [key, map(member, key.replace(PREFIX, ""))]),
  );

/** A value's words, whether it is text, a literal or a thing with a name. */
export function textOf(value: unknown): string | undefined {
  const [first] = asList(value);
  if (!isObject(first)) return asText(first);
  const { "@value": literal, name, text, value: own, url, "@id": id } = fieldsOf(first);
  return textOf(literal ?? name ?? text ?? own ?? url ?? id);
}

export const textsOf = (value: unknown): string[] => asList(value).flatMap((item) => textOf(item) ?? []);

/** A value's address, whether it is text or a thing that has one. */
export function addressOf(value: unknown): string | undefined {
  const [first] = asList(value);
  if (!isObject(first)) return asText(first);
  const { contentUrl, url, "@id": id, "@value": literal, identifier } = fieldsOf(first);
  return addressOf(contentUrl ?? url ?? id ?? literal) ?? identifiersOf(identifier)[0];
}

/** A PropertyValue may have a bare value, and its address beside it. */
export function identifiersOf(value: unknown): string[] {
  return asList(value).flatMap((item) => {
    if (!isObject(item)) return asText(item) ?? [];
    const { url, value: own, "@value": literal, "@id": id } = fieldsOf(item);
    return textOf(url ?? own ?? literal ?? id) ?? [];
  });
}
