import type { DatasetDocument } from "@/lib/model/dataset";
import { normaliseDataset } from "@/lib/model/normalise-dataset";
import type { Overrides } from "@/lib/model/review";

const TRANSLATED = ["title", "description", "keywords"] as const;

/** The document as visitors see it. `stored` is the dataset's overrides column. */
export function applyOverrides(document: DatasetDocument, stored: string | null): DatasetDocument {
  if (!stored) return document;
  const overrides = JSON.parse(stored) as Overrides;

  // The source's translations of an overridden field would show the very text that the curator replaced.
  const hidden = Object.fromEntries(
    TRANSLATED.filter((field) => field in overrides).map((field) => [field, null]),
  );
  const translations = Object.fromEntries(
    Object.entries(document.translations ?? {}).map(([language, texts]) => [
      language,
      { ...texts, ...hidden },
    ]),
  );
  // So would a slug, which spells the title out.
  const slug = "title" in overrides ? undefined : document.slug;
  return normaliseDataset({ ...document, translations, slug, ...(overrides as Partial<DatasetDocument>) });
}
