import type { Contributor, DatasetDraft } from "../../model/dataset/dataset";
import { frequencyOf } from "../../vocabulary/code-lists";
import { extrasOf, namesIn } from "../shared/extras";
import { asObject, asObjects, asText, asTexts, type JsonObject } from "../shared/loose-json";
import { referenceSystemOf } from "../shared/xml/extents";
import { readLinks } from "../shared/xml/links";
import { readTerms } from "../shared/xml/terms";
import { each, paragraphs, periodsOf, placesOf, subjectsOf } from "./values";

const READ = namesIn(`citation abstract purpose pointOfContact resourceMaintenance graphicOverview
  descriptiveKeywords resourceConstraints extent language topicCategory`);

const [PUBLISHER, CREATOR] = [/^publisher$/, /^(?:author|originator)$/];

/** All that lies at the end of a path, through objects and lists of them alike. */
function at(value: unknown, ...path: string[]): unknown[] {
  return path.reduce((found, name) => asObjects(found).flatMap((item) => item[name] ?? []), [value].flat());
}

/** ISO 19139 as JSON. */
export function describeMap(record: JsonObject): DatasetDraft {
  const about = asObjects(record.identificationInfo)[0] ?? {};
  const citation = asObject(about.citation);
  const dateOf = (type: string): string | undefined =>
    asText(asObjects(citation.date).find((date) => date.type === type)?.date);
  const keywords = subjectsOf(about.descriptiveKeywords);
  const parties = asObjects(citation.citedResponsibleParty).map(partyOf);
  const inRoles = (roles: RegExp): Contributor[] => parties.filter(({ role = "" }) => roles.test(role));
  const legal = at(about, "resourceConstraints", "legalConstraints");
  const { license, rights } = readTerms(
    asTexts([...at(legal, "useLimitation"), ...at(legal, "otherConstraints")]).map((text) => ({ text })),
  );
  const places = at(about, "extent", "geographicElement");
  const boxes = asObjects(at(places, "geographicBoundingBox")).map((box) => ({
    west: box.westBoundLongitude,
    south: box.southBoundLatitude,
    east: box.eastBoundLongitude,
    north: box.northBoundLatitude,
  }));
  const links = asObjects(at(record, "distributionInfo", "transferOptions", "onLine")).map((link) => ({
    url: asText(link.filename ?? link.linkage),
    title: asText(link.title ?? link.name),
    description: asText(link.description),
    protocol: asText(link.dcformat ?? link.protocol),
  }));

  return {
    title: asText(citation.title),
    description: paragraphs(about.abstract, about.purpose),
    keywords: keywords.map(({ label }) => label),
    themes: asTexts(about.topicCategory),
    concepts: keywords,
    publisher: inRoles(PUBLISHER)[0],
    creators: inRoles(CREATOR),
    contributors: parties.filter(({ role = "" }) => !PUBLISHER.test(role) && !CREATOR.test(role)),
    contacts: asObjects(about.pointOfContact ?? record.contact).map(partyOf),
    license,
    rights,
    created: dateOf("creation"),
    issued: dateOf("publication"),
    version: asText(citation.edition),
    updateFrequency: frequencyOf(each(about.resourceMaintenance, "maintenanceAndUpdateFrequency")[0]),
    languages: asTexts(about.language),
    ...placesOf(each(places, "geographicDescription"), boxes),
    ...periodsOf(at(about, "extent", "temporalElementExtent")),
    identifiers: each(citation.identifier, "code"),
    distributions: readLinks(links).distributions,
    relations: [{ type: "inSeries", target: asText(record.parentIdentifier) }],
    lineage: paragraphs(at(record, "dataQualityInfo", "lineage", "statement")),
    referenceSystems: asObjects(record.referenceSystemInfo).map(({ codeSpace, code }) =>
      referenceSystemOf(asTexts([codeSpace, code]).join(":")),
    ),
    thumbnails: each(about.graphicOverview, "fileName").map((url) => ({ url })),
    extras: extrasOf(about, READ),
  };
}

function partyOf({ individualName, organisationName, contactInfo, role }: JsonObject): Contributor {
  const [name, affiliation] = asTexts([individualName, organisationName]);
  const address = asObject(asObject(contactInfo).address);
  // NADA's schema misspells it.
  const email = asText(address.elctronicMailAddress ?? address.electronicMailAddress);
  return {
    name,
    affiliation,
    email,
    phone: asText(at(contactInfo, "phone", "voice")[0]),
    role: asText(role),
  };
}
