import { findTopicCategory } from "@/lib/vocabulary/themes";
import { classFor, type ClassProperty, type IsoClass } from "./downgrade-classes";
import type { Markup } from "./markup";
import { DECLARATIONS, GML } from "./schema";
import { anyUri, each, identifier, nil, object, text } from "./values";
import { element, xmlText } from "../xml";

/** Rewrites a record of ISO 19115-3 as ISO 19139, which has a place for nearly all that records say. */
export function downgrade(record: Markup): string {
  return objectOf([record]).replace(">", `${DECLARATIONS}>`);
}

const SIMPLE_TYPES: [RegExp, prefix: string][] = [
  [
    /^(?:CharacterString|Boolean|Integer|Decimal|Real|Date|DateTime|Distance|Length|Angle|Measure|Scale|ScopedName|LocalName|Record)$/,
    "gco",
  ],
  [/^(?:Anchor|FileName|MimeFileType)$/, "gmx"],
  [/^(?:DCPList|SV_CouplingType)$/, "srv"],
  [/^TM_PeriodDuration$/, "gts"],
  [/Code$|^LocalisedCharacterString$/, "gmd"],
];
const GML_PROPERTIES = /^(?:extent|polygon|verticalCRS|valueUnit)$/;

/** Several sources make one object. One that says nothing makes none. */
function objectOf(sources: Markup[]): string {
  const [first] = sources;
  const type = first && classFor(first.name);
  if (!type) return first ? simpleValue(first) : "";
  const written = type.properties.map((property) => occurrencesOf(property, type, sources));
  if (written.every((markup) => !markup)) return "";
  const content = each(
    type.properties,
    ({ name, isRequired }, index) => written[index] || (isRequired ? nil(name) : ""),
  );
  return element(type.name, content, { id: first.name === "PT_Locale" ? first.attribute("id") : undefined });
}

function occurrencesOf(
  { name, paths, repeats, merges }: ClassProperty,
  type: IsoClass,
  sources: Markup[],
): string {
  const found = paths.flatMap((path) => sources.flatMap((source) => source.all(path)));
  if (merges) return wrapped(name, objectOf(found.flatMap(({ value }) => value ?? [])));
  const written = (
    RESHAPED[`${type.name}/${name}`]?.(sources, found) ?? found.flatMap((one) => propertyOf(name, one))
  ).filter(Boolean);
  return repeats ? written.join("") : (written[0] ?? "");
}

const wrapped = (name: string, content: string): string => content && element(name, content);

function propertyOf(name: string, property: Markup): string[] {
  const { value } = property;
  if (value?.name === "CI_Responsibility") return partiesOf(value).map((party) => element(name, party));
  const isGml = value && GML_PROPERTIES.test(property.name) && !/^[A-Z]{2}_/.test(value.name);
  const content = isGml ? gml(value, GML) : each(property.all("*"), (child) => objectOf([child]));
  const attributes = {
    "xsi:type": content.endsWith("</gmd:PT_FreeText>") ? "gmd:PT_FreeText_PropertyType" : undefined,
    "xlink:href": property.attribute("href"),
    "xlink:title": property.attribute("title"),
    uuidref: property.attribute("uuidref"),
  };
  return content || attributes["xlink:href"] || attributes.uuidref
    ? [element(name, content, attributes)]
    : [];
}

function simpleValue(value: Markup): string {
  const prefix = SIMPLE_TYPES.find(([names]) => names.test(value.name))?.[1];
  const { text: written } = value;
  const attributes = Object.fromEntries(
    value.attributes.flatMap(([name, content]) => {
      if (!name.includes(":")) return name === "xmlns" ? [] : [[name, content]];
      return /:(?:href|title)$/.test(name) ? [[name.replace(/.*:/, "xlink:"), content]] : [];
    }),
  );
  // This list is closed, and ISO 19115-1 made it longer.
  const isNewTopic = value.name === "MD_TopicCategoryCode" && findTopicCategory(written)?.code !== written;
  const isEmpty = !written && !attributes.codeListValue && !attributes["xlink:href"] && !attributes.src;
  return prefix && !isNewTopic && !isEmpty
    ? element(`${prefix}:${value.name}`, xmlText(written), attributes)
    : "";
}

/** The two editions of GML differ in their namespace alone. */
function gml(node: Markup, namespace?: string): string {
  const own = node.attributes.filter(([name]) => !name.includes(":") && name !== "xmlns");
  return element(`gml:${node.name}`, each(node.all("*"), (child) => gml(child)) || xmlText(node.text), {
    "xmlns:gml": namespace,
    ...Object.fromEntries(own),
    "gml:id": node.attribute("id"),
    "xlink:href": node.attribute("href"),
  });
}

