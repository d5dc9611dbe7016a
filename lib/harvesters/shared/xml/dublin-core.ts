import type { BoundingBox, DatasetDraft, DistributionDraft, Relation } from "@/lib/model/dataset/dataset";
import { doiOf } from "@/lib/model/dataset/identities";
import { readDate } from "@/lib/model/text/read-date";
import type { XmlElement } from "@/lib/xml/element";
import { swapAxes } from "../geometry";
import { boxOfTexts, boxOfCorners } from "./boxes";
import { inSpace, inTime, paired } from "./extents";
import { kindAmong } from "./kinds";
import { languageIn, wording } from "./languages";
import { isUrl, type Link, readLinks } from "./links";
import { isTag, readSubjects, schemeNamed } from "./subjects";
import { readTerms, sortByFile } from "./terms";

const PERIOD = /(?:^|[=:]\s*)(\d{4}[\d:TZ-]*?)\s*(?:\/|\s-\s|;\s*end=)\s*(\d{4}[\d:TZ-]*)?;?$/;
const OPEN_PERIOD = /^(?:start=(\d{4}[\d:TZ-]*)|end=(\d{4}[\d:TZ-]*));?$/;

/** In the document's words. `references` is not here: CSW uses it for links. */
const RELATIONS = new Map([
  ["relation", "relation"],
  ["source", "isDerivedFrom"],
  ["isPartOf", "isPartOf"],
  ["hasPart", "hasPart"],
  ["isVersionOf", "isVersionOf"],
  ["hasVersion", "hasVersion"],
  ["replaces", "obsoletes"],
  ["isReplacedBy", "isObsoletedBy"],
  ["requires", "requires"],
  ["isRequiredBy", "isRequiredBy"],
  ["isReferencedBy", "isReferencedBy"],
]);
const ANY_RELATION = [...RELATIONS.keys()].join("|");

const isName = (text: string | undefined = ""): boolean => isUrl(text) || doiOf(text) !== undefined;

const addressOf = (file: DistributionDraft): string | undefined =>
  file.downloadUrl ?? file.accessUrl ?? undefined;

/** Maps simple or qualified Dublin Core, as OAI-PMH and CSW both send it. */
export function dublinCoreToDataset(record: XmlElement): DatasetDraft {
  const identifiers = record.texts("identifier");
  const dates = record.texts("date").flatMap((date) => readDate(date) ?? []);
  const subjects = record.all("subject");
  const kind = kindAmong(record.texts("type"));

  const named = readLinks(identifiers.filter(isUrl).map((url) => ({ url })));
  const linked = readLinks(record.all("URI|references").map(linkOf));
  const related = readLinks(
    record
      .texts("relation|hasPart")
      .filter(isUrl)
      .map((url) => ({ url })),
  );
  const { general, byFile } = sortByFile(
    record.texts("rights|accessRights").map((text) => ({ text })),
    record.texts("relation"),
  );
  // A record may name one file both as a link and as a relation.
  const links = new Set(linked.distributions.map(addressOf));
  const files = [...named.distributions, ...related.distributions].filter(
    (file) => !links.has(addressOf(file)) && (file.format || byFile.has(addressOf(file))),
  );
  const distributions = [...linked.distributions, ...files].map((file) => {
    const statements = byFile.get(addressOf(file));
    return statements ? { ...file, ...readTerms(statements) } : file;
  });
  const landingPage = named.landingPage ?? doiUrl(identifiers) ?? linked.landingPage ?? related.landingPage;
  const used = new Set([landingPage, ...distributions.map(addressOf)]);

  return {
    kind,
    service: kind === "service" ? distributions.find(({ service }) => service)?.service : undefined,
    identifiers,
    ...readTerms(
      [...record.texts("license").map((text) => (isUrl(text) ? { url: text } : { text })), ...general],
      record.texts("accessRights"),
    ),
    publisher: { name: record.text("publisher") },
    creators: record.texts("creator").map((name) => ({ name })),
    contributors: [
      ...record.texts("contributor").map((name) => ({ name })),
      ...record.texts("rightsHolder").map((name) => ({ name, role: "rightsHolder" })),
    ],
    created: record.text("created"),
    // Repositories repeat `date` for creation, deposit and release, without saying which is which.
    issued: record.text("issued") ?? record.text("created") ?? dates.sort()[0],
    // In a CSW record, and only there, `date` is that of the last change.
    modified: record.text("modified") ?? (record.name === "Record" ? dates.at(-1) : undefined),
    updateFrequency: record.text("accrualPeriodicity"),
    languages: record.texts("language").map((language) => languageIn(language) ?? language),
    ...coverageOf(record),
    landingPage,
    distributions,
    thumbnails: linked.thumbnails,
    relations: relationsOf(record).filter(({ target }) => !used.has(target)),
    // Geospatial catalogs put their lineage in `source`.
    lineage: [...record.texts("provenance"), ...record.texts("source").filter((text) => !isName(text))].join(
      "\n\n",
    ),
    conformsTo: record.texts("conformsTo").map((text) => (isUrl(text) ? { url: text } : { title: text })),
    extras: { formats: record.texts("format").join("; ") },
    given: {
      // An embargo's end is written as a URI.
      [record.name === "Record" ? "modified" : "issued"]: dates.length
        ? []
        : record.texts("date").filter((date) => !date.startsWith("info:")),
      bbox: record.texts("BoundingBox|WGS84BoundingBox/*"),
    },
    ...readSubjects(
      subjects.map((subject) => ({
        label: subject.text(),
        scheme: schemeNamed(subject.attribute("scheme")),
      })),
    ),
    ...wording(
      record.all("title"),
      record.all("abstract|description"),
      subjects.filter((subject) => !isTag(subject.text())),
    ),
  };
}

