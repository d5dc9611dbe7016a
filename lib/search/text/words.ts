import { LRUCache } from "lru-cache";
import { stemmer } from "stemmer";

/** Scripts that put no space between a word and the next, or its particles. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ーｰ`;

/** Each character of an unspaced script counts as a word, so that any run of them is found as a phrase. */
export const WORD = new RegExp(
  String.raw`[[\p{L}\p{N}]--[${UNSPACED}]][[\p{L}\p{N}\p{M}]--[${UNSPACED}]]*|[[${UNSPACED}]&&[\p{L}\p{N}]][\p{M}ﾞﾟ]*`,
  "gv",
);
export const UNSPACED_RUN = new RegExp(String.raw`(?:[${UNSPACED}][\p{M}ﾞﾟ]*)+`, "gu");

/** Latin, Greek and Cyrillic accents, and the optional vowel signs of Hebrew and Arabic. */
// eslint-disable-next-line no-misleading-character-class
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670]/g;
/** Letters that Unicode does not take apart. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ħ: "h",
  ı: "i",
  ς: "σ",
};
const SPECIAL_LETTERS = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

/** More than the text index takes of one dataset. Patterns run out of stack on megabytes. */
export const LONGEST_TEXT = 200_000;
const LONGEST_WORD = 40;
const CACHED_WORDS = 100_000;

/** Text without its case, accents or width. */
export function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(SPECIAL_LETTERS, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC");
}

export function splitWords(text: string): string[] {
  return text.slice(0, LONGEST_TEXT).match(WORD) ?? [];
}

const terms = new LRUCache<string, string>({ max: CACHED_WORDS });

/** The form in which a word is indexed and looked up. */
export function termOf(word: string): string {
  if (word.length > LONGEST_WORD) return termOf(word.slice(0, LONGEST_WORD));
  let term = terms.get(word);
  if (term === undefined) {
    term = analyse(word);
    // A long word is a view of the text it was cut from, and would keep all of that in memory.
    terms.set(word.length < 13 ? word : structuredClone(word), term);
  }
  return term;
}

function analyse(word: string): string {
  const folded = fold(word);
  if (/^[a-z]+$/.test(folded)) return structuredClone(stemmer(folded));
  // Folding can bring punctuation in, as when ½ becomes 1⁄2.
  return folded.replace(/[^\p{L}\p{N}\p{M}]/gu, "") || "0";
}

export function termsOf(text: string): string[] {
  return splitWords(text).map(termOf);
}
