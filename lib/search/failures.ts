import { FILTERS, type Filter } from "@/lib/model/search/facets";
import type { Sieve } from "./filter/evaluate";
import type { CatalogMemory } from "./memory/catalog-memory";

/** By dataset key: one bit for each filter that the dataset fails, so 0 is a match. */
export type Failures = Uint16Array;
const Failures = Uint16Array;

/** Not public, or without the words. No change of filter would show it. */
export const EXCLUDED = 2 ** (8 * Failures.BYTES_PER_ELEMENT) - 1;
if (2 ** FILTERS.length > EXCLUDED) throw new Error("There are more filters than `Failures` has bits for.");

export const bitOf = (filter: Filter): number => 1 << FILTERS.indexOf(filter);

/** A dataset that fails two filters counts for nothing, so it is not put to the rest. */
export function findFailures(
  memory: CatalogMemory,
  sieves: ReadonlyMap<Filter, Sieve>,
  scores?: Float32Array,
): Failures {
  const failures = new Failures(memory.size);
  exclude(failures, memory.live);
  if (scores) exclude(failures, scores);

  const kept = new Uint8Array(sieves.size > 0 ? memory.size : 0).fill(1);
  noteFailures(failures, kept, 0);
  for (const [filter, sieve] of sieves) {
    sieve(kept);
    noteFailures(failures, kept, bitOf(filter));
  }
  return failures;
}

function exclude(failures: Failures, unless: Uint8Array | Float32Array): void {
  failures.fill(EXCLUDED, unless.length);
  const length = Math.min(failures.length, unless.length);
  for (let key = 0; key < length; key++) if (unless[key] === 0) failures[key] = EXCLUDED;
}

/** Sets a filter's bit for those that it did not keep, and marks who is still in question. */
function noteFailures(failures: Failures, kept: Uint8Array, bit: number): void {
  for (let key = 0; key < kept.length; key++) {
    const failed = failures[key]! | (bit & (kept[key]! - 1));
    failures[key] = failed;
    kept[key] = +((failed & (failed - 1)) === 0);
  }
}
