import type { DatasetDraft } from "@/lib/model/dataset";
import { normaliseDate } from "@/lib/model/dates";
import { RecordError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import { describeIn } from "../shared/localised";
import { boxOfSides, enclose } from "../shared/xml/boxes";
import { doiUrl } from "../shared/xml/dublin-core";
import { isUrl, type Link, readLinks } from "../shared/xml/links";
import { type Statement, readTerms } from "../shared/xml/terms";
import { readParties } from "./parties";
import { anchorOf, languagesOf, translator, value, valueOf, values } from "./values";

/** Some catalogs keep whole documents in an identifier's code. */
const MAX_IDENTIFIER_LENGTH = 300;

export const isoIdentifier = (record: XmlElement): string | undefined =>
  value(record, "fileIdentifier") ?? value(record, "metadataIdentifier/*/code");

const describesService = (identification: XmlElement): boolean =>
  identification.name.includes("ServiceIdentification");

/** What the record describes. Empty where it does not say. */
export function isoScopes(record: XmlElement): string[] {
  const scopes = [...values(record, "hierarchyLevel"), ...values(record, "metadataScope/*/resourceScope")];
  if (scopes.length) return scopes;
  const identification = record.one("identificationInfo/*");
  return identification && describesService(identification) ? ["service"] : [];
}

/** Maps ISO 19139, 19115-2 and 19115-3, and national profiles of them, which rename only the types. */
export function isoToDataset(record: XmlElement): DatasetDraft {
  const identifications = record.all("identificationInfo/*");
  const identification = identifications.find((each) => !describesService(each)) ?? identifications[0];
  if (!identification)
    throw new RecordError("The record has no identification section.", "identificationInfo");

  const translate = translator(record);
  const citation = identification.one("citation/*");
  const keywordGroups = identification.all("descriptiveKeywords/*");
  const keywordsOf = (keep: (group: XmlElement) => boolean): string[] =>
    keywordGroups.filter(keep).flatMap((group) => values(group, "keyword"));
  const extents = identification.all("extent/*");
  const identifiers = [
    ...(citation?.all("identifier/*").map(identifierOf) ?? []),
    value(record, "dataSetURI"),
  ];
  const { distributions, landingPage } = readLinks(linksOf(record, identifications));
  const dataLanguages = languagesOf(identification);

  return {
    identifiers: [isoIdentifier(record), ...identifiers],
    themes: [
      ...values(identification, "topicCategory").map(inWords),
      ...keywordsOf((group) => /INSPIRE themes/i.test(value(group, "thesaurusName/*/title") ?? "")),
    ],
    issued: datesOf(citation, "date", "publication")[0] ?? datesOf(citation, "date", "creation")[0],
    modified:
      datesOf(citation, "date", "revision", "lastUpdate").at(-1) ??
      value(record, "dateStamp") ??
      datesOf(record, "dateInfo", "revision", "lastUpdate", "creation").at(-1),
    updateFrequency: value(identification, "resourceMaintenance/*/maintenanceAndUpdateFrequency"),
    version: value(citation, "edition"),
    languages: dataLanguages.length ? dataLanguages : languagesOf(record),
    spatial: {
      bbox: enclose(
        extents.flatMap((extent) => extent.descendants("EX_GeographicBoundingBox")).map(boxOfSides),
      ),
      place:
        keywordsOf((group) => value(group, "type") === "place").join("; ") ||
        value(extents[0], "description"),
    },
    temporal: periodOf(extents.flatMap((extent) => extent.all("temporalElement/*/extent/*"))),
    landingPage: doiUrl(identifiers) ?? landingPage ?? [value(record, "dataSetURI")].find(isUrl),
    distributions,
    extras: {
      purpose: value(identification, "purpose"),
      credit: values(identification, "credit").join("; "),
      status: value(identification, "status"),
      lineage:
        value(record, "dataQualityInfo/*/lineage/*/statement") ??
        value(record, "resourceLineage/*/statement"),
      referenceSystem: values(record, "referenceSystemInfo/*/referenceSystemIdentifier/*/code").join("; "),
      scale: value(identification, "spatialResolution/*/equivalentScale/*/denominator"),
      parent: value(record, "parentIdentifier") ?? record.one("parentMetadata")?.attribute("uuidref"),
    },
    ...describeIn(
      {
        title: translate(identification, "citation/*/title"),
        description: translate(identification, "abstract"),
        keywords: translate(identification, "descriptiveKeywords/*/keyword"),
      },
      [],
    ),
    ...readParties(record, identification),
    ...readTerms(identification.all("resourceConstraints/*").flatMap(statementsIn)),
  };
}

/** "inlandWaters" becomes "Inland waters". */
const inWords = (code: string): string =>
  code.charAt(0).toUpperCase() +
  code
    .slice(1)
    .replace("_", ": ")
    .replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** A bare code, such as "1", names a dataset only within its code space. */
function identifierOf(identifier: XmlElement): string | undefined {
  const code = identifier.one("code");
  const text = valueOf(code);
  const space = value(identifier, "codeSpace");
  const anchor = code && anchorOf(code);
  if (text && text.length > MAX_IDENTIFIER_LENGTH) return anchor;
  if (!text) return anchor;
  if (isUrl(text)) return text;
  if (anchor?.includes(text.replace(/^doi:/i, ""))) return anchor;
  return isUrl(space) ? `${space}${/[/#=]$/.test(space) ? "" : "/"}${text}` : text;
}

/** Oldest first. */
function datesOf(parent: XmlElement | undefined, property: string, ...types: string[]): string[] {
  return (parent?.all(`${property}/*`) ?? [])
    .filter((date) => types.includes(value(date, "dateType") ?? ""))
    .flatMap((date) => normaliseDate(value(date, "date")) ?? [])
    .sort();
}

function periodOf(periods: XmlElement[]): DatasetDraft["temporal"] {
  const bounds = (side: string): (string | undefined)[] =>
    periods.map((period) =>
      normaliseDate(period.text(`${side}Position|timePosition`) ?? period.text(`${side}/*/timePosition`)),
    );
  // Sorting puts an open end last, where it belongs.
  return { start: bounds("begin").sort()[0], end: bounds("end").sort().at(-1) };
}

function statementsIn(constraints: XmlElement): Statement[] {
  const written = constraints
    .all("useLimitation|otherConstraints")
    .map((property) => ({ text: valueOf(property), url: anchorOf(property) }));
  const cited = constraints.all("reference/*").map((reference) => ({
    text: value(reference, "title"),
    url: value(reference, "onlineResource/*/linkage"),
  }));
  const codes = values(constraints, "accessConstraints|useConstraints").filter(
    (code) => code !== "otherRestrictions",
  );
  return written.length + cited.length ? [...written, ...cited] : codes.map((text) => ({ text }));
}

function linksOf(record: XmlElement, identifications: XmlElement[]): Link[] {
  const offered = record.all("distributionInfo/*").flatMap((distribution) => {
    const formats = distribution.all("distributionFormat/*");
    // A format cannot be matched to a link unless it is the only one.
    const only = formats.length === 1 ? formats[0] : undefined;
    const format = value(only, "name") ?? value(only, "formatSpecificationCitation/*/title");
    return [
      ...distribution.all("transferOptions/*/onLine/*").map((online) => linkOf(online, format)),
      ...distribution.all("distributor/*").flatMap((distributor) => {
        const own = values(distributor, "distributorFormat/*/name");
        const links = distributor.all("distributorTransferOptions/*/onLine/*");
        return links.map((online) => linkOf(online, own.length === 1 ? own[0] : format));
      }),
    ];
  });
  const others = identifications.flatMap((each) => [
    ...each.all("containsOperations/*/connectPoint/*"),
    ...each.all("citation/*/onlineResource/*"),
  ]);
  return [...offered, ...others.map((online) => linkOf(online))];
}

function linkOf(online: XmlElement, format?: string): Link {
  return {
    url: value(online, "linkage"),
    title: value(online, "name"),
    description: value(online, "description"),
    protocol: [value(online, "protocol"), ...online.all("protocol").map(anchorOf)].join(" "),
    purpose: value(online, "function"),
    format,
  };
}
