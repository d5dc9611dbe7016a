import type { DatasetDraft } from "@/lib/model/dataset";

/** Something a record says about its use, perhaps with a link. */
export interface Statement {
  text?: string;
  url?: string;
  id?: string;
}

const LICENCE_URL =
  /https?:\/\/[^\s"'<>]*(?:creativecommons\.org\/\w|opendatacommons|opendefinition|licen[cs]|lizenz|dl-de|publicdomain)[^\s"'<>]*[^\s"'<>.,;)]/i;
const KNOWN_LICENCE = /\b(?:CC[ -]?(?:BY|0|Zero)|Creative Commons|ODbL|ODC-|PDDL|Public Domain)/i;
/** "Open Government Licence" names one. "See the licence", and ISO's bare code "license", do not. */
const OTHER_LICENCE = /\bLicen(?:[cs]e|[cz]i?a|tie)\b|[Ll]izenz/;
/** Anything longer is a statement of terms, not a licence's name. */
const MAX_NAME_LENGTH = 120;

/** These formats have no field for a licence, so it is picked out from among their statements of rights. */
export function readTerms(statements: Statement[]): Pick<DatasetDraft, "license" | "rights"> {
  const licences = statements.map(asLicence);
  const license =
    licences.find((each) => each?.url) ??
    licences.find((each) => KNOWN_LICENCE.test(each?.title ?? "")) ??
    licences.find(Boolean);
  const rest = statements
    .map(({ text }) => text)
    .filter((text) => text !== license?.title && text !== license?.url);
  return { license, rights: [...new Set(rest.filter(Boolean))].join("\n\n") };
}

function asLicence({
  text = "",
  url,
  id,
}: Statement): { id?: string; title?: string; url?: string } | undefined {
  const title = text.length <= MAX_NAME_LENGTH && !/^(?:https?:|\{)/.test(text) ? text : undefined;
  const link = LICENCE_URL.exec(url ?? "")?.[0] ?? LICENCE_URL.exec(text)?.[0];
  if (link) return { id, title, url: link };
  const isName = title && (KNOWN_LICENCE.test(title) || (OTHER_LICENCE.test(title) && title.includes(" ")));
  return isName ? { id, title, url } : undefined;
}