const renamed = (name: string, [property]: Markup[]): string =>
  (property && propertyOf(name, property)[0]) ?? "";
const textAt = (source: Markup | undefined, path: string): string | undefined =>
  source?.all(`${path}/*`)[0]?.text || undefined;

/** ISO 19115-3 lists organisations and their people under one role. ISO 19139 has a party for each person. */
function partiesOf(responsibility: Markup): string[] {
  const role = renamed("gmd:role", responsibility.all("role")) || nil("gmd:role");
  return responsibility.all("party/*").flatMap((party) => {
    const organisation = party.name === "CI_Individual" ? undefined : party;
    const people = organisation ? party.all("individual/*") : [party];
    return (people.length > 0 ? people : [undefined]).map((person) => {
      const contacts = [organisation, person].flatMap((one) => one?.all("contactInfo/*") ?? []);
      const nameOf = (name: string, one: Markup | undefined): string => {
        const uri = textAt(one, "partyIdentifier/*/code");
        return uri?.includes("://")
          ? text(name, textAt(one, "name"), uri)
          : renamed(name, one?.all("name") ?? []);
      };
      return element(
        "gmd:CI_ResponsibleParty",
        nameOf("gmd:individualName", person) +
          nameOf("gmd:organisationName", organisation) +
          renamed("gmd:positionName", person?.all("positionName") ?? []) +
          wrapped("gmd:contactInfo", objectOf(contacts)) +
          role,
      );
    });
  });
}

/** Properties whose values have another shape. Each gets the objects, and the properties at its paths. */
const RESHAPED: Record<string, (sources: Markup[], found: Markup[]) => string[]> = {
  "gmd:MD_Metadata/gmd:dateStamp"([record]) {
    const dates = record?.all("dateInfo/*").flatMap((one) => one.all("date")) ?? [];
    const latest = dates.toSorted((a, b) => (b.value?.text ?? "").localeCompare(a.value?.text ?? ""));
    return [renamed("gmd:dateStamp", latest)];
  },
  "gmd:MD_Metadata/gmd:dataQualityInfo": ([record], found) => [
    ...found.flatMap((one) => propertyOf("gmd:dataQualityInfo", one)),
    ...(record?.all("resourceLineage/*") ?? []).map((lineage) => {
      const scope = renamed("gmd:scope", lineage.all("scope")) || nil("gmd:scope");
      return object(
        "gmd:dataQualityInfo",
        "gmd:DQ_DataQuality",
        scope + wrapped("gmd:lineage", objectOf([lineage])),
      );
    }),
  ],
  "gmd:CI_OnlineResource/gmd:linkage": (_, found) =>
    found.map(({ value }) => object("gmd:linkage", "gmd:URL", xmlText(anyUri(value?.text ?? "") ?? ""))),
  "gmd:CI_Contact/gmd:phone"(_, found) {
    const phones = found.flatMap(({ value }) => value ?? []);
    const isFax = (phone: Markup): boolean => phone.all("numberType").join("").includes("facsimile");
    const numbers = (name: string, some: Markup[]): string =>
      each(some, (one) => renamed(name, one.all("number")));
    const content =
      numbers(
        "gmd:voice",
        phones.filter((one) => !isFax(one)),
      ) + numbers("gmd:facsimile", phones.filter(isFax));
    return [object("gmd:phone", "gmd:CI_Telephone", content)];
  },
  "gmd:MD_ReferenceSystem/gmd:referenceSystemIdentifier": (_, found) =>
    found.flatMap((property) => {
      // A system's name has no place but in the link to it.
      const name = textAt(property, "*/description");
      const uri = textAt(property, "*/code");
      return name && uri?.includes("://")
        ? object("gmd:referenceSystemIdentifier", "gmd:RS_Identifier", text("gmd:code", name, uri))
        : propertyOf("gmd:referenceSystemIdentifier", property);
    }),
  "gmd:MD_LegalConstraints/gmd:otherConstraints": ([constraints], found) => [
    ...found.flatMap((one) => propertyOf("gmd:otherConstraints", one)),
    ...(constraints?.all("reference/*") ?? []).map((cited) =>
      text("gmd:otherConstraints", textAt(cited, "title"), textAt(cited, "onlineResource/*/linkage")),
    ),
  ],
  "gmd:MD_AggregateInformation/gmd:aggregateDataSetIdentifier": ([association]) =>
    (association?.all("metadataReference") ?? []).map((record) =>
      identifier("gmd:aggregateDataSetIdentifier", record.attribute("uuidref") ?? record.attribute("href")),
    ),
};
