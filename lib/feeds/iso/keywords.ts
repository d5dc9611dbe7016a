import { type Citation, type Concept, type DatasetDocument } from "@/lib/model/dataset/dataset";
import { isHvdRegulation } from "@/lib/model/dataset/high-value";
import { findHvdCategory } from "@/lib/vocabulary/high-value";
import { EU_AUTHORITY, fold } from "@/lib/vocabulary/terms";
import { findInspireTheme, findTheme, findTopicCategory } from "@/lib/vocabulary/themes";
import { translationsOf } from "../texts";
import { freeText, type Locales, type Translated } from "./languages";
import { citation, each, object } from "./values";

const THEMES: Citation = { title: "Themes" };
const DATA_THEMES: Citation = { title: "Data themes", url: `${EU_AUTHORITY}/data-theme` };
const INSPIRE_THEMES: Citation = {
  title: "GEMET - INSPIRE themes, version 1.0",
  url: "http://www.eionet.europa.eu/gemet/inspire_themes",
  issued: "2008-06-01",
};
const LEGISLATION: Citation = { title: "Applicable legislation" };
const HVD_CATEGORIES: Citation = {
  title: "High-value dataset categories",
  url: "http://data.europa.eu/bna/asd487ae75",
  issued: "2023-09-27",
};

type Keyword = Partial<Concept> & { translations?: Translated[] };

export function topicCategories({ themes }: DatasetDocument): string {
  const codes = new Set(themes.flatMap((theme) => findTopicCategory(theme)?.code ?? []));
  return each([...codes], (code) => object("gmd:topicCategory", "gmd:MD_TopicCategoryCode", code));
}

/** One block for each thesaurus. Themes, laws and high-value categories have no other place than this. */
export function descriptiveKeywords(document: DatasetDocument, locales: Locales): string {
  const blocks = new Map<string, Keyword[]>();
  for (const keyword of keywordsOf(document)) {
    const thesaurus = keyword.scheme ? citation("gmd:thesaurusName", keyword.scheme) : "";
    const block = blocks.get(thesaurus);
    if (block) block.push(keyword);
    else blocks.set(thesaurus, [keyword]);
  }
  return each([...blocks], ([thesaurus, keywords]) => {
    const written = each(keywords, ({ label, uri, translations = [] }) =>
      freeText("gmd:keyword", { text: label, uri }, translations, locales),
    );
    return object("gmd:descriptiveKeywords", "gmd:MD_Keywords", written && written + thesaurus);
  });
}

function keywordsOf(document: DatasetDocument): Keyword[] {
  const { keywords, concepts = [], legislation = [], hvdCategories = [] } = document;
  const known = new Map<string, Concept[]>();
  for (const concept of concepts) known.set(concept.label, [...(known.get(concept.label) ?? []), concept]);
  const themes = new Set(document.themes.filter((theme) => !isTopicCategory(theme, document)));
  const translated = translationsOf(document, "keywords");

  // ISO translates word by word and a document list by list, so words are matched by their place in the lists.
  const last = Math.max(keywords.length - 1, 0);
  const translationsAt = (index: number): Translated[] =>
    translated.flatMap(([language, list]) =>
      list.slice(index, index === last ? undefined : index + 1).map((word): Translated => [language, word]),
    );

  const listed = [...new Set([...keywords, ...themes])].flatMap((label, index) =>
    (known.get(label) ?? [{ label }]).map((concept, nth): Keyword => ({
      ...(themes.has(label) ? asTheme(concept) : concept),
      translations: nth === 0 && index < keywords.length ? translationsAt(index) : undefined,
    })),
  );
  const anchored = new Set(listed.map(({ uri }) => uri));
  const tags = [
    ...legislation.map((uri) => ({
      label: isHvdRegulation(uri) ? "High-value dataset" : uri,
      uri,
      scheme: LEGISLATION,
    })),
    ...hvdCategories.map((uri) => ({
      label: findHvdCategory(uri)?.label ?? uri,
      uri,
      scheme: HVD_CATEGORIES,
    })),
  ];
  return [
    ...listed,
    ...(keywords.length === 0 ? [{ translations: translationsAt(0) }] : []),
    ...tags.filter(({ uri }) => !anchored.has(uri)),
  ];
}

/** Whether its topic category says all of a theme. A service has none. */
function isTopicCategory(theme: string, { kind, concepts }: DatasetDocument): boolean {
  const code = kind === "service" ? undefined : findTopicCategory(theme)?.code;
  return code !== undefined && fold(code) === fold(theme) && !concepts?.some(({ label }) => label === theme);
}

function asTheme(concept: Concept): Concept {
  if (concept.scheme) return concept;
  const name = concept.uri ?? concept.label;
  const european = findTheme(name);
  if (european) return { ...concept, uri: concept.uri ?? european.uri, scheme: DATA_THEMES };
  // A free theme, such as "Soil", need not be INSPIRE's of that name.
  const inspire = name.includes("://") && findInspireTheme(name);
  return inspire ? { ...concept, uri: name, scheme: INSPIRE_THEMES } : { ...concept, scheme: THEMES };
}
