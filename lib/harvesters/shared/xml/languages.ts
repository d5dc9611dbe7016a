import type { Translation } from "@/lib/model/dataset";
import type { XmlElement } from "@/lib/xml/element";

export interface Localised {
  text: string;
  language?: string;
}

export interface Wording extends Translation {
  translations: Record<string, Translation>;
}

const LANGUAGE_CODE = /^[a-z]{2,3}(?:[-_][a-z]{2}(?![a-z]))?(?![a-z])/i;
const tags = new Map<string, string | undefined>();

/** "ger", "de_CH" and "eng; USA" become "de", "de-ch" and "en". A language's name is no code. */
export function languageTag(value: string | undefined): string | undefined {
  const code = value && LANGUAGE_CODE.exec(value)?.[0].replace("_", "-").toLowerCase();
  if (!code) return undefined;
  if (!tags.has(code)) tags.set(code, Intl.getCanonicalLocales(code)[0]?.toLowerCase());
  return tags.get(code);
}

/** The text of each element, with its `xml:lang`. */
export function localised(elements: XmlElement[]): Localised[] {
  return elements.flatMap((element) => {
    const text = element.text();
    return text ? { text, language: languageTag(element.attribute("lang")) } : [];
  });
}

/**
 * Splits a record's texts into the main wording and its translations. The main language is `preferred`
 * where a title has it, else that of the untagged or first title.
 */
export function wording(
  texts: { titles: Localised[]; descriptions: Localised[]; keywords?: Localised[] },
  preferred?: string,
): Wording {
  const { titles, descriptions, keywords = [] } = texts;
  const title =
    titles.find(({ language }) => preferred && language === preferred) ??
    titles.find(({ language }) => !language) ??
    titles[0];
  const inLanguage = (list: Localised[], tag: string | undefined): string[] =>
    list.filter(({ language }) => language === tag).map(({ text }) => text);
  // A field that lacks the title's language still belongs on the dataset.
  const main = (list: Localised[]): string[] => {
    const found = list.filter(({ language }) => !language || language === title?.language);
    return found.length ? found.map(({ text }) => text) : inLanguage(list, list[0]?.language);
  };

  const translations: Record<string, Translation> = {};
  for (const { language } of [...titles, ...descriptions, ...keywords]) {
    if (!language || language === title?.language) continue;
    translations[language] ??= {
      title: inLanguage(titles, language)[0],
      description: paragraphs(inLanguage(descriptions, language)),
      keywords: inLanguage(keywords, language),
    };
  }
  return {
    title: title?.text,
    description: paragraphs(main(descriptions)),
    keywords: main(keywords),
    translations,
  };
}

export function paragraphs(texts: (string | undefined)[]): string {
  return [...new Set(texts.filter(Boolean))].join("\n\n");
}
