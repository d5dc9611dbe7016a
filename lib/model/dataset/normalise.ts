import { message } from "../../messages/message";
import { RecordError } from "../errors";
import { cleanText } from "../text/clean-text";
import { readDate } from "../text/read-date";
import { findAccessRights } from "../../vocabulary/access-rights";
import {
  type Agent,
  type Area,
  type BoundingBox,
  type Citation,
  type Concept,
  type Conformance,
  type Contributor,
  type DatasetDocument,
  type DatasetDraft,
  type Distribution,
  type Loose,
  type Period,
  type Reference,
  type Relation,
  type Service,
  type Translation,
} from "./dataset";
import { cleanStatements } from "./statements";
import {
  distinct,
  duration,
  link,
  type Maybe,
  oneLine,
  positive,
  sortedRecord,
  unlessEmpty,
  unlessNone,
  uri,
  words,
} from "./tidy";

type Draft<Part> = Maybe<Loose<Part>>;

/**
 * Turns a mapping's draft into the stored document. Keys come out in one fixed order and blanks are left
 * out, so equal content always has an equal hash.
 */
export function normaliseDataset(draft: DatasetDraft): DatasetDocument {
  const title = oneLine(draft.title);
  if (!title) throw new RecordError(message("model.recordWithoutTitle"), "title");
  const [keywords, themes] = [words(draft.keywords), words(draft.themes)];

  return {
    title,
    description: cleanText(draft.description),
    translations: sortedRecord(draft.translations, translation, (tag) => tag.toLowerCase().replace("_", "-")),
    keywords,
    themes,
    publisher: agent(draft.publisher),
    creators: distinct(draft.creators, agent),
    contacts: distinct(draft.contacts, agent),
    license: reference(draft.license),
    rights: cleanText(draft.rights),
    accessRights: findAccessRights(draft.accessRights),
    issued: readDate(draft.issued),
    modified: readDate(draft.modified),
    updateFrequency: oneLine(draft.updateFrequency),
    version: oneLine(draft.version),
    languages: words(draft.languages),
    spatial: area(draft.spatial),
    temporal: period(draft.temporal),
    identifiers: words(draft.identifiers),
    slug: oneLine(draft.slug),
    landingPage: link(draft.landingPage),
    distributions: distinct(draft.distributions, distribution),
    extras: sortedRecord(draft.extras, cleanText, (key) => key),
    kind: draft.kind === "series" || draft.kind === "service" ? draft.kind : undefined,
    service: service(draft.service),
    relations: some(draft.relations, relation),
    concepts: draft.concepts ? conceptsOf(draft.concepts, new Set([...keywords, ...themes])) : undefined,
    groups: some(draft.groups, reference),
    contributors: some(draft.contributors, contributor),
    created: readDate(draft.created),
    areas: several(draft.areas, area),
    periods: several(draft.periods, period),
    lineage: cleanText(draft.lineage),
    conformsTo: some(draft.conformsTo, conformance),
    resolution: draft.resolution ? resolution(draft.resolution) : undefined,
    referenceSystems: some(draft.referenceSystems, oneLine),
    thumbnails: some(draft.thumbnails, (image) => (link(image.url) ? reference(image) : undefined)),
    legislation: some(draft.legislation, uri),
    hvdCategories: some(draft.hvdCategories, uri),
    statements: cleanStatements(draft.statements),
  };
}

function some<In, Out>(
  drafts: Maybe<readonly Maybe<In>[]>,
  clean: (draft: In) => Out | undefined,
): Out[] | undefined {
  return drafts ? unlessNone(distinct(drafts, clean)) : undefined;
}

/** One area or period is all in the field that sums them up. */
function several<In, Out>(
  drafts: Maybe<readonly Maybe<In>[]>,
  clean: (draft: In) => Out | undefined,
): Out[] | undefined {
  const parts = some(drafts, clean);
  return parts && parts.length > 1 ? parts : undefined;
}

function translation(draft: Loose<Translation>): Translation | undefined {
  return unlessEmpty({
    title: oneLine(draft.title),
    description: cleanText(draft.description),
    keywords: unlessNone(words(draft.keywords)),
  });
}

function agent(draft: Draft<Agent>): Agent | undefined {
  if (!draft) return undefined;
  return unlessEmpty({
    name: oneLine(draft.name),
    email: oneLine(draft.email?.replace(/^\s*mailto:/i, "")),
    phone: oneLine(draft.phone?.replace(/^\s*tel:/i, "")),
    url: link(draft.url),
    uri: uri(draft.uri),
    affiliation: oneLine(draft.affiliation),
    statements: cleanStatements(draft.statements),
  });
}

