import type { Citation } from "@/lib/model/dataset/dataset";
import { readDate } from "@/lib/model/text/read-date";
import { languageTag } from "@/lib/vocabulary/languages";
import type { XmlElement } from "@/lib/xml/element";
import { addText, type Localised } from "../shared/localised";
import { languageIn } from "../shared/xml/languages";
import { isUrl } from "../shared/xml/links";

/** An ISO property wraps its value in an element of its type; translations stand beside that one. */
export function valueOf(property: XmlElement | undefined): string | undefined {
  const value = property?.one("*");
  if (!value) return property?.text();
  if (value.name === "PT_FreeText") return value.text("textGroup/LocalisedCharacterString");
  // The text of a code may be empty or translated.
  return value.attribute("codeListValue") ?? value.text() ?? property?.text("PT_FreeText/textGroup/*");
}

export function values(parent: XmlElement | undefined, path: string): string[] {
  return parent?.all(path).flatMap((property) => valueOf(property) ?? []) ?? [];
}

export const value = (parent: XmlElement | undefined, path: string): string | undefined =>
  values(parent, path)[0];

export const anchorOf = (property: XmlElement | undefined): string | undefined =>
  property?.one("Anchor")?.attribute("href");

/** The record's own language. ISO 19115-3 keeps it in a locale. */
export function languagesOf(element: XmlElement | undefined): string[] {
  const codes = [...values(element, "language"), ...values(element, "defaultLocale/*/language")];
  return codes.map((code) => languageIn(code) ?? code);
}

/** The tag of the language that the record is written in. Empty where it names none, or several as one. */
export function mainLanguageOf(record: XmlElement): string {
  const code = languageIn(languagesOf(record)[0]) ?? "";
  return languageTag(code) && !/^(?:und|mul|mis|zxx)$/.test(code) ? code : "";
}

/** Oldest first. */
export function datesOf(parent: XmlElement | undefined, property: string, ...types: string[]): string[] {
  return writtenDates(parent, property, ...types)
    .flatMap((date) => readDate(date) ?? [])
    .sort();
}

/** A date with no type has the type "". */
export function writtenDates(parent: XmlElement | undefined, property: string, ...types: string[]): string[] {
  return (parent?.all(`${property}/*`) ?? [])
    .filter((date) => types.includes(value(date, "dateType")?.toLowerCase() ?? ""))
    .flatMap((date) => value(date, "date") ?? []);
}

/** Some catalogs keep whole documents in an identifier's code. */
const MAX_IDENTIFIER_LENGTH = 300;

/** A bare code, such as "1", names a dataset only within its code space. */
export function identifierOf(identifier: XmlElement | undefined): string | undefined {
  const code = identifier?.one("code");
  const text = valueOf(code);
  const space = value(identifier, "codeSpace");
  const anchor = anchorOf(code);
  if (text && text.length > MAX_IDENTIFIER_LENGTH) return anchor;
  if (!text) return anchor;
  if (isUrl(text)) return text;
  if (anchor?.includes(text.replace(/^doi:/i, ""))) return anchor;
  return isUrl(space) ? `${space}${/[/#=]$/.test(space) ? "" : "/"}${text}` : text;
}

/** A thesaurus or a specification, which a property either describes or links to. */
export function citationIn(property: XmlElement | undefined): Citation | undefined {
  if (!property) return undefined;
  const citation = property.one("*");
  const title = value(citation, "title") ?? property.attribute("title");
  const url = anchorOf(citation?.one("title")) ?? property.attribute("href");
  if (!title && !url) return undefined;
  return { title, url, issued: datesOf(citation, "date", "publication")[0] };
}

/** Returns a reader of a record's free text, in every language that it is given in. */
export function translator(record: XmlElement): (parent: XmlElement, path: string) => Localised {
  const main = mainLanguageOf(record);
  const locales = new Map(
    record
      .all("locale|defaultLocale|otherLocale/PT_Locale")
      .map((locale) => [locale.attribute("id"), value(locale, "languageCode|language")]),
  );

  return (parent, path) => {
    const texts: Localised = new Map();
    for (const property of parent.all(path)) {
      addText(texts, main, valueOf(property) ?? "");
      for (const translation of property.all("PT_FreeText/textGroup/LocalisedCharacterString")) {
        const id = translation.attribute("locale")?.replace(/^#/, "");
        const language = languageIn(locales.get(id) ?? id?.replace(/^locale[-_]/i, ""));
        if (language && language !== main) addText(texts, language, translation.text() ?? "");
      }
    }
    return texts;
  };
}
