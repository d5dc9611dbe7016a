import { kindOf } from "@/lib/model/dataset/dataset";
import { formatLabels, licenseLabel } from "@/lib/model/dataset/labels";
import { chooseTexts, textsByLanguage, type LocalisedTexts } from "@/lib/model/dataset/languages";
import type { Origin, SearchHit } from "@/lib/model/search/search";
import { excerpt, highlight } from "@/lib/search/text/highlight";
import type { Phrase } from "@/lib/search/text/parse-query";
import { plainText } from "@/lib/search/text/plain-text";
import type { PublicDataset } from "../public-datasets";

type Texts = Pick<SearchHit, "title" | "language" | "highlightedTitle" | "excerpt">;

/** A match further into a description than this is found, but not shown. */
const EXCERPT_REACH = 10_000;

export function originOf({ id, repositoryId, repositoryName }: PublicDataset): Origin {
  return { datasetId: id, repositoryId, repositoryName };
}

export function describeHit(
  { id, document }: PublicDataset,
  phrases: readonly Phrase[],
  languages: readonly string[],
): Omit<SearchHit, "origins" | "hasTable"> {
  return {
    id,
    kind: kindOf(document),
    ...bestTexts(textsByLanguage(document), phrases, languages),
    publisher: document.publisher?.name,
    modified: document.modified ?? document.issued,
    license: licenseLabel(document),
    formats: formatLabels(document),
  };
}

/** In the visitor's language, unless only another one shows why the dataset was found. */
function bestTexts(
  wordings: [LocalisedTexts, ...LocalisedTexts[]],
  phrases: readonly Phrase[],
  languages: readonly string[],
): Texts {
  const chosen = chooseTexts(wordings, languages);
  const texts = textsOf(chosen, phrases);
  if (phrases.length === 0 || showsMatch(texts)) return texts;
  const others = wordings.filter((wording) => wording !== chosen).map((wording) => textsOf(wording, phrases));
  return others.find(showsMatch) ?? texts;
}

function textsOf({ title, description = "", language }: LocalisedTexts, phrases: readonly Phrase[]): Texts {
  return {
    title,
    language,
    highlightedTitle: highlight(title, phrases),
    excerpt: excerpt(plainText(description.slice(0, EXCERPT_REACH)), phrases),
  };
}

function showsMatch(texts: Texts): boolean {
  return [...texts.highlightedTitle, ...texts.excerpt].some(({ match }) => match);
}
