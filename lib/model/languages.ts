import type { DatasetDocument } from "./dataset";

/** A dataset's texts in one language. What a translation leaves out stays as in the original. */
export interface Wording {
  /** Undefined for an original whose language the source does not give. */
  language: string | undefined;
  title: string;
  description: string | undefined;
  keywords: string[];
}

const names = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

/** The usual tag for a code such as "ger" or "de_CH", or a vocabulary's URI that ends in one. */
export function languageTag(code: string): string | undefined {
  try {
    const [tag] = Intl.getCanonicalLocales(code.slice(code.lastIndexOf("/") + 1).replace("_", "-"));
    return tag && names.of(tag) ? tag : undefined;
  } catch {
    return undefined;
  }
}

export function languageName(code: string): string {
  const tag = languageTag(code);
  return (tag && names.of(tag)) ?? code;
}

/** The languages of an Accept-Language header, best first. */
export function preferredLanguages(header: string | null | undefined): string[] {
  return (header ?? "")
    .split(",", 20)
    .map((item) => item.split(/;\s*q=/i))
    .map(([code = "", weight = "1"]) => ({ code: code.trim().toLowerCase(), weight: Number(weight) }))
    .filter(({ code, weight }) => code && code !== "*" && weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .map(({ code }) => languageTag(code) ?? code);
}

/** The original first, then each translation that is not the original over again. */
export function wordingsOf(document: DatasetDocument): [Wording, ...Wording[]] {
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

export function chooseWording(wordings: [Wording, ...Wording[]], preferred: readonly string[]): Wording {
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
