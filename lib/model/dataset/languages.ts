import Negotiator from "negotiator";
import { languageTag } from "../../vocabulary/languages";
import type { DatasetDocument } from "./dataset";

/** A dataset's texts in one language. What a translation leaves out stays as in the original. */
export interface LocalisedTexts {
  /** Undefined for an original whose language the source does not give. */
  language: string | undefined;
  title: string;
  description: string | undefined;
  keywords: string[];
}

/** The languages of an Accept-Language header, best first. */
export function preferredLanguages(header: string | null | undefined): string[] {
  return new Negotiator({ headers: { "accept-language": header ?? "" } })
    .languages()
    .filter((code) => code !== "*")
    .slice(0, 20)
    .map((code) => languageTag(code) ?? code.toLowerCase());
}

/** The original first, then each translation that is not the original over again. */
export function textsByLanguage(document: DatasetDocument): [LocalisedTexts, ...LocalisedTexts[]] {
  const { title, description, keywords } = document;
  const translations = Object.entries(document.translations ?? {}).map(([code, translation]) => ({
    language: languageTag(code) ?? code,
    title: translation.title ?? title,
    description: translation.description ?? description,
    keywords: translation.keywords ?? keywords,
  }));

  const original = translations.find((other) => other.title === title && other.description === description);
  if (original) return [original, ...translations.filter((other) => other !== original)];

  const untranslated = document.languages
    .map(languageTag)
    .filter((tag) => !translations.some(({ language }) => baseOf(language) === baseOf(tag)));
  const language = untranslated.length === 1 ? untranslated[0] : undefined;
  return [{ language, title, description, keywords }, ...translations];
}

export function chooseTexts(
  wordings: [LocalisedTexts, ...LocalisedTexts[]],
  preferred: readonly string[],
): LocalisedTexts {
  const [original] = wordings;
  // An original in an unnamed language may well be in the first choice, so it beats a second choice.
  for (const wanted of original.language ? preferred : preferred.slice(0, 1)) {
    const wording =
      wordings.find(({ language }) => language === wanted) ??
      wordings.find(({ language }) => baseOf(language) === baseOf(wanted));
    if (wording) return wording;
  }
  return original;
}

const baseOf = (tag: string | undefined): string | undefined => tag?.split("-")[0];
