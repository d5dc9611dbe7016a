import type { XmlElement } from "@/lib/xml/element";
import { addText, type Localised } from "../shared/localised";
import { languageTag } from "../shared/xml/languages";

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

export const anchorOf = (property: XmlElement): string | undefined =>
  property.one("Anchor")?.attribute("href");

/** The record's own language. ISO 19115-3 keeps it in a locale. */
export function languagesOf(element: XmlElement | undefined): string[] {
  const codes = [...values(element, "language"), ...values(element, "defaultLocale/*/language")];
  return codes.map((code) => languageTag(code) ?? code);
}

/** Returns a reader of a record's free text, in every language that it is given in. */
export function translator(record: XmlElement): (parent: XmlElement, path: string) => Localised {
  const main = languageTag(languagesOf(record)[0]);
  const locales = new Map(
    record
      .all("locale|defaultLocale|otherLocale/PT_Locale")
      .map((locale) => [locale.attribute("id"), value(locale, "languageCode|language")]),
  );

  return (parent, path) => {
    const texts: Localised = new Map();
    for (const property of parent.all(path)) {
      addText(texts, "", valueOf(property) ?? "");
      for (const translation of property.all("PT_FreeText/textGroup/LocalisedCharacterString")) {
        const id = translation.attribute("locale")?.replace(/^#/, "");
        const language = languageTag(locales.get(id) ?? id?.replace(/^locale[-_]/i, ""));
        if (language && language !== main) addText(texts, language, translation.text() ?? "");
      }
    }
    return texts;
  };
}
