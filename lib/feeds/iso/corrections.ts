import { decodeXML } from "entities";
import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { PublicOriginal } from "@/lib/catalog/public-originals";
import { SHORTEST_SOUGHT } from "@/lib/catalog/scrub-statements";
import type { DatasetField } from "@/lib/model/dataset/dataset";
import { generateRecord, propertiesOf } from "./generate";
import { locale, localesOf } from "./languages";
import type { Markup } from "./markup";
import type { Ties } from "./relations";
import { ORDER, type PropertyName, type RecordClass } from "./schema";
import { each } from "./values";

export type RecordParts = Record<RecordClass, Markup>;

type Place = { [Class in RecordClass]: `${Class}/${PropertyName<Class>}` }[RecordClass];

const TITLES: Place[] = ["citation/title", "citation/alternateTitle"];
const SUBJECTS: Place[] = [
  "identification/descriptiveKeywords",
  "identification/keywords",
  "identification/topicCategory",
];
const PARTIES: Place[] = [
  "citation/citedResponsibleParty",
  "identification/pointOfContact",
  "metadata/contact",
];
const TERMS: Place[] = ["identification/resourceConstraints", "identification/restrictions"];
const NAMES: Place[] = ["citation/identifier", "metadata/dataSetURI"];
const LINKS: Place[] = ["metadata/distributionInfo", "identification/containsOperations"];

/** Every property that may hold a field's value. A record with a field that has no such places is generated. */
const PLACES: Record<DatasetField, Place[] | undefined> = {
  title: TITLES,
  description: ["identification/abstract"],
  translations: [...TITLES, "identification/abstract", ...SUBJECTS],
  keywords: SUBJECTS,
  themes: SUBJECTS,
  concepts: SUBJECTS,
  legislation: SUBJECTS,
  hvdCategories: SUBJECTS,
  publisher: PARTIES,
  creators: PARTIES,
  contacts: PARTIES,
  contributors: [...PARTIES, "metadata/distributionInfo"],
  license: TERMS,
  rights: TERMS,
  accessRights: TERMS,
  created: ["citation/date"],
  issued: ["citation/date"],
  modified: ["citation/date"],
  updateFrequency: ["identification/resourceMaintenance"],
  version: ["citation/edition", "citation/editionDate"],
  languages: ["identification/language"],
  // A place's name may be among the keywords, and a grid's corners are a box.
  spatial: ["identification/extent", "metadata/spatialRepresentationInfo", ...SUBJECTS],
  areas: ["identification/extent", "metadata/spatialRepresentationInfo"],
  temporal: ["identification/extent"],
  periods: ["identification/extent"],
  identifiers: NAMES,
  landingPage: [...LINKS, ...NAMES],
  distributions: LINKS,
  service: [...LINKS, "identification/serviceType", "identification/serviceTypeVersion"],
  thumbnails: ["identification/graphicOverview", ...LINKS],
  relations: [
    "metadata/parentIdentifier",
    "identification/aggregationInfo",
    "identification/coupledResource",
    "identification/operatesOn",
  ],
  lineage: ["metadata/dataQualityInfo"],
  conformsTo: ["metadata/dataQualityInfo"],
  resolution: ["identification/spatialResolution"],
  referenceSystems: ["metadata/referenceSystemInfo"],
  extras: ["identification/purpose", "identification/credit", "identification/status"],
  kind: undefined,
  slug: [],
  groups: [],
  statements: [],
};

/**
 * Writes the public document's values in place of the source's, a whole property at a time. Returns what was
 * taken out of the places of locked fields, or undefined if the record cannot be corrected.
 */
export function correct(
  parts: RecordParts,
  { overridden, masked }: PublicOriginal,
  dataset: PublicDataset,
  ties: Ties,
): string[] | undefined {
  const fields = [...overridden, ...masked];
  const isService = parts.identification.name.includes("Service");
  const isCorrectable =
    fields.every((field) => PLACES[field]) &&
    // A second identification says it all again in its own words.
    parts.metadata.all("identificationInfo").length === 1 &&
    isService === (dataset.document.kind === "service") &&
    // A service has no language but its record's.
    !(isService && fields.includes("languages"));
  if (!isCorrectable) return undefined;

  const placesOf = (some: DatasetField[]): Set<Place> =>
    new Set(some.flatMap((field) => PLACES[field] ?? []));
  const locked = placesOf(masked);
  const ours: Record<RecordClass, Partial<Record<string, string>>> = propertiesOf(dataset, ties);
  const unapproved: string[] = [];
  let written = "";
  for (const place of placesOf(fields)) {
    const [part, name] = place.split("/") as [RecordClass, string];
    const markup = ours[part][name] ?? "";
    const old = parts[part].replace(name, markup, ORDER[part]);
    if (locked.has(place)) unapproved.push(...valuesIn(old.join(""), LINK));
    written += markup;
  }

  const locales = localesOf(dataset);
  const named = locales.others.filter((language) => written.includes(`"#${locales.idOf(language)}"`));
  const declared = parts.metadata.all("locale").join("");
  const missing = named.filter((language) => !declared.includes(`"${locales.idOf(language)}"`));
  parts.metadata.add(
    "locale",
    each(missing, (language) => locale(language, locales)),
    ORDER.metadata,
  );
  return unapproved;
}

const LINK = />([^<]+)|:href\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const ANY_VALUE = />([^<]+)|\s(?!xmlns|codeList\s*=)[\w:.-]+\s*=\s*(?:"([^"]*)"|'([^']*)')/g;

const valuesIn = (xml: string, pattern: RegExp): string[] =>
  Array.from(xml.matchAll(pattern), ([, ...groups]) => decodeXML(groups.join(""))).filter((text) =>
    text.trim(),
  );

const folded = (text: string): string => text.replace(/\s+/g, " ").trim().toLowerCase();

/**
 * Whether a source has repeated a withheld text, or one of its sentences, where no correction reached. One that
 * the public document has as well is no secret, and generating the record would not hide it.
 */
export function givesAway(record: string, withheld: string[], dataset: PublicDataset, ties: Ties): boolean {
  if (withheld.length === 0) return false;
  const finder = (xml: string): ((text: string) => boolean) => {
    const values = `\n${valuesIn(xml, ANY_VALUE).map(folded).join("\n")}\n`;
    return (text) => values.includes(text.length < SHORTEST_SOUGHT ? `\n${text}\n` : text);
  };
  const [isInRecord, isPublic] = [finder(record), finder(generateRecord(dataset, ties))];
  const sought = new Set(withheld.flatMap((text) => text.split(/(?<=[.!?])\s+|[;\n]\s/)).map(folded));
  return [...sought].some((text) => text && isInRecord(text) && !isPublic(text));
}
