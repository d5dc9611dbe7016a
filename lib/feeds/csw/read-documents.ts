import { setImmediate as nextTurn } from "node:timers/promises";
import { keysMentioning, type PublicDataset } from "@/lib/catalog/public-datasets";
import { BATCH_SIZE, chunks } from "@/lib/db/in-batches";
import type { DocumentsRead } from "@/lib/search/filter/evaluate";
import { clueIn, likeTest } from "@/lib/search/filter/like";
import { allOf, type DocumentTest, documentTestsIn, type FilterTree } from "@/lib/search/filter/tree";
import { type Contents, datasetsOf, type Listed, liveEntries } from "../listing";
import { keptKeysPassing } from "./kept-texts";
import { PROPERTIES, type Property, type PropertyName } from "./properties";

const KEYS_AT_ONCE = 5000;

type Test = (dataset: PublicDataset) => boolean;

/** Reads each document once, for all of a filter's tests, and only those that the rest of it leaves in question. */
export async function readDocumentsFor(filter: FilterTree, contents: Contents): Promise<DocumentsRead> {
  const passing = new Map<DocumentTest, number[]>();
  const tests: { test: DocumentTest; passes: Test }[] = [];
  for (const test of documentTestsIn(filter)) {
    const keys = await keptKeysPassing(test);
    passing.set(test, keys ?? []);
    if (!keys) tests.push({ test, passes: testOf(test) });
  }
  if (tests.length === 0) return passing;

  const others = filter.op === "and" ? filter.of.filter((part) => documentTestsIn(part).length === 0) : [];
  const clues = tests.map(({ test }) => clueOf(test));
  for (const entries of chunks(await withClues(await liveEntries(contents, allOf(others)), clues))) {
    for (const dataset of await datasetsOf(entries))
      for (const { test, passes } of tests) if (passes(dataset)) passing.get(test)?.push(dataset.key);
    await nextTurn();
  }
  return passing;
}

/** The database looks through documents many times faster than they can be read, so it goes first. */
async function withClues(
  entries: readonly Listed[],
  clues: (string | undefined)[],
): Promise<readonly Listed[]> {
  if (entries.length <= BATCH_SIZE || !clues.every((clue) => clue !== undefined)) return entries;
  const found = new Set<number>();
  const last = entries.reduce((highest, { key }) => Math.max(highest, key), 0);
  for (let first = 0; first <= last; first += KEYS_AT_ONCE) {
    for (const key of await keysMentioning(clues, { first, last: first + KEYS_AT_ONCE - 1 })) found.add(key);
    await nextTurn();
  }
  return entries.filter(({ key }) => found.has(key));
}

/** A word that every document which passes must hold. Only ASCII is stored and folded alike in both databases. */
function clueOf({ property, like }: DocumentTest): string | undefined {
  const { isVerbatim }: Property = PROPERTIES[property as PropertyName];
  return isVerbatim && like ? clueIn(like) : undefined;
}

function testOf({ property, like, from = -Infinity, until = Infinity }: DocumentTest): Test {
  const { type, valuesOf }: Property = PROPERTIES[property as PropertyName];
  const isLike = like === undefined ? undefined : likeTest(like);
  const fits = (value: string | number): boolean => {
    if (isLike || type === "text") return isLike?.(String(value)) ?? true;
    const amount = type === "date" ? Date.parse(String(value)) : Number(value);
    return amount >= from && amount < until;
  };
  return (dataset: PublicDataset): boolean =>
    valuesOf(dataset.document, dataset).some((value) => value !== undefined && fits(value));
}
