import fc from "fast-check";
import { expect, test } from "vitest";
import { Duplicates } from "./duplicates";

const KEYS = [1, 2, 3, 4, 5, 6, 7];
const repositoryOf = (key: number) => `repository ${key % 4}`;

function chains(duplicates: Duplicates) {
  return KEYS.filter((key) => !duplicates.follows[key]).map((leader) => {
    const chain = [];
    for (let key = leader; key; key = duplicates.next[key]!) chain.push(key);
    return chain;
  });
}

test("copies join through any shared name, and part when the link goes", () => {
  const duplicates = new Duplicates();
  duplicates.set(1, "a", ["doi"]);
  duplicates.set(3, "c", ["uri"]);
  duplicates.set(2, "b", ["doi", "uri"]);
  expect(duplicates.groupOf(3)).toEqual([1, 2, 3]);
  duplicates.set(2, "b", []);
  expect([1, 2, 3].map((key) => duplicates.groupOf(key))).toEqual([[1], [2], [3]]);
});

test("the groups depend on the datasets alone, not on the order of their changes", () => {
  const change = fc.tuple(fc.constantFrom(...KEYS), fc.subarray(["a", "b", "c", "d"], { maxLength: 2 }));
  fc.assert(
    fc.property(fc.array(change, { maxLength: 30, size: "max" }), (changes) => {
      const [followed, afresh] = [new Duplicates(), new Duplicates()];
      for (const [key, names] of changes) followed.set(key, repositoryOf(key), names);
      const final = new Map(changes);
      for (const key of KEYS) afresh.set(key, repositoryOf(key), final.get(key) ?? []);

      expect(chains(followed)).toEqual(chains(afresh));
      expect(chains(followed).flat().sort()).toEqual(KEYS);
      for (const chain of chains(followed)) expect(new Set(chain.map(repositoryOf)).size).toBe(chain.length);
    }),
    { seed: 15, numRuns: 500 },
  );
});

test("a name that very many repositories use merges nothing, until few do", () => {
  const duplicates = new Duplicates();
  for (let key = 1; key <= 5000; key++) duplicates.set(key, `repository ${key}`, ["doi:10.0000/placeholder"]);
  expect([duplicates.groupOf(1), duplicates.groupOf(5000)]).toEqual([[1], [5000]]);
  for (let key = 3; key <= 5000; key++) duplicates.set(key, `repository ${key}`, []);
  expect(duplicates.groupOf(1)).toEqual([1, 2]);
});
