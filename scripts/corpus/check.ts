import type { Item } from "@/lib/harvest/listing/import-entry";

/** One file of a corpus folder. */
export interface CorpusFile<Expected> {
  name: string;
  bytes: Buffer;
  /** The folder, for the companion files that an entry names. */
  directory: string;
  /** The file's whole entry in the folder's expected.json. */
  expected: Expected;
}

export interface CheckResult {
  /** What the harvester made of the file. Its datasets count towards the report of filled fields. */
  items: Item[];
  /** Each way in which the result differs from what was expected. None means that the file matches. */
  problems: string[];
}

/** Each scripts/corpus/<folder>.ts exports one as its default. It is given every file, and a throw fails one. */
export interface CorpusCheck<Expected = never> {
  /** The protocol that the folder is reported under. */
  protocol: string;
  check(file: CorpusFile<Expected>): Promise<CheckResult>;
}

/** Compares `[found, expected]` pairs by name, as JSON. A pair that expects `undefined` is not compared. */
export function differences(pairs: Record<string, [found: unknown, expected: unknown]>): string[] {
  return Object.entries(pairs).flatMap(([name, pair]) => {
    const [found, expected] = pair.map((value) => JSON.stringify(value ?? null));
    return pair[1] === undefined || found === expected ? [] : `${name}: found ${found}, expected ${expected}`;
  });
}
