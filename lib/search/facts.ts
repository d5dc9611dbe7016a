import { z } from "zod";
import { BoundingBox, type DatasetDocument, DatasetKind, Period } from "@/lib/model/dataset/dataset";
import { isHighValue } from "@/lib/model/dataset/high-value";
import { copyIdentities } from "@/lib/model/dataset/identities";
import { formatLabels, licenseLabel } from "@/lib/model/dataset/labels";
import { languageValue } from "@/lib/model/search/search";
import { euThemesOf, findInspireTheme, findTheme, findTopicCategory } from "@/lib/vocabulary/themes";
import { digestOf, relationGroup } from "./names";

/** What search filters, sorts, counts and merges by. Stored as CatalogEntry.facts, and compiled since a portal reads them all when it starts. */
export const Facts = z.compile(
  z.object({
    /** The start of the title, which is enough to sort by. */
    title: z.string(),
    /** When the publisher last changed it, or else first issued it. */
    date: z.string().optional(),
    publisher: z.string().optional(),
    license: z.string().optional(),
    formats: z.array(z.string()),
    keywords: z.array(z.string()),
    bbox: BoundingBox.optional(),
    identities: z.array(z.string()),
    // Format 1 has none of the rest.
    kind: DatasetKind.optional(),
    /** Each one's URI, and the source's label for one that is on no list of ours. */
    themes: z.array(z.tuple([z.string(), z.string().optional()])).optional(),
    hvd: z.boolean().optional(),
    languages: z.array(z.string()).optional(),
    temporal: Period.optional(),
    /** Names are kept as their digests. */
    remoteId: z.number().optional(),
    identifiers: z.array(z.number()).optional(),
    relations: z.array(z.tuple([z.string(), z.number()])).optional(),
  }),
);
export type Facts = z.infer<typeof Facts>;

const TITLE_LENGTH = 100;
const MOST_KEYWORDS = 500;
/** A whole paragraph is no value to choose from a list, and every portal would hold it in memory. */
const LONGEST_LABEL = 300;

const isLabel = (text: string): boolean => text.length <= LONGEST_LABEL;
const asLabel = (text: string | undefined): string | undefined => (text && isLabel(text) ? text : undefined);

const someOf = <Value>(values: Value[]): Value[] | undefined =>
  values.length > 0 ? [...new Set(values)] : undefined;

export function factsOf(document: DatasetDocument, remoteId: string, repositoryId: string): Facts {
  const remoteDigest = digestOf(remoteId, repositoryId);
  const digest = (name: string): number => (name === remoteId ? remoteDigest : digestOf(name, repositoryId));
  return {
    title: document.title.slice(0, TITLE_LENGTH),
    date: document.modified ?? document.issued,
    publisher: asLabel(document.publisher?.name),
    license: asLabel(licenseLabel(document)),
    formats: formatLabels(document),
    keywords: document.keywords.slice(0, MOST_KEYWORDS).filter(isLabel),
    bbox: document.spatial?.bbox,
    identities: copyIdentities(document, remoteId),
    kind: document.kind,
    themes: someOf(themesOf(document)),
    hvd: isHighValue(document) || undefined,
    languages: someOf(document.languages.flatMap((language) => languageValue(language) ?? [])),
    temporal: document.temporal,
    remoteId: remoteDigest,
    identifiers: someOf(document.identifiers.map(digest)),
    relations: document.relations
      ?.filter(({ type }) => isLabel(type))
      .map(({ type, target }) => [relationGroup(type), digest(target)]),
  };
}

/** The EU's themes that a dataset falls under, and each of its own that has a URI. */
function themesOf({ themes, concepts }: DatasetDocument): NonNullable<Facts["themes"]> {
  const own = themes.slice(0, MOST_KEYWORDS).map((label) => ({
    label,
    uri:
      concepts?.find((concept) => concept.label === label)?.uri ?? (/^https?:\/\//.test(label) ? label : ""),
  }));
  const labels = new Map<string, string | undefined>();
  for (const { uri } of euThemesOf(own.flatMap(({ label, uri }) => [label, uri]))) labels.set(uri, undefined);
  for (const { label, uri } of own.filter(({ uri }) => uri && isLabel(uri))) {
    const listed = findTheme(uri) ?? findTopicCategory(uri) ?? findInspireTheme(uri);
    labels.set(listed?.uri ?? uri, listed || label === uri ? undefined : asLabel(label));
  }
  return [...labels].map(([uri, label]) => (label ? [uri, label] : [uri]));
}
