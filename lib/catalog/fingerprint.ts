import { hash } from "node:crypto";
import type { DatasetField } from "@/lib/model/dataset/dataset";

// Inside a JSON string every quote is escaped, so this can match nothing but a real member that holds a date.
const MODIFIED = /,"modified":"\d{4}[\dTZ:.-]*"/g;

export const hashOf = (text: string): string => hash("sha256", text, "base64").slice(0, 22);

/** Of a hand-made document, as JSON, without its modification dates. */
export const contentHashOf = (document: string): string => hashOf(document.replace(MODIFIED, ""));

/** What a lock masked was never reviewed, so the same original without that lock counts as another. */
export const originalHashOf = (original: string, maskedFields: readonly string[]): string =>
  hashOf(original + [...new Set(maskedFields)].sort().join());

const MOST_GUESSES = 5000;

/** Only the original's hash tells which locks masked something. Undefined if no set of the known ones fits it. */
export function maskedFields({
  original,
  originalHash,
  locks,
}: {
  original: string;
  originalHash: string;
  locks: readonly DatasetField[];
}): DatasetField[] | undefined {
  const guesses: DatasetField[][] = [[]];
  // The list grows as it is read, so smaller sets come first.
  for (const guess of guesses) {
    if (originalHashOf(original, guess) === originalHash) return guess;
    const last = guess.at(-1) ?? "";
    if (guesses.length < MOST_GUESSES)
      guesses.push(...locks.filter((lock) => lock > last).map((lock) => [...guess, lock]));
  }
  return undefined;
}
