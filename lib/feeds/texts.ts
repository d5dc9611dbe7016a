import type { DatasetDocument, Translation } from "@/lib/model/dataset/dataset";
import { mainLanguage } from "@/lib/vocabulary/languages";

export interface Tagged {
  text: string;
  language?: string;
}

const LANGUAGE_TAG = /^[a-z]{2,8}(?:-[a-z\d]{1,8})*$/;

/** One field in each language that has it. */
export function translationsOf<Field extends keyof Translation>(
  { translations = {} }: DatasetDocument,
  field: Field,
): [language: string, value: NonNullable<Translation[Field]>][] {
  return Object.entries(translations).flatMap(([language, translation]) => {
    const value = translation[field];
    return value && LANGUAGE_TAG.test(language) ? [[language, value]] : [];
  });
}

/** A field with its language tags. The main text comes untagged too, unless a reader would pick it anyway. */
export function taggedTexts(document: DatasetDocument, field: keyof Translation): Tagged[] {
  const value = document[field] ?? [];
  const main = typeof value === "string" ? [value] : value;
  if (!document.translations) return main.map((text) => ({ text }));
  const byLanguage = new Map(
    translationsOf(document, field).map(([language, value]) => [language, [value].flat()]),
  );
  const picked = byLanguage.get(mainLanguage(byLanguage, document.languages.toSorted()));
  const isTagged = picked?.join("\n") === main.join("\n");

  const tagged = [...byLanguage].flatMap(([language, texts]) => texts.map((text) => ({ text, language })));
  return [...(isTagged ? [] : main.map((text) => ({ text }))), ...tagged];
}
