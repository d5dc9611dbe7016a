import type { DatasetDraft } from "../../../model/dataset";
import { asList, asObject, asObjects, asText, asTexts, isObject, type JsonObject } from "../loose-json";
import { idOf } from "./addresses";
import { assetDistributions, linkDistributions, queryDistributions } from "./distributions";
import { boxOfRecord, periodOfRecord } from "./extent";
import { type Link, linksOf } from "./links";
import { partiesOf } from "./parties";

/** STAC's words for "see the licence link". */
const NOT_A_LICENCE = /^(?:proprietary|various|other)$/i;

/** A record's own fields, with those of an item or an early STAC collection lifted out of `properties`. */
export function fieldsOf(record: JsonObject): JsonObject {
  return isObject(record.properties) ? { ...record, ...record.properties } : record;
}

/** Maps a collection or an item. STAC and OGC API Records grew from one model and borrow from each other. */
export function recordToDraft(record: JsonObject): DatasetDraft {
  const fields = fieldsOf(record);
  const links = linksOf(record);
  const href = (rel: RegExp): string | undefined => links.find((link) => rel.test(link.rel))?.href;
  const doi = asText(fields["sci:doi"]);
  const webPage = links.find(({ rel, type }) => /^(?:self|alternate)$/.test(rel) && type?.includes("html"));
  const thumbnail = Object.entries(asObject(record.assets)).find(([key, asset]) =>
    asTexts(asObject(asset).roles ?? key).includes("thumbnail"),
  );

  return {
    title: asText(fields.title) ?? idOf(record),
    description: asText(fields.description),
    keywords: asList(fields.keywords).map((keyword) => labelOf(keyword, "keyword")),
    themes: asObjects(fields.themes).flatMap(({ concepts }) =>
      asList(concepts).map((one) => labelOf(one, "id")),
    ),
    ...partiesOf(fields),
    license: licenceOf(asText(fields.license), links),
    rights: asText(fields.rights) ?? asText(fields.attribution),
    issued: asText(fields.published ?? fields.created ?? fields.recordCreated),
    modified: asText(fields.updated ?? fields.recordUpdated),
    version: asText(fields.version),
    languages: [fields.resourceLanguages, fields.language, fields.languages]
      .flatMap(asList)
      .map((language) => labelOf(language, "code")),
    spatial: { bbox: boxOfRecord(fields) },
    temporal: periodOfRecord(fields),
    identifiers: [
      doi && (doi.startsWith("10.") ? `https://doi.org/${doi}` : doi),
      href(/^cite-as$/),
      idOf(record),
      ...asList(fields.externalIds ?? fields.externalId).map((id) => labelOf(id, "value")),
    ],
    landingPage: webPage?.href ?? href(/^self$/),
    distributions: [
      ...assetDistributions(record.assets),
      ...linkDistributions([...links, ...linksOf({ links: fields.associations })], record.type === "Feature"),
      ...queryDistributions(fields, links),
    ],
    extras: {
      citation: asText(fields["sci:citation"]),
      documentation: href(/^(?:about|canonical|via)$/) ?? href(/^describedby$/),
      thumbnail: asText(asObject(thumbnail?.[1]).href) ?? href(/^preview$/),
    },
  };
}

/** A term is text, or an object that holds it as its title or under `key`. */
function labelOf(term: unknown, key: string): string | undefined {
  return asText(isObject(term) ? (term.title ?? term[key]) : term);
}

function licenceOf(declared: string | undefined, links: Link[]): DatasetDraft["license"] {
  const link = links.find(({ rel }) => rel === "license");
  if (declared?.startsWith("http")) return { url: declared, title: link?.title };
  if (!declared || NOT_A_LICENCE.test(declared)) return { title: link?.title ?? declared, url: link?.href };
  return declared.includes(" ")
    ? { title: declared, url: link?.href }
    : { id: declared, title: link?.title, url: link?.href };
}
