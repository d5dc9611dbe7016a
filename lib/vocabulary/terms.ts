import { LRUCache } from "lru-cache";

/** A value on a code list. */
export interface Term {
  uri: string;
  /** Its name on that list. */
  code: string;
  /** In English. */
  label: string;
}

export type Find<Found> = (text: string | null | undefined) => Found | undefined;

export const EU_AUTHORITY = "http://publications.europa.eu/resource/authority";

const LONGEST_SPELLING = 300;

/** What is left of a spelling without its case, accents, punctuation and URL scheme. */
export function fold(text: string): string {
  return text
    .trim()
    .toLowerCase()
    .replace(/^https?:\/\/(?:www\.)?/, "")
    .replace("/mdr/authority/", "/resource/authority/")
    .normalize("NFKD")
    .replace(/(?<!\d)\.|\.(?!\d)|[^\p{L}\d.]/gu, "");
}

/**
 * Finds a term by its URI, its code, its label or one of its other spellings, whole and never by likeness.
 * Where two share a spelling, the first has it. The list is read on first use, so that commands start quickly.
 */
export function finder<Found extends Term>(
  list: () => [term: Found, ...spellings: string[]][],
  keyOf: (text: string) => string = fold,
): Find<Found> {
  let byKey: Map<string, Found> | undefined;
  const index = (): Map<string, Found> =>
    new Map(
      list()
        .flatMap(([term, ...spellings]) =>
          [term.uri, term.code, term.label, ...spellings].map((text) => [keyOf(text), term] as const),
        )
        .filter(([key]) => key)
        .reverse(),
    );
  const asked = new LRUCache<string, { term?: Found }>({
    max: 2000,
    memoMethod: (text) => ({ term: (byKey ??= index()).get(keyOf(text)) }),
  });
  return (text) => (text && text.length <= LONGEST_SPELLING ? asked.memo(text).term : undefined);
}

/** The cells of a table that has a row on each line, and `|` between cells. */
export function rowsOf(table: string): string[][] {
  return table
    .trim()
    .split("\n")
    .map((line) => line.trim().split("|"));
}
