import type {
  Area,
  Concept,
  Contributor,
  DatasetDraft,
  DatasetKind,
  DistributionDraft,
  Period,
  Relation,
} from "../../model/dataset/dataset";
import { isPlaceholder } from "../../model/text/placeholders";
import { readDate } from "../../model/text/read-date";
import { frequencyOf, languageOf, themeOf } from "../../vocabulary/code-lists";
import { RECORD_FIELDS, RELATION_FIELDS } from "../../vocabulary/dcat-us-fields";
import { findHvdCategory } from "../../vocabulary/high-value";
import { periodOf } from "../shared/dcat-terms";
import { asDuration, asPositive, asResult } from "../shared/dcat-values";
import { boxOf, boxOfNumbers } from "../shared/geometry";
import { describeIn, readLocalised } from "../shared/localised";
import { asList, asObject, asObjects, asText, isObject, type JsonObject } from "../shared/loose-json";
import { inSpace, inTime } from "../shared/xml/extents";
import { identifiersIn } from "./read-data-json";
import { distributionOf, endpointOf, filesOf } from "./us-distribution";
import { agentsOf, citationOf, extrasOf, labelOf, labelsOf, linkOf, termsOf, textOf } from "./us-values";

/** Maps a dataset, a series or a service of DCAT-US 1.0, 1.1 or 3. */
export function usToDataset(raw: JsonObject): DatasetDraft {
  const languages = labelsOf(raw.language).map(languageOf);
  const files = filesOf(raw);
  const texts = (name: string) => readLocalised(raw[`${name}Map`], readLocalised(raw[name]));
  const keywords = typeof raw.keyword === "string" ? raw.keyword.split(",") : asList(raw.keyword);
  // A repeating interval in `modified` says how often, not when.
  const cycle = asText(raw.modified)?.match(/^R?\/?P\w+$|^R.*\/P/) ? asText(raw.modified) : undefined;
  const kind = kindOfRecord(raw);
  const resolution = {
    spatialResolutionInMeters: asPositive(raw.spatialResolutionInMeters),
    equivalentScale: asPositive(raw.equivalentScale),
    temporalResolution: asDuration(raw.temporalResolution),
  };
  const isRead = (name: string): boolean =>
    RECORD_FIELDS.has(name) ||
    (Object.hasOwn(resolution, name) && !!resolution[name as keyof typeof resolution]);
  const described = describeIn(
    {
      title: texts("title"),
      description: texts("description"),
      keywords: readLocalised(raw.keywordMap, readLocalised(keywords)),
    },
    languages,
  );
  const { license, rights, accessRights } = termsOf(raw);
  const { spatial, areas } = spatialOf(raw);
  const { temporal, periods } = temporalOf(raw);

  // Spreading a part into an object this large would take longer than all the rest.
  return {
    title: described.title,
    description: described.description,
    keywords: described.keywords,
    translations: described.translations,
    kind,
    service: kind === "service" ? endpointOf(raw) : undefined,
    themes: [...labelsOf(raw.theme), ...labelsOf(raw.subject).filter((word) => !keywords.includes(word))].map(
      themeOf,
    ),
    concepts: [raw.theme, raw.subject].flatMap(asObjects).map(conceptOf),
    groups: asList(raw.group).map(citationOf),
    publisher: agentsOf(raw.publisher)[0],
    creators: [...agentsOf(raw.creator), ...agentsOf(raw.otherCreator)],
    contacts: raw.mbox
      ? [{ name: labelOf(raw.contactPoint), email: textOf(raw.mbox) }]
      : [...agentsOf(raw.contactPoint), ...agentsOf(raw.otherContactPoint)],
    contributors: contributorsOf(raw),
    license,
    rights,
    accessRights,
    created: textOf(raw.created),
    issued: textOf(raw.issued ?? raw.created),
    modified: cycle ? undefined : textOf(raw.modified),
    updateFrequency: frequencyOf(labelOf(raw.updateFrequency) ?? labelOf(raw.accrualPeriodicity) ?? cycle),
    version: textOf(raw.version),
    languages,
    spatial,
    areas,
    temporal,
    periods,
    identifiers: [
      ...identifiersIn(raw.identifier),
      asText(raw["@id"]),
      ...identifiersIn(raw.otherIdentifier),
    ],
    landingPage: linkOf(raw.landingPage),
    distributions: distributionsOf(raw, files),
    relations: relationsOf(raw),
    lineage: [...labelsOf(raw.provenance), ...labelsOf(raw.lineage)].join("\n\n"),
    conformsTo: asList(raw.conformance ?? raw.conformsTo).map((standard) => ({
      ...citationOf(standard),
      result: asResult(asObject(standard).result),
    })),
    resolution: {
      metres: resolution.spatialResolutionInMeters,
      scale: resolution.equivalentScale,
      duration: resolution.temporalResolution,
    },
    referenceSystems: labelsOf(raw.referenceSystem),
    thumbnails: asList(raw.thumbnail ?? raw.image).map(citationOf),
    legislation: asList(raw.applicableLegislation).map(linkOf),
    hvdCategories: asList(raw.hvdCategory).map((one) => findHvdCategory(linkOf(one))?.uri ?? linkOf(one)),
    extras: extrasOf(raw, isRead),
    given: {
      description: raw.description,
      keywords: raw.keyword,
      themes: raw.theme,
      publisher: raw.publisher,
      contacts: raw.contactPoint,
      license: raw.license,
      rights: raw.rights,
      issued: raw.issued,
      modified: cycle ? undefined : raw.modified,
      spatial: raw.spatial,
      temporal: raw.temporal,
      landingPage: raw.landingPage,
      distributions: files.filter((file) => !isEndpoint(file, raw)),
    },
  };
}