function relationsOf(record: XmlElement): Relation[] {
  return record.all(ANY_RELATION).flatMap((element) => {
    const [type, target] = [RELATIONS.get(element.name), element.text()];
    const isLineage = element.name === "source" && !isName(target);
    return type && target && !isLineage ? { type, target: doiUrl([target]) ?? target } : [];
  });
}

function coverageOf(record: XmlElement): DatasetDraft {
  const coverage = record.texts("coverage|spatial|temporal");
  const periodIn = (text: string): RegExpExecArray | null => PERIOD.exec(text) ?? OPEN_PERIOD.exec(text);
  const periods = coverage
    .map(periodIn)
    .flatMap((match) => (match ? { start: match[1], end: match[2] } : []));
  const places = coverage.filter((text) => !periodIn(text) && !dcmiBox(text) && !readDate(text));
  const boxes = [...record.all("BoundingBox|WGS84BoundingBox").map(owsBox), ...coverage.map(dcmiBox)];
  const named = places.map((place) => ({ place }));
  return { ...inSpace(paired(named, boxes)), ...inTime(periods) };
}

export function doiUrl(identifiers: (string | undefined)[]): string | undefined {
  const doi = identifiers
    .map((each) => /^(?:doi:\s*)?(10\.\d{4,}\/\S+)$/i.exec(each ?? "")?.[1])
    .find(Boolean);
  return doi && `https://doi.org/${doi.replace(/[#?%]/g, encodeURIComponent)}`;
}

function linkOf(element: XmlElement): Link {
  return {
    url: element.text(),
    title: element.attribute("name"),
    description: element.attribute("description"),
    protocol: element.attribute("protocol") ?? element.attribute("scheme"),
    purpose: element.attribute("name"),
  };
}

function owsBox(element: XmlElement): BoundingBox | undefined {
  const box = boxOfCorners([...element.texts("LowerCorner"), ...element.texts("UpperCorner")]);
  const crs = element.attribute("crs") ?? "";
  if (!box || element.name === "WGS84BoundingBox") return box;
  // GeoNetwork puts longitude first and east in the lower corner, and labels that with the data's own CRS.
  if (crs && !/CRS:?84$|^EPSG:4326$/i.test(crs) && box[0] > box[2]) return [box[2], box[1], box[0], box[3]];
  return /^(?:urn|http).*(?<!:):EPSG:[\d.]*:4(?:326|258|269)$|\/EPSG\/0\/4(?:326|258|269)$/i.test(crs)
    ? swapAxes(box)
    : box;
}

function dcmiBox(text: string): BoundingBox | undefined {
  if (!text.includes("limit")) return undefined;
  return boxOfTexts(
    ["west", "south", "east", "north"].map((side) => RegExp(`${side}limit=\\s*([-\\d.]+)`).exec(text)?.[1]),
  );
}
