import { findAccessCode, findAccessRights, saysOnlyAccess, strictest } from "@/lib/vocabulary/access-rights";
import type { TermsDraft } from "@/lib/model/dataset/dataset";
import { findLicense } from "@/lib/vocabulary/licenses";

/** Something a record says about its use, perhaps with a link. */
export interface Statement {
  text?: string;
  url?: string;
  id?: string;
}

const LICENCE_URL =
  /https?:\/\/[^\s"'<>]*(?:creativecommons\.org\/\w|opendatacommons|opendefinition|licen[cs]|lizenz|dl-de|publicdomain)[^\s"'<>]*[^\s"'<>.,;)]/i;
const LICENCE_URLS = new RegExp(LICENCE_URL, "gi");
const KNOWN_LICENCE = /\b(?:CC[ -]?(?:BY|0|Zero)|Creative Commons|ODbL|ODC-|PDDL|Public Domain)/i;
/** "Open Government Licence" names one. "See the licence", and ISO's bare code "license", do not. */
const OTHER_LICENCE = /\bLicen(?:[cs]e|[cz]i?a|tie)\b|[Ll]izenz/;
/** Anything longer is a statement of terms, not a licence's name. */
const MAX_NAME_LENGTH = 120;

/**
 * These formats have no field for a licence, so it is picked out from among their statements of rights.
 * `aboutAccess` is what the record says in a field that is about access alone.
 */
export function readTerms(statements: Statement[], aboutAccess: string[] = []): TermsDraft {
  const licences = statements.map(asLicence);
  const links = statements.flatMap(({ text, url }) => `${url} ${text}`.match(LICENCE_URLS) ?? []);
  const known = new Set(links.flatMap((url) => findLicense({ url }) ?? []));
  // Several licences are for different parts, so none is the whole dataset's and all stay as rights.
  const license =
    known.size > 1
      ? undefined
      : (licences.find((each) => each?.url) ??
        licences.find((each) => KNOWN_LICENCE.test(each?.title ?? "")) ??
        licences.find(Boolean));
  const rest = statements
    .filter(({ text = "", url }) => !(findAccessCode(url) && saysOnlyAccess(text)))
    .flatMap(({ text, url }) => (known.size > 1 ? [text, url] : text))
    .filter((text) => text !== license?.title && text !== license?.url);
  return {
    license,
    rights: [...new Set(rest.filter(Boolean))].join("\n\n"),
    accessRights: strictest([
      ...aboutAccess.map(findAccessRights),
      ...statements.map(({ url }) => findAccessCode(url)),
    ]),
  };
}

/** Where a format has no files, terms that hold for one alone are written as "its address: its terms". */
export function sortByFile(
  statements: Statement[],
  addresses: (string | undefined)[],
): { general: Statement[]; byFile: Map<string | undefined, Statement[]> } {
  const files = new Set(addresses);
  const general: Statement[] = [];
  const byFile = new Map<string | undefined, Statement[]>();
  for (const statement of statements) {
    const [, address = "", terms] = /^(.+?): (.+)$/s.exec(statement.text ?? "") ?? [];
    if (files.has(address)) byFile.set(address, [...(byFile.get(address) ?? []), { text: terms }]);
    else general.push(statement);
  }
  return { general, byFile };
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
