import { languageTag } from "@/lib/vocabulary/languages";
import type { XmlElement } from "@/lib/xml/element";
import { addText, describeIn, type Localised } from "../localised";

const LANGUAGE_CODE = /^[a-z]{2,3}(?:[-_][a-z]{2}(?![a-z]))?(?![a-z])/i;

/** "ger", "de_CH" and "eng; USA" become "de", "de-ch" and "en". A language's name is no code. */
export function languageIn(value: string | undefined): string | undefined {
  const code = value && LANGUAGE_CODE.exec(value)?.[0].replace("_", "-").toLowerCase();
  return code ? (languageTag(code)?.toLowerCase() ?? code) : undefined;
}

/** The elements' texts by their `xml:lang`, in document order. */
export function localised(elements: XmlElement[]): Localised {
  const texts: Localised = new Map();
  for (const element of elements)
    addText(texts, languageIn(element.attribute("lang")) ?? "", element.text() ?? "");
  return texts;
}

/** A record's texts and their translations. Its first title sets the main language. */
export function wording(
  titles: XmlElement[],
  descriptions: XmlElement[],
  keywords: XmlElement[],
): ReturnType<typeof describeIn> {
  const title = localised(titles);
  const described = describeIn({ title, description: localised(descriptions), keywords: new Map() }, [
    ...title.keys(),
  ]);
  // Subjects come from vocabularies in many languages, and are seldom translations of each other.
  return {
    title: described.title,
    description: described.description,
    keywords: keywords.map((keyword) => keyword.text()),
    translations: described.translations,
  };
}