/** Version 1.1 has only datasets, so a feed of ours says the rest in `resourceType`. */
function kindOfRecord(raw: JsonObject): DatasetKind {
  const type = `${textOf(raw["@type"])} ${textOf(raw.resourceType)}`;
  return /Series\b/.test(type) ? "series" : /DataService\b/.test(type) ? "service" : "dataset";
}

/** How version 1.1 gives a service's own address. */
const isEndpoint = (file: JsonObject, raw: JsonObject): boolean =>
  file.format === "API" && !file.title && !!raw.endpointURL && file.accessURL === linkOf(raw.endpointURL);

function distributionsOf(raw: JsonObject, files: JsonObject[]): DistributionDraft[] {
  const { accessURL, format, webService } = raw;
  // Version 1.0 may describe its only file on the dataset itself.
  const described = files.length === 0 && accessURL ? [{ accessURL, format }] : files;
  return [
    ...described.filter((file) => !isEndpoint(file, raw)).map(distributionOf),
    { accessUrl: textOf(webService) },
  ];
}

function conceptOf(concept: JsonObject): Concept {
  const label = themeOf(labelOf(concept) ?? "");
  return { label, uri: textOf(concept["@id"]), scheme: citationOf(concept.inScheme) };
}

function contributorsOf(raw: JsonObject): Contributor[] {
  const inRole = (agents: unknown, role: string | undefined): Contributor[] =>
    agentsOf(agents).map((agent) => ({ ...agent, role }));
  return [
    ...agentsOf(raw.contributor),
    ...inRole(raw.rightsHolder, "rightsHolder"),
    ...asObjects(raw.qualifiedAttribution).flatMap(({ agent, hadRole }) => inRole(agent, labelOf(hadRole))),
  ];
}

function relationsOf(raw: JsonObject): Relation[] {
  const relations = new Map<string, Relation>();
  const add = (type: string, other: unknown, title: unknown): void => {
    const target = isObject(other) ? (identifiersIn(other.identifier)[0] ?? linkOf(other)) : textOf(other);
    const key = `${type} ${target}`;
    if (target && !relations.has(key)) relations.set(key, { type, target, title: textOf(title) });
  };
  for (const { hadRole, relation, title } of asObjects(raw.qualifiedRelation))
    add(labelOf(hadRole) ?? "relation", relation, title);
  for (const [type, name] of RELATION_FIELDS) {
    // Version 1.1 has no other way to name a series.
    if (name === "isPartOf" && relations.has(`inSeries ${textOf(raw.isPartOf)}`)) continue;
    for (const other of asList(raw[name])) add(type, other, asObject(other).title);
  }
  return [...relations.values()];
}

function spatialOf(raw: JsonObject): Pick<DatasetDraft, "spatial" | "areas"> {
  const bbox =
    boxOfNumbers(raw.spatial) ??
    boxOfNumbers([raw.boundingBoxWest, raw.boundingBoxSouth, raw.boundingBoxEast, raw.boundingBoxNorth]);
  const locations = asList(raw.otherSpatial ?? raw.spatial ?? raw.coverageArea);
  // Two corners are one area.
  const areas = (locations.length === 2 && locations.every(Array.isArray) ? [locations] : locations)
    .filter((location) => typeof location !== "number")
    .map(areaOf);
  const place = areas.flatMap((area) => area.place ?? []).join(", ");
  const { spatial } = areas.length > 1 ? inSpace(areas, place) : { spatial: areas[0] };
  return { spatial: { bbox: bbox ?? spatial?.bbox, place: spatial?.place, uri: spatial?.uri }, areas };
}

function areaOf(location: unknown): Area {
  const { bbox: box, geometry, centroid, "@id": uri } = asObject(location);
  const bbox = boxOf(box ?? geometry ?? centroid) ?? boxOf(location);
  const isNamed = isObject(location) || (!bbox && typeof location === "string");
  return { bbox, place: isNamed ? labelOf(location) : undefined, uri: textOf(uri) };
}

function temporalOf(raw: JsonObject): Pick<DatasetDraft, "temporal" | "periods"> {
  const periods = asList((raw.otherTemporal ?? raw.temporal) || undefined).map(periodIn);
  if (periods.length > 1) return inTime(periods);
  return {
    temporal: periods[0] ?? {
      start: textOf(raw.temporalCoverageStart),
      end: textOf(raw.temporalCoverageEnd),
    },
  };
}

function periodIn(period: unknown): Period {
  if (isObject(period)) return { start: textOf(period.startDate), end: textOf(period.endDate) };
  const text = textOf(period);
  return readDate(text) || isPlaceholder(text ?? "")
    ? { start: text, end: text }
    : (periodOf(text) as Period);
}
