import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { type Place, XmlElement } from "@/lib/xml/element";
import { asList, asObject, asObjects, asText, asTexts, isObject, type JsonObject } from "../loose-json";
import { dataciteToDataset } from "./to-dataset";

/** Maps DataCite's JSON, which is its XML under nearly the same names, by the one mapping of both. */
export function dataciteJsonToDataset(record: JsonObject): DatasetDraft {
  const draft = dataciteToDataset(resourceOf(record));
  const otherTitles = asObjects(record.titles).filter(({ titleType }) =>
    ["AlternativeTitle", "Other"].includes(asText(titleType) ?? ""),
  );
  const awards = asObjects(record.fundingReferences).flatMap(({ funderName, awardTitle, awardNumber }) =>
    (awardTitle ?? awardNumber) ? asTexts([funderName, awardNumber, awardTitle]).join(", ") : [],
  );
  return {
    ...draft,
    landingPage: asText(record.url) ?? draft.landingPage,
    modified: draft.modified ?? asText(record.updated),
    extras: {
      ...draft.extras,
      alternativeTitle: asTexts(otherTitles.map(({ title }) => title)).join("; "),
      awards: awards.join("; "),
    },
  };
}

function resourceOf(record: JsonObject): XmlElement {
  const list = (name: string, item: string): XmlElement => parent(name, elements(item, record[name]));
  const agents = (item: string): XmlElement =>
    parent(
      `${item}s`,
      asList(record[`${item}s`]).map((agent) =>
        element(item, agent, [
          ...elements(`${item}Name`, agent, "name"),
          ...elements("nameIdentifier", asObject(agent).nameIdentifiers),
          ...elements("affiliation", asObject(agent).affiliation, "name"),
        ]),
      ),
    );
  const funders = asObjects(record.fundingReferences).map((funding) =>
    parent("fundingReference", [
      ...elements("funderName", funding),
      ...elements("funderIdentifier", funding),
    ]),
  );
  const relatedItems = asObjects(record.relatedItems).map((item) =>
    element("relatedItem", item, [
      ...elements("relatedItemIdentifier", item.relatedItemIdentifier),
      parent("titles", elements("title", item.titles)),
    ]),
  );
  return parent("resource", [
    ...elements("identifier", record.doi),
    ...elements("resourceType", record.types),
    ...elements("publisher", record.publisher, "name"),
    ...elements("publicationYear", record.publicationYear),
    ...elements("language", record.language),
    ...elements("version", record.version),
    ...elements("file", record.contentUrl),
    agents("creator"),
    agents("contributor"),
    list("titles", "title"),
    list("descriptions", "description"),
    list("subjects", "subject"),
    list("dates", "date"),
    list("relatedIdentifiers", "relatedIdentifier"),
    list("rightsList", "rights"),
    list("sizes", "size"),
    list("formats", "format"),
    parent("alternateIdentifiers", elements("alternateIdentifier", record.identifiers, "identifier")),
    parent("relatedItems", relatedItems),
    parent("fundingReferences", funders),
    parent("geoLocations", nested("geoLocation", record.geoLocations)),
  ]);
}

/** These elements were never text, and are never written as it. */
const NOWHERE: Place = { piece: { text: "" }, start: 0, end: 0, inherited: {} };

const parent = (name: string, children: XmlElement[]): XmlElement =>
  new XmlElement(name, undefined, undefined, children, NOWHERE);

/** An object's members are its attributes, and one of them is its text. */
function element(name: string, value: unknown, children?: XmlElement[], textMember = name): XmlElement {
  if (!isObject(value)) return new XmlElement(name, undefined, asText(value), children, NOWHERE);
  const attributes: Record<string, string> = {};
  for (const key in value) {
    const member = value[key];
    if (typeof member === "string") attributes[key.endsWith("Uri") ? `${key.slice(0, -3)}URI` : key] = member;
  }
  return new XmlElement(name, attributes, asText(value[textMember]), children, NOWHERE);
}

const elements = (name: string, values: unknown, textMember?: string): XmlElement[] =>
  asList(values).map((value) => element(name, value, undefined, textMember));

/** For places, where every member is an element. */
function nested(name: string, value: unknown): XmlElement[] {
  if (Array.isArray(value)) return value.flatMap((item) => nested(name, item));
  if (!isObject(value)) return elements(name, value);
  const children = Object.entries(value).flatMap(([key, member]) => nested(key, member));
  return [parent(name, children)];
}
