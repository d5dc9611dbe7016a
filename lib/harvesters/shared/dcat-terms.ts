import type { DatasetDraft } from "../../model/dataset";
import { findFrequency } from "./frequencies";

const EU_AUTHORITY = /^https?:\/\/publications\.europa\.eu\/(?:resource|mdr)\/authority\/[\w-]+\/([^/]+)$/;
const IANA_TYPE = /^https?:\/\/(?:www\.iana\.org\/assignments\/media-types|w3id\.org\/spar\/mediatype)\//;
const MEDIA_TYPE = /^(?:application|audio|font|image|model|multipart|text|video)\/[\w.+-]+(?:\s*;.*)?$/i;
const LANGUAGE_IRI = /^https?:\/\/(?:id\.loc\.gov\/vocabulary|lexvo\.org\/id)\/iso639-\d\/(\w+)$/;
const FREQUENCY_IRI = /^https?:\/\/purl\.org\/(?:cld\/freq\/|linked-data\/sdmx\/2009\/code#freq-)(\w+)$/;

export const isUrl = (text: string): boolean => /^https?:\/\/\S+$/.test(text);

/** "CSV" for the EU's `…/authority/file-type/CSV`. Any other text is left as it is. */
export function authorityCode(term: string): string {
  return term.startsWith("http") ? (EU_AUTHORITY.exec(term)?.[1] ?? term) : term;
}

/** "de" for the EU's `…/language/DEU` or the Library of Congress's `…/iso639-1/de`. */
export function languageOf(term: string): string {
  if (!term.startsWith("http")) return term;
  const code = LANGUAGE_IRI.exec(term)?.[1] ?? authorityCode(term);
  return /^[a-z]{2,3}$/i.test(code) ? new Intl.Locale(code).language : term;
}

export function frequencyOf(term: string | undefined): string | undefined {
  return (
    term && (findFrequency(FREQUENCY_IRI.exec(term)?.[1] ?? authorityCode(term))?.name ?? authorityCode(term))
  );
}

/** Sources put names, media types and the IRIs of either in both fields, so each is told by its shape. */
export function fileTypeOf(
  format: string | undefined,
  mediaType: string | undefined,
): { format: string | undefined; mediaType: string | undefined } {
  const name = format && plainType(format);
  const type = mediaType && plainType(mediaType);
  const nameIsType = !!name && name.includes("/") && MEDIA_TYPE.test(name);
  const typeIsType = !!type && MEDIA_TYPE.test(type);
  return {
    format: (nameIsType ? undefined : name) || (typeIsType ? undefined : type),
    mediaType: typeIsType ? type : nameIsType ? name : undefined,
  };
}

function plainType(term: string): string {
  return term.startsWith("http") ? authorityCode(term.replace(IANA_TYPE, "")) : term;
}

const LONGEST_LICENCE_NAME = 150;

/** One field may hold a licence's URL, its name, or whole paragraphs of terms, which are rights. */
export function termsOfUse(text: string | undefined): Pick<DatasetDraft, "license" | "rights"> {
  const terms = text?.trim();
  if (!terms) return {};
  if (isUrl(terms)) return { license: { url: terms } };
  if (terms.length <= LONGEST_LICENCE_NAME && !terms.includes("<")) return { license: { title: terms } };
  const links = terms.match(/https?:\/\/[^\s"'<>)]+/g) ?? [];
  return { rights: terms, license: { url: links.find((url) => /licen[cs]e|creativecommons/i.test(url)) } };
}

/** An ISO 8601 interval, either end of which may be open. */
export function periodOf(interval: string | undefined): DatasetDraft["temporal"] {
  const [start, end] = interval?.replace(/^R\d*\//, "").split("/") ?? [];
  return { start, end };
}

/** The address in a `mailto:` link, without the subject that some add. */
export function mailboxOf(link: string | undefined): string | undefined {
  return link?.replace(/^mailto:|\?.*$/gi, "");
}

/** The EU's data themes, which DCAT-AP feeds name by IRI alone. */
export const DATA_THEMES = new Map([
  ["AGRI", "Agriculture, fisheries, forestry and food"],
  ["ECON", "Economy and finance"],
  ["EDUC", "Education, culture and sport"],
  ["ENER", "Energy"],
  ["ENVI", "Environment"],
  ["GOVE", "Government and public sector"],
  ["HEAL", "Health"],
  ["INTR", "International issues"],
  ["JUST", "Justice, legal system and public safety"],
  ["REGI", "Regions and cities"],
  ["SOCI", "Population and society"],
  ["TECH", "Science and technology"],
  ["TRAN", "Transport"],
]);

export function themeOf(term: string): string {
  return (term.includes("/data-theme/") && DATA_THEMES.get(authorityCode(term))) || term;
}
