import { LRUCache } from "lru-cache";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { withoutMarkup } from "./plain-text";
import { splitWords, termOf } from "./words";

/** A term carries the mark of the field that it stands in, which is all that ranking needs to know. */
export const FIELD_MARKS = { title: "^", keywords: "#", body: "" } as const;
export type Field = keyof typeof FIELD_MARKS;

/** Ends each value, so that no phrase runs from one keyword into the next. */
const BREAK = "|";
/** PostgreSQL numbers no more positions than 16,383. */
const MOST_TERMS = 16_000;

const SHORT_TEXT = 40;
const CACHED_TEXTS = 20_000;

const analyse = (mark: string, text: string): string[] => splitWords(text).map((word) => mark + termOf(word));

/** Keywords, formats and publishers repeat from one dataset to the next, so short texts are analysed once. */
const CACHES = new Map<string, LRUCache<string, string[]>>(
  [FIELD_MARKS.keywords, FIELD_MARKS.body].map((mark) => [
    mark,
    new LRUCache({ max: CACHED_TEXTS, memoMethod: (text) => analyse(mark, text) }),
  ]),
);

function markedTerms(mark: string, text: string): string[] {
  return (text.length <= SHORT_TEXT && CACHES.get(mark)?.memo(text)) || analyse(mark, text);
}

/** Everything that a dataset can be found by, most telling first. */
export function documentTerms(document: DatasetDocument): string[] {
  const terms: string[] = [];
  const add = (mark: string, texts: Iterable<string | undefined>): void => {
    for (const text of texts) {
      if (!text || terms.length >= MOST_TERMS) continue;
      for (const term of markedTerms(mark, text)) terms.push(term);
      terms.push(BREAK);
    }
  };

  const versions = [document, ...Object.values(document.translations ?? {})];
  add(FIELD_MARKS.title, new Set(versions.map(({ title }) => title)));
  add(FIELD_MARKS.keywords, new Set(versions.flatMap(({ keywords = [] }) => keywords)));
  add(FIELD_MARKS.keywords, document.themes);

  const body = new Set([document.publisher?.name, document.spatial?.place, ...document.identifiers]);
  for (const { name } of document.creators) body.add(name);
  for (const description of new Set(versions.map((version) => version.description)))
    body.add(description && withoutMarkup(description));
  for (const { title, format, description } of document.distributions) {
    body
      .add(title)
      .add(format)
      .add(description && withoutMarkup(description));
  }
  add(FIELD_MARKS.body, body);

  return terms.length > MOST_TERMS ? terms.slice(0, MOST_TERMS) : terms;
}
