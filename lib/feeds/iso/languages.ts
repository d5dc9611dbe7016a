import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { findLanguage, languageTag } from "@/lib/vocabulary/languages";
import { translationsOf } from "../texts";
import { element, xmlText } from "../xml";
import { code, each, nil, text, words } from "./values";

export type Translated = [language: string, text: string];

/** The languages of one record's texts. */
export interface Locales {
  /** Absent where the source did not say which language it wrote in. */
  main?: string;
  others: string[];
  /** Ids must differ throughout a page of records. */
  idOf(language: string): string;
}

export function localesOf({ document, key }: PublicDataset): Locales {
  const titles = translationsOf(document, "title");
  const candidates = titles.filter(([, title]) => title === document.title).map(([language]) => language);
  // A title may be the same in several languages, and then the other texts tell.
  const main =
    candidates.find((language) => document.translations?.[language]?.description === document.description) ??
    candidates[0] ??
    // A curator's title has no language of its own.
    translationsOf(document, "description").find(([, text]) => text === document.description)?.[0];
  const all = [
    ...titles,
    ...translationsOf(document, "description"),
    ...translationsOf(document, "keywords"),
  ];
  return {
    main,
    others: [...new Set(all.map(([language]) => language))].filter((language) => language !== main),
    idOf: (language) => `locale-${language}-${key}`,
  };
}

/** A text with its translations beside it. */
export function freeText(
  name: string,
  { text: value, uri }: { text?: string; uri?: string },
  translations: readonly Translated[],
  locales: Locales,
): string {
  const groups = each(translations, ([language, translation]) =>
    language === locales.main
      ? ""
      : `<gmd:textGroup><gmd:LocalisedCharacterString locale="#${locales.idOf(language)}">${xmlText(translation)}</gmd:LocalisedCharacterString></gmd:textGroup>`,
  );
  if (!groups) return text(name, value, uri);
  return `<${name} xsi:type="gmd:PT_FreeText_PropertyType">${words(value, uri)}<gmd:PT_FreeText>${groups}</gmd:PT_FreeText></${name}>`;
}

export const UTF_8 = (name: string): string => code(name, "gmd:MD_CharacterSetCode", "utf8");

export function locale(language: string, locales: Locales): string {
  const content = languageCode("gmd:languageCode", bibliographic(language) ?? language);
  return element(
    "gmd:locale",
    element("gmd:PT_Locale", content + UTF_8("gmd:characterEncoding"), { id: locales.idOf(language) }),
  );
}

export function language(written: string | undefined): string {
  if (!written) return nil("gmd:language");
  const known = bibliographic(written);
  return known ? languageCode("gmd:language", known) : text("gmd:language", languageTag(written) ?? written);
}

/** INSPIRE's three letters. They cannot hold a region, so a tag that has one stays as it is. */
const bibliographic = (written: string): string | undefined =>
  languageTag(written)?.includes("-") ? undefined : findLanguage(written)?.bibliographic;

const languageCode = (name: string, value: string): string =>
  `<${name}><gmd:LanguageCode codeList="http://www.loc.gov/standards/iso639-2/" codeListValue="${value}">${value}</gmd:LanguageCode></${name}>`;
