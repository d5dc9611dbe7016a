import { stemmer } from "stemmer";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { LIMITS, tooDeep } from "../../query/limits";
import { foundInAny, not, type Condition, type Expression } from "../../query/query";
import type { Selection } from "./parameters";

const STOP_WORDS = new Set(
  "a an and are as at be by for from in is it of on or that the to was with".split(" "),
);

export interface TextSearch {
  condition: Condition;
  /** The share of the searched cells that hold one of the words. */
  rank: Expression;
}

/** PostgreSQL's full-text search as CKAN offers it: whole words, all of them, or with `plain` off a tsquery. */
export function textSearch(
  text: string,
  cells: Expression[],
  { plain = true, language = "english" }: Selection,
): TextSearch {
  const isEnglish = language.toLowerCase() === "english";
  const terms: { spellings: string[]; placement: "word" | "word-start" }[] = [];
  const find = (word: string, isPrefix = false): Condition => {
    const spellings = isEnglish && !isPrefix ? wordForms(word) : [word];
    const placement = isPrefix ? "word-start" : "word";
    terms.push({ spellings, placement });
    return foundInAny(cells, placement, spellings);
  };

  const condition: Condition = plain
    ? { kind: "all", conditions: wordsOf(text, isEnglish).map((word) => find(word)) }
    : parseTsquery(text, find);
  const hits = cells.map((of): Condition => ({
    kind: "any",
    conditions: terms.map((term) => ({ kind: "text", of, ...term })),
  }));
  return { condition, rank: { kind: "share", conditions: hits } };
}

function wordsOf(text: string, isEnglish: boolean): string[] {
  const words = text.match(/[\p{L}\p{N}](?:[^\s,;]*[\p{L}\p{M}\p{N}])?/gu) ?? [text];
  const telling = words.filter((word) => !isEnglish || !STOP_WORDS.has(word.toLowerCase()));
  return telling.length > 0 ? telling : words;
}

/** Reads `cat & (dog | !'guinea pig') & mou:*`. */
function parseTsquery(text: string, find: (word: string, isPrefix: boolean) => Condition): Condition {
  const tokens: string[] = text.match(/[&|!()]|'[^']+'(?::\*)?|[^\s&|!()]+/g) ?? [];
  const refuse = (): never => {
    const [token] = tokens;
    throw new AppError(
      "invalid",
      token ? message("queries.ckan.searchUnreadable", { token }) : message("queries.ckan.searchUnfinished"),
    );
  };
  const skip = (token: string): boolean => tokens[0] === token && Boolean(tokens.shift());

  const series = (kind: "all" | "any", separator: string, item: () => Condition): Condition => {
    const conditions = [item()];
    while (skip(separator)) conditions.push(item());
    return { kind, conditions };
  };
  const choice = (depth: number): Condition =>
    series("any", "|", () => series("all", "&", () => term(depth)));
  const term = (depth: number): Condition => {
    if (depth > LIMITS.nesting) throw tooDeep();
    if (skip("!")) return not(term(depth + 1));
    if (skip("(")) {
      const inner = choice(depth + 1);
      return skip(")") ? inner : refuse();
    }
    const [, , word, star] = /^('?)([^&|)].*?)\1(:\*)?$/s.exec(tokens[0] ?? "") ?? [];
    if (!word) return refuse();
    tokens.shift();
    return find(word, Boolean(star));
  };

  const condition = choice(0);
  return tokens.length === 0 ? condition : refuse();
}

const ENDINGS = (
  "s e es ed ing ings y ies ied er ers ly al ally ion ions ive ives ity ities ment ments ness ful ance ence " +
  "ent ents ant ants ic ical ate ates ated ating ation ations ator ators ize izes ized izing ization ism ous able"
).split(" ");

/**
 * The English words that share a word's stem: "parks", "parked" and "parking" for "park". Spelling them out
 * lets a search stem without an index.
 */
function wordForms(word: string): string[] {
  if (!/^[a-z]{3,}$/i.test(word)) return [word];
  const stem = stemmer(word);
  const roots = [stem, stem.slice(0, -1), stem + stem.slice(-1)];
  const candidates = roots.flatMap((root) => ["", ...ENDINGS].map((ending) => root + ending));
  return [...new Set([word.toLowerCase(), ...candidates.filter((form) => stemmer(form) === stem)])];
}
