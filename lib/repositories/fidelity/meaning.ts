import { LRUCache } from "lru-cache";
import { boxOf } from "@/lib/harvesters/shared/geometry";
import { normaliseDate } from "@/lib/model/text/dates";
import { findAccessRights } from "@/lib/vocabulary/access-rights";
import { findChecksumAlgorithm } from "@/lib/vocabulary/checksums";
import { findDistributionStatus } from "@/lib/vocabulary/distribution-statuses";
import { findFileType } from "@/lib/vocabulary/file-types";
import { findFrequency } from "@/lib/vocabulary/frequencies";
import { findLanguage } from "@/lib/vocabulary/languages";
import { findLicense } from "@/lib/vocabulary/licenses";
import { findTheme, findTopicCategory } from "@/lib/vocabulary/themes";

// When a source's value and one that went out are the same value.

const EPSG_CODE = /(?:^|EPSG[:/]+(?:[\d.]+[:/])?)(\d{4,6})$/i;

type FindCode = (text: string) => string | undefined;

/** Each list, after what the properties that take it are called. Under any other name, "en" is no language. */
const CODE_LISTS: [RegExp, FindCode][] = [
  [/status/i, (text) => findDistributionStatus(text)?.uri],
  [/theme|subject/i, (text) => findTheme(text)?.uri],
  [/topic|theme|subject/i, (text) => findTopicCategory(text)?.uri],
  [/rights|access_?level|constraints/i, findAccessRights],
  [/periodicity|frequency/i, (text) => findFrequency(text)?.uri],
  [/format|m(?:ime|edia)_?type/i, (text) => findFileType(text)?.uri],
  [/language/i, (text) => findLanguage(text)?.uri],
  [/checksum|hash/i, (text) => findChecksumAlgorithm(text)?.uri],
  [/licen[cs]e|rights|constraints/i, (text) => findLicense({ url: text, title: text, id: text })?.uri],
  [/[cs]rs$|reference_?system|conformsTo|wkid|epsg/i, (text) => EPSG_CODE.exec(text)?.[1]],
];

const listsOf = new LRUCache<string, FindCode[]>({
  max: 2000,
  memoMethod: (property) => CODE_LISTS.filter(([names]) => names.test(property)).map(([, find]) => find),
});

/** A value's codes, on the lists that its property takes. */
export function codesOf(text: string, property: string): string[] {
  return listsOf.memo(property).flatMap((find) => find(text) ?? []);
}

/** One spelling for each address, number, rectangle and date. */
export function plainForm(written: string): string {
  const text = written
    .replace(/^\s*mailto:|^https?:\/\/www\.iana\.org\/assignments\/media-types\//, "")
    .replace(/(?:\s|%20)+/g, " ")
    .trim();
  const number = /^-?\d+\.\d*$/.test(text) ? String(Number(text)) : undefined;
  const box = /^(?:POLYGON|\{)/.test(text) && text.split(",").length < 16 ? boxOf(text)?.join() : undefined;
  return number ?? box ?? normaliseDate(text) ?? text;
}
