import { findAccessRights } from "@/lib/vocabulary/access-rights";
import type {
  Area,
  BoundingBox,
  DatasetDraft,
  Distribution,
  Period,
  Relation,
} from "@/lib/model/dataset/dataset";
import { readDate } from "@/lib/model/text/read-date";
import { NOTES, uncapitalised } from "@/lib/vocabulary/datacite";
import type { XmlElement } from "@/lib/xml/element";
import { enclose, swapAxes } from "../geometry";
import { boxOfTexts, boxOfSides } from "../xml/boxes";
import { doiUrl } from "../xml/dublin-core";
import { inSpace, inTime } from "../xml/extents";
import { kindAmong } from "../xml/kinds";
import { languageIn, wording } from "../xml/languages";
import { isUrl, readLinks } from "../xml/links";
import { isTag, isTheme, readSubjects, type Subject } from "../xml/subjects";
import { readTerms, sortByFile } from "../xml/terms";
import { readAgents } from "./agents";

/** The free text beside a general type may say anything, as in Software that is "code for a dataset". */
export function dataciteTypes(resource: XmlElement): string[] {
  return resource.all("resourceType").flatMap((type) => {
    const general = type.attribute("resourceTypeGeneral") ?? type.text();
    const isSeries = general === "Collection" && type.text()?.toLowerCase() === NOTES.series.toLowerCase();
    // DSpace says "Other" of any type that its crosswalk does not know in exactly that spelling.
    const own = isSeries || general === "Other" ? type.text() : undefined;
    return [own ?? general, type.attribute("uri")].filter((name) => name !== undefined);
  });
}

/** Maps a DataCite `resource` of kernel 2.2 to 4, or OpenAIRE's profile of it. */
export function dataciteToDataset(resource: XmlElement): DatasetDraft {
  const having = (path: string, attribute: string, ...wanted: (string | undefined)[]): XmlElement[] =>
    resource.all(path).filter((element) => wanted.includes(element.attribute(attribute)));
  const date = (type: string): string | undefined =>
    having("dates/date", "dateType", type, type.toLowerCase())[0]
      ?.text()
      ?.replace(/^(\d{4}[\d-]*)\/\d{4}.*/, "$1");
  const issued = date("Issued") ?? date("Available");

  const titles = having("titles/title", "titleType", undefined, "TranslatedTitle");
  const abstracts = having("descriptions/description", "descriptionType", "Abstract");
  const methods = having("descriptions/description", "descriptionType", "Methods");
  const descriptions = resource
    .all("descriptions/description")
    .filter((each) => !abstracts.includes(each) && !methods.includes(each));
  const subjects = resource.all("subjects/subject");
  const kind = kindAmong(dataciteTypes(resource));
  const alternates = resource.all("alternateIdentifiers/alternateIdentifier");
  const page = alternates.find((each) => each.attribute("alternateIdentifierType") === "LandingPage");
  const identifiers = [resource.one("identifier"), ...alternates.filter((each) => each !== page)].map(
    (each) => each?.text(),
  );
  const isUndated = having("dates/date", "dateInformation", NOTES.undated).length > 0;
  const coverage = having("dates/date", "dateType", "Coverage");
  const periods = coverage.length ? coverage : having("dates/date", "dateType", "Collected");

  const related = relatedIn(resource);
  const files = filesOf(resource, related);
  const endpoint = related.find(({ note }) => note === NOTES.endpoint);
  const addresses = new Set(files.map((file) => file.downloadUrl ?? file.accessUrl));
  const { general, byFile } = sortByFile(
    [...resource.all("rightsList/rights"), ...resource.all("rights|licenseCondition")].map((rights) => ({
      text: rights.text(),
      url: rights.attribute("rightsURI") ?? rights.attribute("uri"),
      id: rights.attribute("rightsIdentifier"),
    })),
    [...addresses],
  );

  return {
    kind,
    service:
      kind !== "service"
        ? undefined
        : endpoint
          ? { endpointUrl: endpoint.target }
          : files.find(({ service }) => service)?.service,
    identifiers,
    ...readAgents(resource),
    created: date("Created"),
    issued:
      readDate(issued) ?? (isUndated ? undefined : (resource.text("publicationYear") ?? date("Accepted"))),
    modified: date("Updated"),
    given: { issued, bbox: resource.texts("geoLocations/geoLocation/geoLocationBox|geoLocationPoint/*") },
    version: resource.text("version"),
    languages: resource.texts("language").map((language) => languageIn(language) ?? language),
    ...inSpace(resource.all("geoLocations/geoLocation").map(areaOf)),
    ...inTime(periods.map(periodOf)),
    landingPage: page?.text() ?? doiUrl(identifiers) ?? identifiers.find(isUrl),
    distributions: files.map((file) => {
      const statements = byFile.get(file.downloadUrl ?? file.accessUrl);
      return statements ? { ...file, ...readTerms(statements) } : file;
    }),
    relations: related.filter(
      (each) => each !== endpoint && (each.type !== "hasPart" || !addresses.has(each.target)),
    ),
    lineage: methods.flatMap((each) => each.text() ?? []).join("\n\n"),
    themes: subjects
      .map(subjectOf)
      .filter(isTheme)
      .map(({ label }) => label),
    ...readSubjects(subjects.map(subjectOf)),
    extras: {
      subtitle: having("titles/title", "titleType", "Subtitle")[0]?.text(),
      formats: resource.texts("formats/format").join("; "),
      size: resource.texts("sizes/size").join("; "),
    },
    ...wording(
      titles.length ? titles : resource.all("titles/title"),
      [...abstracts, ...descriptions, ...resource.all("description")],
      subjects.filter((subject) => !isTag(subject.text()) && !isTheme(subjectOf(subject))),
    ),
    ...readTerms(general),
  };
}

