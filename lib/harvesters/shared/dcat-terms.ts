import {
  type AccessRights,
  findAccessRights,
  saysOnlyAccess,
  strictest,
} from "../../vocabulary/access-rights";
import type { DatasetDraft, TermsDraft } from "../../model/dataset/dataset";
import { normaliseDate } from "../../model/text/dates";
import { readDate } from "../../model/text/read-date";
import { authorityCode, isUrl } from "../../vocabulary/code-lists";
import { findFileType } from "../../vocabulary/file-types";

const IANA_TYPE = /^https?:\/\/(?:www\.iana\.org\/assignments\/media-types|w3id\.org\/spar\/mediatype)\//;
const MEDIA_TYPE = /^(?:application|audio|font|image|model|multipart|text|video)\/[\w.+-]+(?:\s*;.*)?$/i;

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
  const name = term.startsWith("http") ? authorityCode(term.replace(IANA_TYPE, "")) : term;
  // A list of the source's own, or one whose prefix it forgot to declare, names the format at the address's end.
  if (isUrl(name)) return findFileType(name)?.label ?? findFileType(/[^/#]+$/.exec(name)?.[0])?.label ?? name;
  // Such codes as WMS_SRVC are the EU's own, and no name that people know.
  return (name.includes("_") && findFileType(name)?.label) || name;
}

/** The format that a file's name shows. */
export function formatOfFile(name: string | undefined): string | undefined {
  const extension = /\.([a-z][a-z\d]{0,7}|7z)$/i.exec(name ?? "")?.[1];
  return findFileType(extension)?.label ?? extension?.toUpperCase();
}

const LONGEST_LICENCE_NAME = 150;

/** One field may hold a licence's URL, its name, or whole paragraphs of terms, which are rights. */
export function termsOfUse(text: string | undefined): TermsDraft {
  const terms = text?.trim();
  if (!terms) return {};
  if (isUrl(terms)) return { license: { url: terms } };
  if (terms.length <= LONGEST_LICENCE_NAME && !terms.includes("<")) return { license: { title: terms } };
  const links = terms.match(/https?:\/\/[^\s"'<>)]+/g) ?? [];
  return { rights: terms, license: { url: links.find((url) => /licen[cs]e|creativecommons/i.test(url)) } };
}

/** A field about access may hold a code, a word such as "restricted", or conditions, which are rights. */
export function termsOfAccess(statements: string[]): { accessRights?: AccessRights; conditions: string[] } {
  return {
    accessRights: strictest(statements.map(findAccessRights)),
    conditions: statements.filter((statement) => !saysOnlyAccess(statement)),
  };
}

/** An ISO 8601 interval, either end of which may be open, or two dates with a dash or "to" between them. */
export function periodOf(interval: string | undefined): DatasetDraft["temporal"] {
  const separator = interval?.match(/\s(?:-|–|to)\s|(?<=^\d{4})[-–](?=\d{4}$)/)?.[0] ?? "/";
  const [start, end] = interval?.replace(/^R\d*\//, "").split(separator) ?? [];
  return { start, end: lastDayOf(start, end) ?? end };
}

/** The same from a field of free text, where words such as "school years" are no fault. */
export function datedPeriod(text: string | undefined): DatasetDraft["temporal"] {
  const period = periodOf(text);
  return readDate(period?.start) && (!period?.end || readDate(period.end)) ? period : undefined;
}

/** Where an interval gives its length in place of its end. */
function lastDayOf(start = "", length = ""): string | undefined {
  const parts = /^P(?=\d)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?$/.exec(length);
  if (!parts || !normaliseDate(start)) return undefined;
  const [years = 0, months = 0, days = 0] = parts.slice(1).map((part) => Number(part ?? 0));
  const end = new Date(normaliseDate(start) ?? "");
  end.setUTCFullYear(end.getUTCFullYear() + years, end.getUTCMonth() + months, end.getUTCDate() + days - 1);
  return end.toJSON()?.slice(0, 10);
}

/** The address in a `mailto:` link, without the subject that some add. */
export function mailboxOf(link: string | undefined): string | undefined {
  return link?.replace(/^mailto:|\?.*$/gi, "");
}
