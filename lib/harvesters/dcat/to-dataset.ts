import type { Agent, DatasetDraft, Distribution } from "../../model/dataset";
import { normaliseDate } from "../../model/dates";
import {
  fileTypeOf,
  frequencyOf,
  isUrl,
  languageOf,
  mailboxOf,
  periodOf,
  termsOfUse,
  themeOf,
} from "../shared/dcat-terms";
import { boxOf, boxOfNumbers } from "../shared/geometry";
import { describeIn, mainText, readLocalised } from "../shared/localised";
import {
  asList,
  asNumber,
  asObject,
  asObjects,
  asText,
  isObject,
  type JsonObject,
} from "../shared/loose-json";
import { identifiersIn } from "./read-data-json";

/** Fields of DCAT-US and its common dialects that the document has no place for. */
const EXTRAS = `accessLevel bureauCode programCode conformsTo describedBy describedByType dataDictionary
  dataQuality isPartOf references systemOfRecords primaryITInvestmentUII provenance lineage`.split(/\s+/);

const UNFILLED = /^\{\{.*\}\}$/;

/** Maps a dataset of DCAT-US 1.0, 1.1 or 3. */
export function usToDataset(raw: JsonObject): DatasetDraft {
  const languages = labelsOf(raw.language).map(languageOf);
  const files = asObjects(raw.distribution);
  const terms = termsOfUse(linkOf(raw.license || raw.licence || files.find((file) => file.license)?.license));
  const texts = (name: string) => readLocalised(raw[`${name}Map`], readLocalised(filled(raw[name])));
  const keywords = typeof raw.keyword === "string" ? raw.keyword.split(",") : asList(raw.keyword);
  // A repeating interval in `modified` says how often, not when.
  const cycle = asText(raw.modified)?.match(/^R?\/?P\w+$|^R.*\/P/) ? asText(raw.modified) : undefined;

  return {
    ...describeIn(
      {
        title: texts("title"),
        description: texts("description"),
        keywords: readLocalised(raw.keywordMap, readLocalised(keywords.map(filled))),
      },
      languages,
    ),
    themes: labelsOf(raw.theme).map(themeOf),
    publisher: agentsOf(raw.publisher)[0],
    creators: agentsOf(raw.creator),
    contacts: raw.mbox
      ? [{ name: labelOf(raw.contactPoint), email: textOf(raw.mbox) }]
      : agentsOf(raw.contactPoint),
    license: terms.license,
    rights: [
      ...labelsOf(raw.rights ?? raw.accessLevelComment),
      ...labelsOf(raw.accessRights),
      terms.rights ?? "",
    ].join("\n"),
    issued: textOf(raw.issued ?? raw.created),
    modified: textOf(raw.modified),
    updateFrequency: frequencyOf(labelOf(raw.accrualPeriodicity) ?? cycle),
    version: textOf(raw.version),
    languages,
    spatial: spatialOf(raw),
    temporal: temporalOf(raw),
    identifiers: [
      ...identifiersIn(raw.identifier),
      asText(raw["@id"]),
      ...identifiersIn(raw.otherIdentifier),
    ],
    landingPage: linkOf(raw.landingPage),
    distributions: [
      ...files.map(distributionOf),
      ...(files.length ? [] : [distributionOf(pickFile(raw))]),
      { accessUrl: textOf(raw.webService) },
    ],
    extras: extrasOf(raw),
  };
}

function extrasOf(raw: JsonObject): Record<string, string> {
  const extras: Record<string, string> = {};
  for (const name of EXTRAS) if (raw[name] != null) extras[name] = labelsOf(raw[name]).join(", ");
  return extras;
}

/** ArcGIS Hub leaks its templates where a value is missing. */
function filled(value: unknown): unknown {
  return typeof value === "string" && UNFILLED.test(value) ? undefined : value;
}

function textOf(value: unknown): string | undefined {
  return asText(filled(Array.isArray(value) ? value[0] : value));
}

/** Version 3 has objects where earlier ones have strings. */
function labelOf(value: unknown): string | undefined {
  if (!isObject(value)) return textOf(value);
  const label =
    value.name ?? value.fn ?? value.prefLabel ?? value.title ?? value.label ?? value["organization-name"];
  return mainText(readLocalised(filled(label))) ?? asText(value["@id"]);
}

function labelsOf(value: unknown): string[] {
  return asList(value)
    .map(labelOf)
    .filter((label) => label !== undefined);
}

function linkOf(value: unknown): string | undefined {
  const [item] = asList(value);
  return isObject(item)
    ? (textOf(item.downloadURL ?? item.accessURL ?? item["@id"]) ?? labelOf(item))
    : textOf(item);
}

function agentsOf(value: unknown): Agent[] {
  return asList(value).map((item) => {
    const name = labelOf(item);
    const { hasEmail, email, mbox, tel, hasTelephone, hasURL, homepage } = asObject(item);
    return {
      name,
      email: mailboxOf(textOf(hasEmail ?? email ?? mbox)),
      phone: textOf(tel ?? hasTelephone),
      url: textOf(hasURL ?? homepage) ?? (name && isUrl(name) ? name : undefined),
    };
  });
}

function spatialOf(raw: JsonObject): DatasetDraft["spatial"] {
  let bbox =
    boxOfNumbers(raw.spatial) ??
    boxOfNumbers([raw.boundingBoxWest, raw.boundingBoxSouth, raw.boundingBoxEast, raw.boundingBoxNorth]);
  const places: string[] = [];
  for (const location of asList(raw.spatial ?? raw.coverageArea)) {
    const { bbox: box, geometry, centroid } = asObject(location);
    const found = boxOf(location) ?? boxOf(box ?? geometry ?? centroid);
    bbox ??= found;
    if (isObject(location) || (!found && typeof location === "string")) places.push(...labelsOf(location));
  }
  return { bbox, place: places.join(", ") };
}

function temporalOf(raw: JsonObject): DatasetDraft["temporal"] {
  const [period] = asList(raw.temporal);
  if (isObject(period)) return { start: textOf(period.startDate), end: textOf(period.endDate) };
  const text = textOf(period);
  if (!text) return { start: textOf(raw.temporalCoverageStart), end: textOf(raw.temporalCoverageEnd) };
  return normaliseDate(text) ? { start: text, end: text } : periodOf(text);
}

/** Version 1.0 may describe its only file on the dataset itself. */
function pickFile({ accessURL, format }: JsonObject): JsonObject {
  return accessURL ? { accessURL, format } : {};
}

function distributionOf(file: JsonObject): Distribution {
  return {
    id: identifiersIn(file.identifier)[0],
    title: textOf(file.title),
    description: textOf(file.description),
    downloadUrl: linkOf(file.downloadURL),
    accessUrl: linkOf(file.accessURL),
    ...fileTypeOf(labelOf(file.format), labelOf(file.mediaType)),
    byteSize: asNumber(file.byteSize),
    modified: textOf(file.modified),
    describedBy: linkOf(file.describedBy),
    describedByType: textOf(file.describedByType ?? asObject(file.describedBy).mediaType),
  };
}
