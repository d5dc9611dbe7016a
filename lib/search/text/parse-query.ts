import { termOf, termsOf, splitWords, UNSPACED_RUN } from "./words";

/** Terms that must follow one another. A lone word is a phrase of one. */
export type Phrase = readonly string[];

export interface ParsedQuery {
  /** A dataset matches when it holds every one of them. */
  phrases: Phrase[];
  /** All the terms as typed. A title that holds them in this order ranks first. */
  whole: Phrase;
}

const QUOTED = /["“”„«»「」]([^"“”„«»「」]*)["“”„«»「」]/;
/** "s" is what a possessive leaves behind. */
const FILLER_WORDS = new Set("a an and at by for from in of on or s the to with".split(" "));
const MOST_PHRASES = 32;

const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/** A pair of double quotes makes a phrase. No other character is syntax, so nothing typed is an error. */
export function parseQuery(text: string): ParsedQuery {
  const phrases: Phrase[] = [];
  const fillers: Phrase[] = [];
  text.split(QUOTED).forEach((part, index) => {
    if (index % 2 === 1) return phrases.push(termsOf(part));
    for (const word of splitWords(part.replace(UNSPACED_RUN, " "))) {
      (FILLER_WORDS.has(word.toLowerCase()) ? fillers : phrases).push([termOf(word)]);
    }
    for (const run of part.match(UNSPACED_RUN) ?? []) {
      phrases.push(...wordsOfRun(run).map(termsOf));
    }
  });

  const telling = phrases.filter((phrase) => phrase.length > 0);
  const distinct = new Map((telling.length > 0 ? telling : fillers).map((phrase) => [phrase.join(), phrase]));
  return { phrases: [...distinct.values()].slice(0, MOST_PHRASES), whole: termsOf(text) };
}

/** A query that finds this text as one phrase, whatever quotes it holds. */
export const asPhrase = (text: string): string => `"${text.replace(/["“”„«»「」]/g, " ")}"`;

/** The dictionary breaks a name that it does not know into single characters, which belong together. */
function wordsOfRun(run: string): string[] {
  const words: string[] = [];
  let wasLone = false;
  for (const { segment } of segmenter.segment(run)) {
    const isLone = /^\P{sc=Hiragana}$/u.test(segment);
    words.push(isLone && wasLone ? words.pop() + segment : segment);
    wasLone = isLone;
  }
  return words;
}
