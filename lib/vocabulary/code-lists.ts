import { findFrequency } from "./frequencies";
import { languageTag } from "./languages";
import { findTheme } from "./themes";

const EU_AUTHORITY = /^https?:\/\/publications\.europa\.eu\/(?:resource|mdr)\/authority\/[\w-]+\/([^/]+)$/;
const LANGUAGE_IRI = /^https?:\/\/(?:id\.loc\.gov\/vocabulary|lexvo\.org\/id)\/iso639-\d\/(\w+)$/;

export const isUrl = (text: string): boolean => /^https?:\/\/\S+$/.test(text);

/** "CSV" for the EU's `…/authority/file-type/CSV`. Any other text is left as it is. */
export function authorityCode(term: string): string {
  return term.startsWith("http") ? (EU_AUTHORITY.exec(term)?.[1] ?? term) : term;
}

/** "de" for the EU's `…/language/DEU` or the Library of Congress's `…/iso639-1/de`. */
export function languageOf(term: string): string {
  if (!term.startsWith("http")) return term;
  const code = LANGUAGE_IRI.exec(term)?.[1] ?? authorityCode(term);
  if (!/^[a-z]{2,3}$/i.test(code)) return term;
  return languageTag(code)?.split("-")[0] ?? code.toLowerCase();
}

export function frequencyOf(term: string | undefined): string | undefined {
  return term && (findFrequency(term)?.label ?? authorityCode(term));
}

/** DCAT-AP feeds name the EU's themes by URI alone. */
export function themeOf(term: string): string {
  return (term.includes("/data-theme/") && findTheme(term)?.label) || term;
}
