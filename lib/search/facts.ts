import type { BoundingBox, DatasetDocument } from "@/lib/model/dataset";
import { formatLabels, licenseLabel } from "@/lib/model/dataset-labels";
import { globalIdentities } from "@/lib/model/identities";

/** What search filters, sorts, counts and merges by. Stored as CatalogEntry.facts. */
export interface Facts {
  /** The start of the title, which is enough to sort by. */
  title: string;
  /** When the publisher last changed it, or else first issued it. */
  date?: string;
  publisher?: string;
  license?: string;
  formats: string[];
  keywords: string[];
  bbox?: BoundingBox;
  identities: string[];
}

const TITLE_LENGTH = 100;
const MOST_KEYWORDS = 500;
/** A whole paragraph is no value to choose from a list, and every portal would hold it in memory. */
const LONGEST_LABEL = 300;

const isLabel = (text: string): boolean => text.length <= LONGEST_LABEL;
const asLabel = (text: string | undefined): string | undefined => (text && isLabel(text) ? text : undefined);

export function factsOf(document: DatasetDocument, remoteId: string): Facts {
  return {
    title: document.title.slice(0, TITLE_LENGTH),
    date: document.modified ?? document.issued,
    publisher: asLabel(document.publisher?.name),
    license: asLabel(licenseLabel(document)),
    formats: formatLabels(document),
    keywords: document.keywords.slice(0, MOST_KEYWORDS).filter(isLabel),
    bbox: document.spatial?.bbox,
    identities: globalIdentities([...document.identifiers, remoteId]),
  };
}
