import { message } from "@/lib/messages/message";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { RecordError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import { describeIn } from "../shared/localised";
import { doiUrl } from "../shared/xml/dublin-core";
import { kindAmong } from "../shared/xml/kinds";
import { isUrl, readLinks } from "../shared/xml/links";
import { isTheme, readSubjects, type Subject } from "../shared/xml/subjects";
import { type Statement, readTerms } from "../shared/xml/terms";
import { readExtents } from "./extents";
import { linksOf, overviewsOf, serviceOf, termsOfFiles } from "./links";
import { readParties } from "./parties";
import { readQuality } from "./quality";
import { readRelations } from "./relations";
import {
  anchorOf,
  citationIn,
  datesOf,
  identifierOf,
  languagesOf,
  mainLanguageOf,
  translator,
  value,
  valueOf,
  values,
  writtenDates,
} from "./values";

// ISO 19115-1's codes for kinds of date, in lower case.
const PUBLISHED = ["publication", "released", "distribution"];
const IN_EFFECT = ["adopted", "inforce", "validitybegins", ""];
const REVISED = ["revision", "lastupdate", "lastrevision"];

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
  const kind = kindAmong(isoScopes(record));
  const identification =
    identifications.find((each) => describesService(each) === (kind === "service")) ?? identifications[0];
  if (!identification)
    throw new RecordError(message("harvesters.iso.noIdentification"), "identificationInfo");

  const translate = translator(record);
  const citation = identification.one("citation/*");
  const keywordGroups = identification.all("descriptiveKeywords/*");
  const subjects = keywordGroups.flatMap(subjectsIn);
  const places = keywordGroups
    .filter((group) => value(group, "type") === "place")
    .flatMap((group) => values(group, "keyword"));
  const identifiers = [
    ...(citation?.all("identifier/*").map(identifierOf) ?? []),
    value(record, "dataSetURI"),
  ];
  const links = linksOf(record, identifications);
  const { distributions, landingPage, thumbnails } = readLinks(links);
  const fileTerms = termsOfFiles(record);
  const dataLanguages = languagesOf(identification);
  const [created] = datesOf(citation, "date", "creation");
  const extents = readExtents(record, identification, places);

  return {
    kind,
    service: kind === "service" ? serviceOf(identification, links) : undefined,
    relations: readRelations(record, identification, kind),
    identifiers: [isoIdentifier(record), ...identifiers],
    themes: [
      ...values(identification, "topicCategory").map(inWords),
      ...subjects.filter(isTheme).map(({ label }) => label),
    ],
    ...readSubjects(subjects),
    created,
    issued:
      datesOf(citation, "date", ...PUBLISHED)[0] ?? created ?? datesOf(citation, "date", ...IN_EFFECT)[0],
    modified:
      datesOf(citation, "date", ...REVISED).at(-1) ??
      value(record, "dateStamp") ??
      datesOf(record, "dateInfo", ...REVISED, "creation").at(-1),
    updateFrequency: value(identification, "resourceMaintenance/*/maintenanceAndUpdateFrequency"),
    version: value(citation, "edition"),
    languages: dataLanguages.length ? dataLanguages : languagesOf(record),
    ...extents,
    given: {
      created: writtenDates(citation, "date", "creation"),
      issued: writtenDates(citation, "date", ...PUBLISHED),
      modified: writtenDates(citation, "date", ...REVISED),
      bbox:
        !extents.spatial?.bbox &&
        identification.descendants("EX_GeographicBoundingBox").flatMap((box) => box.texts("*/*")),
    },
    ...readQuality(record),
    landingPage: doiUrl(identifiers) ?? landingPage ?? [value(record, "dataSetURI")].find(isUrl),
    distributions: distributions.map((file) => ({
      ...file,
      ...fileTerms.get(file.downloadUrl ?? file.accessUrl),
    })),
    thumbnails: [...overviewsOf(identification), ...thumbnails],
    extras: {
      purpose: value(identification, "purpose"),
      credit: values(identification, "credit").join("; "),
      status: value(identification, "status"),
    },
    ...describeIn(
      {
        title: translate(identification, "citation/*/title"),
        description: translate(identification, "abstract"),
        keywords: translate(identification, "descriptiveKeywords/*/keyword"),
      },
      [mainLanguageOf(record)],
    ),
    ...readParties(record, identification),
    ...readTerms(
      identification.all("resourceConstraints/*").flatMap(statementsIn),
      values(identification, "resourceConstraints/*/accessConstraints|classification"),
    ),
  };
}

/** "inlandWaters" becomes "Inland waters". */
const inWords = (code: string): string =>
  code.charAt(0).toUpperCase() +
  code
    .slice(1)
    .replace("_", ": ")
    .replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

function subjectsIn(group: XmlElement): Subject[] {
  const thesaurus = citationIn(group.one("thesaurusName"));
  // Records that were converted from FGDC must name one, and say "None".
  const scheme = /^none$/i.test(thesaurus?.title ?? "") ? undefined : thesaurus;
  return group.all("keyword").map((keyword) => ({ label: valueOf(keyword), uri: anchorOf(keyword), scheme }));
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
