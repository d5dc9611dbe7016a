import type { Concept, DatasetDraft, Reference, Relation } from "../../../model/dataset/dataset";
import { isUrl } from "../../../vocabulary/code-lists";
import { termsOfAccess } from "../dcat-terms";
import {
  asList,
  asObject,
  asObjects,
  asText,
  asTexts,
  isObject,
  type JsonObject,
  requireBlank,
} from "../loose-json";
import { readSubjects, schemeNamed } from "../xml/subjects";
import { idOf, ownAddress } from "./addresses";
import { assetDistributions, linkDistributions, queryDistributions } from "./distributions";
import { boxOfRecord, partsOfExtent, periodOfRecord } from "./extent";
import { licenceOf } from "./licence";
import { hasMalformedLinks, type Link, linksOf } from "./links";
import { partiesOf } from "./parties";

/** A record's own fields, with those of an item or an early STAC collection lifted out of `properties`. */
export function fieldsOf(record: JsonObject): JsonObject {
  return isObject(record.properties) ? { ...record, ...record.properties } : record;
}

/** Maps a collection or an item. STAC and OGC API Records grew from one model and borrow from each other. */
export function recordToDraft(record: JsonObject): DatasetDraft {
  if (!isObject(record.properties)) requireBlank(record.properties, "properties", "object");
  if (hasMalformedLinks(record)) requireBlank(record.links, "links", "links");
  const fields = fieldsOf(record);
  const { accessRights, conditions } = termsOfAccess(
    asTexts(fields.accessRights ?? fields["dct:accessRights"]),
  );
  const links = linksOf(record);
  const href = (rel: RegExp): string | undefined => links.find((link) => rel.test(link.rel))?.href;
  const doi = asText(fields["sci:doi"]);
  const webPage = links.find(({ rel, type }) => /^(?:self|alternate)$/.test(rel) && type?.includes("html"));
  const concepts = conceptsOf(fields);

  return {
    title: asText(fields.title) ?? idOf(record),
    description: asText(fields.description),
    keywords: asList(fields.keywords).map((keyword) => labelOf(keyword, "keyword")),
    themes: concepts.map(({ label }) => label),
    ...readSubjects(concepts),
    ...partiesOf(fields),
    license: licenceOf(asText(fields.license), links),
    rights: [...conditions, asText(fields.rights) ?? asText(fields.attribution)].join("\n"),
    accessRights,
    created: fields.published ? asText(fields.created) : undefined,
    issued: asText(fields.published ?? fields.created ?? fields.recordCreated),
    modified: asText(fields.modified ?? fields.updated ?? fields.recordUpdated),
    version: asText(fields.version),
    languages: [fields.resourceLanguages, fields.language, fields.languages]
      .flatMap(asList)
      .map((language) => labelOf(language, "code")),
    spatial: { bbox: boxOfRecord(fields) },
    temporal: periodOfRecord(fields),
    ...partsOfExtent(fields),
    identifiers: [
      doi && (doi.startsWith("10.") ? `https://doi.org/${doi}` : doi),
      href(/^cite-as$/),
      idOf(record),
      ...asList(fields.externalIds ?? fields.externalId).map((id) => labelOf(id, "value")),
    ],
    landingPage: ownAddress(record, (describedPage(links) ?? webPage)?.href ?? href(/^self$/)),
    distributions: [
      ...assetDistributions(record.assets),
      ...linkDistributions([...links, ...linksOf({ links: fields.associations })], record.type === "Feature"),
      ...queryDistributions(fields, links),
    ],
    relations: relationsOf(links),
    thumbnails: thumbnailsOf(record, links),
    extras: { citation: asText(fields["sci:citation"]) },
    given: {
      description: fields.description,
      keywords: fields.keywords,
      themes: fields.themes,
      publisher: fields.providers,
      contacts: fields.contacts,
      license: fields.license,
      rights: fields.rights,
      modified: fields.updated,
      bbox: asObject(asObject(fields.extent).spatial).bbox ?? fields.bbox,
    },
  };
}

function conceptsOf({ themes }: JsonObject): Concept[] {
  return asObjects(themes).flatMap(({ concepts, scheme }) =>
    asList(concepts).map((concept) => {
      const { url, id } = asObject(concept);
      const uri = asTexts([url, id]).find(isUrl);
      return { label: labelOf(concept, "id") ?? "", uri, scheme: schemeNamed(asText(scheme)) };
    }),
  );
}

const RELATIONS = new Map([
  ["derived_from", "isDerivedFrom"],
  ["predecessor-version", "isNewVersionOf"],
  ["successor-version", "isPreviousVersionOf"],
  ["dcat#inseries", "inSeries"],
  ["dcat#servesdataset", "servesDataset"],
  ["ispartof", "isPartOf"],
  ["related", "relation"],
  ["about", "isDocumentedBy"],
  ["canonical", "isDocumentedBy"],
  ["via", "isDocumentedBy"],
  ["describedby", "isDocumentedBy"],
]);

function relationsOf(links: Link[]): Relation[] {
  return links.flatMap(({ rel, href, title }) => {
    const type = RELATIONS.get(rel);
    return type ? { type, target: href, title } : [];
  });
}

function thumbnailsOf({ assets }: JsonObject, links: Link[]): Reference[] {
  const images = Object.entries(asObject(assets))
    .filter(([key, asset]) => asTexts(asObject(asset).roles ?? key).includes("thumbnail"))
    .map(([, asset]) => asObject(asset));
  // A preview may also be a page with a map on it.
  const previews = links.filter(({ rel, type }) => rel === "preview" && !type?.includes("html"));
  return [...images, ...previews].map(({ href, title }) => ({ url: asText(href), title: asText(title) }));
}

/** A term is text, or an object that holds it as its title or under `key`. */
function labelOf(term: unknown, key: string): string | undefined {
  return asText(isObject(term) ? (term.title ?? term[key]) : term);
}

/** The page of the thing itself, where `alternate` is that of its record. */
function describedPage(links: Link[]): Link | undefined {
  return links.find(({ rel, type }) => rel === "describes" && type?.includes("html"));
}