function contributor(draft: Loose<Contributor>): Contributor | undefined {
  const who = agent(draft);
  return who && { ...who, role: oneLine(draft.role) };
}

function reference(draft: Draft<Reference>): Reference | undefined {
  if (!draft) return undefined;
  return unlessEmpty({ id: oneLine(draft.id), title: oneLine(draft.title), url: link(draft.url) });
}

function citation(draft: Draft<Citation>): Citation | undefined {
  const cited = reference(draft);
  return cited && { ...cited, issued: readDate(draft?.issued) };
}

function conformance(draft: Loose<Conformance>): Conformance | undefined {
  const standard = citation(draft);
  const result = draft.result === "failed" || draft.result === "untested" ? draft.result : undefined;
  return standard && { ...standard, result };
}

/** A concept lasts only while its word is in a list, so it cannot give away one that a curator took out. */
function conceptsOf(drafts: readonly Draft<Concept>[], listed: Set<string>): Concept[] | undefined {
  return some(drafts, (draft) => {
    const label = oneLine(draft.label);
    const known = unlessEmpty({ uri: uri(draft.uri), scheme: citation(draft.scheme) });
    return label && known && listed.has(label) ? { label, ...known } : undefined;
  });
}

function relation(draft: Loose<Relation>): Relation | undefined {
  const target = oneLine(draft.target);
  return target
    ? { type: oneLine(draft.type) ?? "relation", target, title: oneLine(draft.title) }
    : undefined;
}

function service(draft: Draft<Service>): Service | undefined {
  if (!draft) return undefined;
  return unlessEmpty({
    uri: uri(draft.uri),
    title: oneLine(draft.title),
    type: oneLine(draft.type),
    endpointUrl: link(draft.endpointUrl),
    endpointDescription: link(draft.endpointDescription),
    statements: cleanStatements(draft.statements),
  });
}

function resolution(draft: NonNullable<DatasetDraft["resolution"]>): DatasetDocument["resolution"] {
  return unlessEmpty({
    metres: positive(draft.metres),
    scale: positive(draft.scale),
    duration: duration(draft.duration),
  });
}

function distribution(draft: Loose<Distribution>): Distribution | undefined {
  const digest = oneLine(draft.checksum?.value);
  return unlessEmpty({
    id: oneLine(draft.id),
    title: oneLine(draft.title),
    description: cleanText(draft.description),
    downloadUrl: link(draft.downloadUrl),
    accessUrl: link(draft.accessUrl),
    format: oneLine(draft.format),
    mediaType: oneLine(draft.mediaType),
    byteSize: positive(draft.byteSize),
    modified: readDate(draft.modified),
    describedBy: link(draft.describedBy),
    describedByType: oneLine(draft.describedByType),
    license: reference(draft.license),
    rights: cleanText(draft.rights),
    accessRights: findAccessRights(draft.accessRights),
    issued: readDate(draft.issued),
    languages: some(draft.languages, oneLine),
    status: oneLine(draft.status),
    checksum: digest ? { algorithm: oneLine(draft.checksum?.algorithm), value: digest } : undefined,
    service: service(draft.service),
    extras: draft.extras ? sortedRecord(draft.extras, cleanText, (key) => key) : undefined,
    statements: cleanStatements(draft.statements),
  });
}

function period(draft: Draft<Period>): Period | undefined {
  return draft ? unlessEmpty({ start: readDate(draft.start), end: readDate(draft.end) }) : undefined;
}

function area(draft: Draft<Area>): Area | undefined {
  if (!draft) return undefined;
  return unlessEmpty({ bbox: boundingBox(draft.bbox), place: oneLine(draft.place), uri: uri(draft.uri) });
}

/** Servers overshoot the globe a little and count longitude to 360; a box in metres is no box. */
function boundingBox(box: Maybe<readonly Maybe<number>[]>): BoundingBox | undefined {
  if (box?.length !== 4 || !box.every(Number.isFinite)) return undefined;
  const [west, south, east, north] = box as BoundingBox;
  if (Math.max(Math.abs(south), Math.abs(north)) > 95) return undefined;
  if (Math.max(Math.abs(west), Math.abs(east)) > 365) return undefined;

  const bottom = clamp(Math.min(south, north), 90);
  const top = clamp(Math.max(south, north), 90);
  return east - west >= 359 ? [-180, bottom, 180, top] : [longitude(west), bottom, longitude(east), top];
}

function longitude(degrees: number): number {
  return Math.abs(degrees) > 181 ? degrees - Math.sign(degrees) * 360 : clamp(degrees, 180);
}

function clamp(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, value));
}
