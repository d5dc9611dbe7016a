import type { BoundingBox, DatasetDraft } from "@/lib/model/dataset";
import { normaliseDate } from "@/lib/model/dates";
import type { XmlElement } from "@/lib/xml/element";
import { swapAxes } from "../geometry";
import { boxOfTexts, boxOfCorners, enclose } from "./boxes";
import { languageTag, wording } from "./languages";
import { isUrl, type Link, readLinks } from "./links";
import { readTerms } from "./terms";

const PERIOD = /(?:^|[=:]\s*)(\d{4}[\d:TZ-]*?)\s*(?:\/|\s-\s|;\s*end=)\s*(\d{4}[\d:TZ-]*)?;?$/;

/** Maps simple or qualified Dublin Core, as OAI-PMH and CSW both send it. */
export function dublinCoreToDataset(record: XmlElement): DatasetDraft {
  const identifiers = record.texts("identifier");
  const coverage = record.texts("coverage|spatial|temporal");
  const period = coverage.map((text) => PERIOD.exec(text)).find(Boolean);
  const dates = record.texts("date").flatMap((date) => normaliseDate(date) ?? []);

  const named = readLinks(identifiers.filter(isUrl).map((url) => ({ url })));
  const linked = readLinks(record.all("URI|references").map(linkOf));
  const related = readLinks(
    record
      .texts("relation|hasPart")
      .filter(isUrl)
      .map((url) => ({ url })),
  );
  const files = [...named.distributions, ...related.distributions].filter(({ format }) => format);

  return {
    identifiers,
    ...readTerms([
      ...record.texts("license").map((text) => (isUrl(text) ? { url: text } : { text })),
      ...record.texts("rights|accessRights").map((text) => ({ text })),
    ]),
    publisher: { name: record.text("publisher") },
    creators: record.texts("creator").map((name) => ({ name })),
    // Repositories repeat `date` for creation, deposit and release, without saying which is which.
    issued: record.text("issued") ?? record.text("created") ?? dates.sort()[0],
    // In a CSW record, and only there, `date` is that of the last change.
    modified: record.text("modified") ?? (record.name === "Record" ? dates.at(-1) : undefined),
    updateFrequency: record.text("accrualPeriodicity"),
    languages: record.texts("language").map((language) => languageTag(language) ?? language),
    spatial: {
      bbox: enclose([...record.all("BoundingBox|WGS84BoundingBox").map(owsBox), ...coverage.map(dcmiBox)]),
      place: coverage
        .filter((text) => !PERIOD.test(text) && !dcmiBox(text) && !normaliseDate(text))
        .join("; "),
    },
    temporal: { start: period?.[1], end: period?.[2] },
    landingPage: named.landingPage ?? doiUrl(identifiers) ?? linked.landingPage ?? related.landingPage,
    distributions: [...linked.distributions, ...files],
    extras: {
      contributors: record.texts("contributor").join("; "),
      formats: record.texts("format").join("; "),
      source: record.text("source"),
    },
    ...wording(record.all("title"), record.all("abstract|description"), record.all("subject")),
  };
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
  // GeoNetwork spells the CRS this way, puts longitude first and has east in the lower corner.
  if (/::EPSG:|crs:EPSG:6\.6:/.test(crs) && box[0] > box[2]) return [box[2], box[1], box[0], box[3]];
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
