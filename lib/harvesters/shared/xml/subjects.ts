import type { Citation, DatasetDraft } from "@/lib/model/dataset/dataset";
import { findHvdCategory } from "@/lib/vocabulary/high-value";
import { isUrl } from "./links";

/** A keyword as a record gives it. */
export interface Subject {
  label?: string;
  uri?: string;
  scheme?: Citation;
}

/** Records also use the address that the Publications Office serves the categories at. */
const HVD_CATEGORY =
  /^https?:\/\/(?:data|publications)\.europa\.eu\/(?:resource\/authority\/)?bna\/(c_\w+)\/?$/;
const HVD_SCHEME = /\/bna\/asd487ae75|high.value dataset|\bHVD\b/i;
const EU_LAW = /^https?:\/\/(?:data|eur-lex)\.europa\.eu\/eli\/(\S+?)\/?$/;
const THEME_URI = /inspire\.ec\.europa\.eu\/theme\/.|\/authority\/data-theme\/./;
const THEME_SCHEME = /INSPIRE.{0,3}th[eè]m|th[eè]mes? INSPIRE|^(?:data )?themes?$/i;

/** For an attribute that may hold a vocabulary's name or its address. */
export function schemeNamed(name: string | undefined): Citation | undefined {
  if (!name || /^none\.?$/i.test(name)) return undefined;
  return isUrl(name) ? { url: name } : { title: name };
}

export const isTheme = ({ uri = "", scheme }: Subject): boolean =>
  THEME_URI.test(uri) || THEME_SCHEME.test(scheme?.title ?? "");

/** An address that stands among the keywords only because the format has no other place for it. */
export const isTag = (text: string | undefined = ""): boolean => EU_LAW.test(text) || HVD_CATEGORY.test(text);

/** What keywords say beyond their words. These formats mark a high-value dataset with them. */
export function readSubjects(
  subjects: Subject[],
): Pick<DatasetDraft, "concepts" | "legislation" | "hvdCategories"> {
  const matches = (pattern: RegExp, base: string): string[] =>
    subjects.flatMap(({ label = "", uri = label }) => {
      const path = pattern.exec(uri)?.[1];
      return path ? base + path : [];
    });
  return {
    concepts: subjects.filter(({ uri, scheme }) => uri ?? scheme),
    legislation: matches(EU_LAW, "http://data.europa.eu/eli/"),
    hvdCategories: [
      ...matches(HVD_CATEGORY, "http://data.europa.eu/bna/"),
      ...subjects
        .filter(({ uri, scheme }) => !uri && scheme && HVD_SCHEME.test(`${scheme.url} ${scheme.title}`))
        .map(({ label }) => findHvdCategory(label)?.uri),
    ],
  };
}
