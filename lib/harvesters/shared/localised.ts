import type { DatasetDraft } from "../../model/dataset/dataset";
import { mainLanguage } from "../../vocabulary/languages";

/** Texts by lower-case language tag. The key "" holds those that have no tag. */
export type Localised = Map<string, string[]>;

const LANGUAGE_TAG = /^[a-z]{2,3}(?:[-_][a-z\d]{2,8})*$/i;

export function addText(texts: Localised, language: string, text: string): void {
  if (!text.trim()) return;
  const tag = language.toLowerCase().replace("_", "-");
  const known = texts.get(tag);
  if (known) known.push(text);
  else texts.set(tag, [text]);
}

/** Reads JSON texts: strings, `{de: "…"}` maps, `{"@value", "@language"}` objects, and lists of them. */
export function readLocalised(value: unknown, into: Localised = new Map(), language = ""): Localised {
  if (typeof value === "string" || typeof value === "number") addText(into, language, String(value));
  else if (Array.isArray(value)) for (const item of value) readLocalised(item, into, language);
  else if (value && typeof value === "object") {
    const fields = value as Record<string, unknown>;
    if ("@value" in fields) return readLocalised(fields["@value"], into, String(fields["@language"] ?? ""));
    for (const tag in fields) if (LANGUAGE_TAG.test(tag)) readLocalised(fields[tag], into, tag);
  }
  return into;
}

export function mainText(texts: Localised, wanted?: readonly string[]): string | undefined {
  return texts.get(mainLanguage(texts, wanted))?.[0];
}

export interface DatasetTexts {
  title: Localised;
  description: Localised;
  keywords: Localised;
}

/** A dataset's own texts, in the title's language where they have it, with every tagged one beside them. */
export function describeIn(
  { title, description, keywords }: DatasetTexts,
  languages: readonly string[],
): Pick<DatasetDraft, "title" | "description" | "keywords" | "translations"> {
  const wanted = [mainLanguage(title, languages), ...languages];
  const tags = new Set([...title.keys(), ...description.keys(), ...keywords.keys()]);
  tags.delete("");
  const textsIn = (tag: string) => ({
    title: title.get(tag)?.[0],
    description: description.get(tag)?.join("\n\n"),
    keywords: keywords.get(tag),
  });
  return {
    title: mainText(title, wanted),
    description: description.get(mainLanguage(description, wanted))?.join("\n\n"),
    keywords: keywords.get(mainLanguage(keywords, wanted)),
    translations: tags.size ? Object.fromEntries([...tags].map((tag) => [tag, textsIn(tag)])) : undefined,
  };
}
