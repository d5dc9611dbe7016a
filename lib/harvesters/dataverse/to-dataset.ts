import type { Area, DatasetDraft, Period, Reference, TermsDraft } from "@/lib/model/dataset/dataset";
import { withoutMarkup } from "@/lib/model/text/without-markup";
import { uncapitalised } from "@/lib/vocabulary/datacite";
import { findLanguage } from "@/lib/vocabulary/languages";
import type { Source } from "../harvester";
import { extrasOf, namesIn } from "../shared/extras";
import {
  asObject,
  asObjects,
  asText,
  asTexts,
  isObject,
  type JsonObject,
  requireObjects,
} from "../shared/loose-json";
import { boxOfTexts } from "../shared/xml/boxes";
import { doiUrl } from "../shared/xml/dublin-core";
import { inSpace, inTime, paired } from "../shared/xml/extents";
import { readSubjects, type Subject } from "../shared/xml/subjects";
import { agentsOf } from "./agents";
import { fieldsOf } from "./fields";
import { distributionsOf } from "./files";

const READ =
  namesIn(`title dsDescription subject keyword topicClassification author datasetContact contributor
  producer distributor language otherId productionDate timePeriodCovered geographicCoverage geographicBoundingBox
  publication dataSources originOfSources characteristicOfSources`);

const TERMS =
  namesIn(`termsOfUse confidentialityDeclaration specialPermissions restrictions citationRequirements
  depositorRequirements conditions disclaimer termsOfAccess`);
const VERSION_EXTRAS = namesIn(`UNF datasetType versionNote dataAccessPlace originalArchive availabilityStatus
  contactForAccess sizeOfCollection studyCompletion`);

export function toDataset(dataset: JsonObject, { url }: Source<unknown>, persistentId: string): DatasetDraft {
  const site = new URL(url).origin;
  const version = asObject(dataset.latestVersion);
  const fields = fieldsOf(version.metadataBlocks);
  const parts = (field: string, part: string): string[] =>
    asTexts(asObjects(fields[field]).map((each) => each[part]));

  const subjects = [...subjectsIn(fields.keyword), ...subjectsIn(fields.topicClassification)];
  const publications = asObjects(fields.publication).map((work) => ({
    type: uncapitalised(asText(work.publicationRelationType) ?? "relation"),
    target: doiUrl([asText(work.publicationIDNumber)]) ?? asText(work.publicationURL),
    title: withoutMarkup(asText(work.publicationCitation) ?? ""),
  }));
  const covered = periodsIn(fields, "timePeriodCovered");
  const files = requireObjects(version.files, "files");

  return {
    title: asText(fields.title),
    description: parts("dsDescription", "dsDescriptionValue").join("\n\n"),
    keywords: subjects.map(({ label }) => label),
    ...readSubjects(subjects),
    themes: asTexts(fields.subject),
    publisher: { name: asText(dataset.publisher), url: site },
    ...agentsOf(fields),
    ...termsOf(version),
    created: asText(fields.productionDate),
    issued: asText(dataset.publicationDate ?? version.publicationDate),
    modified: asText(version.releaseTime),
    version: asTexts([version.versionNumber, version.versionMinorNumber]).join("."),
    languages: asTexts(fields.language).map((name) => findLanguage(name)?.tag ?? name),
    ...inSpace(areasIn(fields)),
    ...inTime(covered.length > 0 ? covered : periodsIn(fields, "dateOfCollection")),
    identifiers: [persistentId, asText(version.alternativePersistentId), ...parts("otherId", "otherIdValue")],
    landingPage:
      asText(dataset.persistentUrl) ?? `${site}/citation?persistentId=${encodeURIComponent(persistentId)}`,
    distributions: files.flatMap((file) => distributionsOf(file, site, "guestbookId" in dataset)),
    relations: publications,
    groups: collectionsAbove(dataset.isPartOf ?? version.isPartOf, site),
    lineage: asTexts(
      [fields.dataSources, fields.originOfSources, fields.characteristicOfSources].flat(),
    ).join("\n\n"),
    extras: {
      ...extrasOf(fields, READ),
      ...Object.fromEntries([...VERSION_EXTRAS].map((name) => [name, asText(version[name])])),
      publication: publications.flatMap(({ target, title }) => (target ? [] : title)).join("\n"),
    },
    given: { bbox: fields.geographicBoundingBox, license: isObject(version.license) && version.license },
  };
}

function subjectsIn(field: unknown): Subject[] {
  return asObjects(field).map((parts) => {
    const title = asText(parts.keywordVocabulary ?? parts.topicClassVocab);
    const url = asText(parts.keywordVocabularyURI ?? parts.topicClassVocabURI);
    return {
      label: asText(parts.keywordValue ?? parts.topicClassValue),
      uri: asText(parts.keywordTermURI),
      scheme: (title ?? url) ? { title, url } : undefined,
    };
  });
}

/** Before Dataverse 5.10 a licence is the word CC0 or NONE. */
function termsOf(version: JsonObject): TermsDraft {
  const { name, uri, rightsIdentifier } = asObject(version.license);
  return {
    license:
      version.license === "CC0"
        ? { id: "CC0-1.0", title: "CC0 1.0", url: "https://creativecommons.org/publicdomain/zero/1.0/" }
        : { id: asText(rightsIdentifier), title: asText(name), url: asText(uri) },
    rights: asTexts([...TERMS].map((term) => version[term])).join("\n\n"),
  };
}

const periodsIn = (fields: JsonObject, field: string): Period[] =>
  asObjects(fields[field]).map((ends) => ({
    start: asText(ends[`${field}Start`]),
    end: asText(ends[`${field}End`]),
  }));

/** Older versions call the two latitudes longitudes. */
function areasIn({ geographicCoverage, geographicBoundingBox }: JsonObject): Area[] {
  const places = asObjects(geographicCoverage).map(({ otherGeographicCoverage, city, state, country }) => ({
    place: asTexts([otherGeographicCoverage, city, state, country]).join(", "),
  }));
  const boxes = asObjects(geographicBoundingBox).map((box) =>
    boxOfTexts(
      [
        box.westLongitude,
        box.southLatitude ?? box.southLongitude,
        box.eastLongitude,
        box.northLatitude ?? box.northLongitude,
      ].map(asText),
    ),
  );
  return paired(places, boxes);
}

/** Nearest first, without the root, which holds everything. */
function collectionsAbove(owner: unknown, site: string): Reference[] {
  if (!isObject(owner) || !owner.isPartOf) return [];
  const id = asText(owner.identifier);
  const collection = { id, title: asText(owner.displayName), url: id && `${site}/dataverse/${id}` };
  return [...(owner.isReleased === false ? [] : [collection]), ...collectionsAbove(owner.isPartOf, site)];
}
