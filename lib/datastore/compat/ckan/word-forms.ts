import { stemmer } from "stemmer";

const ENDINGS = (
  "s e es ed ing ings y ies ied er ers ly al ally ion ions ive ives ity ities ment ments ness ful ance ence " +
  "ent ents ant ants ic ical ate ates ated ating ation ations ator ators ize izes ized izing ization ism ous able"
).split(" ");

/**
 * The English words that share a word's stem: "parks", "parked" and "parking" for "park". Spelling them out
 * lets a search stem without an index.
 */
export function wordForms(word: string): string[] {
  if (!/^[a-z]{3,}$/i.test(word)) return [word];
  const stem = stemmer(word);
  const roots = [stem, stem.slice(0, -1), stem + stem.slice(-1)];
  const candidates = roots.flatMap((root) => ["", ...ENDINGS].map((ending) => root + ending));
  return [...new Set([word.toLowerCase(), ...candidates.filter((form) => stemmer(form) === stem)])];
}
