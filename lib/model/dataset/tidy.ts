import { cleanText } from "../text/clean-text";

// Each of these takes what a mapping found, and leaves out blanks and repeats.

export type Maybe<T> = T | null | undefined;

/** Anything that `oneLine` might change. Most values have none of it. */
const UNTIDY = /^ | $| {2}|[^ -~\xa1-\u167f]/;
const LINK = /^(?:https?|s?ftps?|s3|gs):\/\/\S/i;
const URI = /^(?:https?:\/\/|urn:|info:|doi:|tag:)\S+$/i;
const DURATION = /^P(?=.)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=.)(?:\d+H)?(?:\d+M)?(?:\d+(?:\.\d+)?S)?)?$/;

export function oneLine(value: Maybe<string>): string | undefined {
  if (!value) return undefined;
  // No compiler has seen a plug-in that is written in JavaScript.
  if (typeof value !== "string") return oneLine(JSON.stringify(value));
  return UNTIDY.test(value) ? cleanText(value)?.replace(/\s{2,}|[\t\n\r]/g, " ") : value;
}

/** Only schemes that name a location: `javascript:` and `data:` never reach a page. */
export function link(value: Maybe<string>): string | undefined {
  const url = cleanText(value);
  if (url?.startsWith("www.")) return `http://${url}`;
  return url && LINK.test(url) ? url : undefined;
}

export function uri(value: Maybe<string>): string | undefined {
  const name = oneLine(value);
  return name && URI.test(name) ? name : undefined;
}

/** As XML Schema writes one. */
export function duration(value: Maybe<string>): string | undefined {
  const text = oneLine(value);
  return text && DURATION.test(text) ? text : undefined;
}

export const positive = (value: Maybe<number>): number | undefined =>
  value && value > 0 && Number.isFinite(value) ? value : undefined;

/** For a list that most documents lack. */
export const unlessNone = <Item>(items: Item[]): Item[] | undefined => (items.length ? items : undefined);

export function words(values: Maybe<readonly Maybe<string>[]>): string[] {
  const found = new Set<string>();
  for (const value of values ?? []) {
    const word = oneLine(value);
    if (word) found.add(word);
  }
  return [...found];
}

export function distinct<In, Out>(
  values: Maybe<readonly Maybe<In>[]>,
  clean: (value: In) => Out | undefined,
): Out[] {
  const cleaned: Out[] = [];
  for (const value of values ?? []) {
    const item = value == null ? undefined : clean(value);
    if (item) cleaned.push(item);
  }
  // Comparing each with each is far quicker than serialising them, until the list is long.
  if (cleaned.length > 50) return [...new Map(cleaned.map((item) => [JSON.stringify(item), item])).values()];
  return cleaned.filter((item, index) => cleaned.findIndex((other) => alike(item, other)) === index);
}

function alike<T>(one: T, other: T): boolean {
  if (one === other || typeof one !== "object") return one === other;
  for (const key in one) {
    const [a, b] = [one[key], other[key]];
    if (a !== b && (typeof a !== "object" || JSON.stringify(a) !== JSON.stringify(b))) return false;
  }
  return true;
}

export function unlessEmpty<T extends object>(value: T): T | undefined {
  for (const key in value) if (value[key] !== undefined) return value;
  return undefined;
}

export function sortedRecord<In, Out>(
  values: Maybe<Record<string, Maybe<In>>>,
  clean: (value: In) => Out | undefined,
  rename: (key: string) => string,
): Record<string, Out> | undefined {
  const entries: [string, Out][] = [];
  for (const [key, value] of Object.entries(values ?? {})) {
    const name = cleanText(key);
    const cleaned = value == null ? undefined : clean(value);
    if (name && cleaned !== undefined) entries.push([rename(name), cleaned]);
  }
  return entries.length ? Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))) : undefined;
}