function subjectOf(subject: XmlElement): Subject {
  const [title, url] = [subject.attribute("subjectScheme"), subject.attribute("schemeURI")];
  return {
    label: subject.text(),
    uri: subject.attribute("valueURI"),
    scheme: (title ?? url) ? { title, url } : undefined,
  };
}

interface Related extends Partial<Relation> {
  /** What the record adds to the type, in free text. */
  note?: string;
}

/** A related item says more of something that is often among the related identifiers too. */
function relatedIn(resource: XmlElement): Related[] {
  const relation = (element: XmlElement, identifier: string | undefined): Related => {
    const [type = "Other", note] = [
      element.attribute("relationType"),
      element.attribute("relationTypeInformation"),
    ];
    return {
      type: type === "Other" || note === "inSeries" ? note : uncapitalised(type),
      target: doiUrl([identifier]) ?? identifier,
      title: element.text("titles/title"),
      note,
    };
  };
  const all = [
    ...resource.all("relatedIdentifiers/relatedIdentifier").map((each) => relation(each, each.text())),
    ...resource
      .all("relatedItems/relatedItem")
      .map((each) => relation(each, each.text("relatedItemIdentifier"))),
  ];
  return [...new Map(all.map((each) => [`${each.type} ${each.target}`, each])).values()];
}

/** A part is a file or a service if its address shows it, or the record says so. */
function filesOf(resource: XmlElement, related: Related[]): Distribution[] {
  const parts = related.filter(({ type }) => type === "hasPart");
  const said = new Set(
    parts.flatMap(({ target, note }) => (note === NOTES.download || note === NOTES.access ? target : [])),
  );
  const access = new Map(
    resource.all("file").map((file) => [file.text(), file.attribute("accessRightsURI")]),
  );
  return readLinks([
    ...resource.texts("file").map((url) => ({ url, purpose: "download" })),
    ...parts.map(({ target, title, note }) => ({ url: target, title, purpose: note })),
  ])
    .distributions.filter((file) => file.downloadUrl ?? file.service ?? said.has(file.accessUrl))
    .map((file) => ({ ...file, accessRights: findAccessRights(access.get(file.downloadUrl)) }));
}

function periodOf(date: XmlElement): Period {
  const [start, end = start] = date.text()?.split("/") ?? [];
  return { start, end };
}

const areaOf = (place: XmlElement): Area => ({
  bbox: enclose(boxesOf(place)),
  place: place.texts("geoLocationPlace").join("; ") || undefined,
});

/** Kernel 4 names each number; kernel 3 lists them as text, latitude first. */
function boxesOf(place: XmlElement): (BoundingBox | undefined)[] {
  const boxes = place.all("geoLocationBox").map((box) => {
    const listed = boxOfTexts(box.text()?.split(/\s+/) ?? []);
    return listed ? swapAxes(listed) : boxOfSides(box);
  });
  const points = [...place.all("geoLocationPoint"), ...place.descendants("polygonPoint")].map((point) => {
    const [latitude = point.text("pointLatitude"), longitude = point.text("pointLongitude")] =
      point.text()?.split(/\s+/) ?? [];
    return boxOfTexts([longitude, latitude, longitude, latitude]);
  });
  return [...boxes, ...points];
}
