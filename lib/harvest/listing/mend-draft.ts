import { uprightBox } from "@/lib/harvesters/shared/geometry";
import { resolveUrl } from "@/lib/harvesters/shared/urls";
import type { DatasetDraft, DatasetField, DistributionDraft, TermsDraft } from "@/lib/model/dataset/dataset";
import type { Maybe } from "@/lib/model/dataset/tidy";
import { isPlaceholder, isUnfilled } from "@/lib/model/text/placeholders";
import { withoutMarkup } from "@/lib/model/text/without-markup";

export interface MendedDraft {
  draft: DatasetDraft;
  /** The fields that had something such as "n/a" in place of a value. */
  placeholders: Set<DatasetField>;
  /** A place's name was a shape that could not be read. */
  hasUnreadShape: boolean;
}

type AreaDraft = DatasetDraft["spatial"];

/** A title may be any word, and these two are the source's own words, so only templates are taken out. */
const KEEPS_FILLERS = ["title", "translations", "extras", "statements"];
/** A reader knows these by the field that they belong to. */
const SUMMED_UP_IN: Partial<Record<string, DatasetField>> = {
  areas: "spatial",
  periods: "temporal",
  concepts: "keywords",
};
const SHAPE =
  /^\s*(?:[<{[]|(?:SRID=\d+;)?(?:MULTI)?(?:POINT|POLYGON|ENVELOPE)\s*\(|[-+\d.]+(?:[\s,;]+[-+\d.]+){3,}\s*$)/i;
const DOCUMENT = /\.(?:json|jsonld|xml|rdf|ttl)(?:\?|$)/i;
/** "example.org/a.csv" has lost its scheme, and does not lie beside the document. */
const BESIDE_THE_DOCUMENT =
  /^(?:\.\.?\/|[\w-]+\/)\S*$|^[\w-]+\.(?:csv|tsv|json|geojson|xlsx?|xml|zip|pdf|html?)$/i;

/** Puts right what sources of every protocol get wrong. The draft's own parts, which may be shared, stay as they are. */
export function mendDraft(mapped: DatasetDraft, sourceUrl: string): MendedDraft {
  const draft: DatasetDraft & Record<string, unknown> = { ...mapped };
  const placeholders = new Set<DatasetField>();
  for (const field in draft) {
    const value = draft[field];
    if (!value || field === "given") continue;
    const kept = without(value, KEEPS_FILLERS.includes(field) ? isUnfilled : isPlaceholder);
    if (kept === value) continue;
    draft[field] = kept;
    placeholders.add(SUMMED_UP_IN[field] ?? (field as DatasetField));
  }

  const absolute = (address: Maybe<string>): Maybe<string> => {
    if (typeof address !== "string" || address.startsWith("http")) return address;
    const isRelative =
      /^\/\S/.test(address) || (DOCUMENT.test(sourceUrl) && BESIDE_THE_DOCUMENT.test(address));
    return isRelative ? resolveUrl(address, sourceUrl) : address;
  };
  let hasUnreadShape = false;
  const mendArea = (area: AreaDraft): AreaDraft => {
    const isShape = typeof area?.place === "string" && SHAPE.test(area.place);
    hasUnreadShape ||= isShape;
    return (
      area && { ...area, bbox: area.bbox && uprightBox(area.bbox), place: isShape ? undefined : area.place }
    );
  };

  Object.assign(draft, inPlainWords(draft));
  draft.landingPage = absolute(draft.landingPage);
  draft.thumbnails &&= draft.thumbnails.map((image) => image && { ...image, url: absolute(image.url) });
  draft.distributions &&= draft.distributions.map((file) => file && mendFile(file, absolute));
  draft.spatial = mendArea(draft.spatial);
  draft.areas &&= draft.areas.map(mendArea);
  return { draft, placeholders, hasUnreadShape };
}

function mendFile(
  file: DistributionDraft,
  absolute: (address: Maybe<string>) => Maybe<string>,
): DistributionDraft {
  const [downloadUrl, accessUrl] = [absolute(file.downloadUrl), absolute(file.accessUrl)];
  const [describedBy, terms] = [absolute(file.describedBy), inPlainWords(file)];
  const isSound =
    downloadUrl === file.downloadUrl && accessUrl === file.accessUrl && describedBy === file.describedBy;
  return isSound && !terms ? file : { ...file, downloadUrl, accessUrl, describedBy, ...terms };
}

/** Nothing, unless there is markup to take out. */
function inPlainWords({ rights, license }: TermsDraft): TermsDraft | undefined {
  const plain = (text: Maybe<string>): Maybe<string> =>
    typeof text === "string" ? withoutMarkup(text) : text;
  const [words, title] = [plain(rights), plain(license?.title)];
  if (words === rights && title === license?.title) return undefined;
  return { rights: words, license: license && { ...license, title } };
}

/** The very same value, unless a text in it had to go. */
function without(value: unknown, isJunk: (text: string) => boolean): unknown {
  if (typeof value === "string") return isJunk(value) ? undefined : value;
  if (typeof value !== "object" || value === null) return value;

  const parts = value as Record<string, unknown>;
  let copy: Record<string, unknown> | undefined;
  const mend = (key: string | number): void => {
    const part = parts[key];
    const kept = part && without(part, key === "extras" || key === "statements" ? isUnfilled : isJunk);
    if (kept !== part) (copy ??= Object.assign(Array.isArray(value) ? [] : {}, parts))[key] = kept;
  };
  if (Array.isArray(value)) for (let index = 0; index < value.length; index++) mend(index);
  else for (const key in parts) if (parts[key]) mend(key);
  return copy ?? value;
}
