import { cleanText } from "./clean-text";
import type { Agent, BoundingBox, DatasetDocument, DatasetDraft, Distribution, Translation } from "./dataset";
import { normaliseDate } from "./dates";
import { RecordError } from "./errors";

type Maybe<T> = T | null | undefined;
type DraftDistribution = NonNullable<NonNullable<DatasetDraft["distributions"]>[number]>;

/** Anything that `oneLine` might change. Most values have none of it. */
const UNTIDY = /^ | $| {2}|[^ -~\xa1-\u167f]/;
const LINK = /^(?:https?|s?ftps?|s3|gs):\/\/\S/i;

/**
 * Turns a mapping's draft into the stored document. Keys come out in one fixed order and blanks are left
 * out, so equal content always has an equal hash.
 */
export function normaliseDataset(draft: DatasetDraft): DatasetDocument {
  const title = oneLine(draft.title);
  if (!title) throw new RecordError("The record has no title. Give it one at the source.", "title");

  return {
    title,
    description: cleanText(draft.description),
    translations: sortedRecord(draft.translations, translation, (tag) => tag.toLowerCase().replace("_", "-")),
    keywords: words(draft.keywords),
    themes: words(draft.themes),
    publisher: agent(draft.publisher),
    creators: distinct(draft.creators, agent),
    contacts: distinct(draft.contacts, agent),
    license: unlessEmpty({
      id: oneLine(draft.license?.id),
      title: oneLine(draft.license?.title),
      url: link(draft.license?.url),
    }),
    rights: cleanText(draft.rights),
    issued: normaliseDate(draft.issued),
    modified: normaliseDate(draft.modified),
    updateFrequency: oneLine(draft.updateFrequency),
    version: oneLine(draft.version),
    languages: words(draft.languages),
    spatial: unlessEmpty({ bbox: boundingBox(draft.spatial?.bbox), place: oneLine(draft.spatial?.place) }),
    temporal: unlessEmpty({
      start: normaliseDate(draft.temporal?.start),
      end: normaliseDate(draft.temporal?.end),
    }),
    identifiers: words(draft.identifiers),
    slug: oneLine(draft.slug),
    landingPage: link(draft.landingPage),
    distributions: distinct(draft.distributions, distribution),
    extras: sortedRecord(draft.extras, cleanText, (key) => key),
  };
}

function oneLine(value: Maybe<string>): string | undefined {
  if (!value) return undefined;
  return UNTIDY.test(value) ? cleanText(value)?.replace(/\s{2,}|[\t\n\r]/g, " ") : value;
}

/** Only schemes that name a location: `javascript:` and `data:` never reach a page. */
function link(value: Maybe<string>): string | undefined {
  const url = cleanText(value);
  if (url?.startsWith("www.")) return `http://${url}`;
  return url && LINK.test(url) ? url : undefined;
}

function words(values: Maybe<readonly Maybe<string>[]>): string[] {
  const found = new Set<string>();
  for (const value of values ?? []) {
    const word = oneLine(value);
    if (word) found.add(word);
  }
  return [...found];
}

function distinct<In, Out extends object>(
  values: Maybe<readonly Maybe<In>[]>,
  clean: (value: In) => Out | undefined,
): Out[] {
  const cleaned: Out[] = [];
  for (const value of values ?? []) {
    const item = value == null ? undefined : clean(value);
    if (item) cleaned.push(item);
  }
  // Comparing each with each is far quicker than serialising them, until the list is long.
  if (cleaned.length > 50) return [...new Map(cleaned.map((item) => [JSON.stringify(item), item])).values()];
  return cleaned.filter(
    (item, index) => cleaned.findIndex((other) => other === item || alike(item, other)) === index,
  );
}

function alike<T extends object>(one: T, other: T): boolean {
  for (const key in one) if (one[key] !== other[key]) return false;
  return true;
}

function unlessEmpty<T extends object>(value: T): T | undefined {
  for (const key in value) if (value[key] !== undefined) return value;
  return undefined;
}

function sortedRecord<In, Out>(
  values: Maybe<Record<string, Maybe<In>>>,
  clean: (value: In) => Out | undefined,
  rename: (key: string) => string,
): Record<string, Out> | undefined {
  const entries: [string, Out][] = [];
  for (const [key, value] of Object.entries(values ?? {})) {
    const name = cleanText(key);
    const cleaned = value == null ? undefined : clean(value);
    if (name && cleaned !== undefined) entries.push([rename(name), cleaned]);
  }
  return entries.length ? Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))) : undefined;
}

function translation(
  draft: NonNullable<NonNullable<DatasetDraft["translations"]>[string]>,
): Translation | undefined {
  const keywords = words(draft.keywords);
  return unlessEmpty({
    title: oneLine(draft.title),
    description: cleanText(draft.description),
    keywords: keywords.length ? keywords : undefined,
  });
}

function agent(draft: DatasetDraft["publisher"]): Agent | undefined {
  return unlessEmpty({
    name: oneLine(draft?.name),
    email: oneLine(draft?.email?.replace(/^\s*mailto:/i, "")),
    phone: oneLine(draft?.phone?.replace(/^\s*tel:/i, "")),
    url: link(draft?.url),
  });
}

function distribution(draft: DraftDistribution): Distribution | undefined {
  const { byteSize } = draft;
  return unlessEmpty({
    id: oneLine(draft.id),
    title: oneLine(draft.title),
    description: cleanText(draft.description),
    downloadUrl: link(draft.downloadUrl),
    accessUrl: link(draft.accessUrl),
    format: oneLine(draft.format),
    mediaType: oneLine(draft.mediaType),
    byteSize: byteSize && byteSize > 0 && Number.isFinite(byteSize) ? byteSize : undefined,
    modified: normaliseDate(draft.modified),
    describedBy: link(draft.describedBy),
    describedByType: oneLine(draft.describedByType),
  });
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
