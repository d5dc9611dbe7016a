import fc from "fast-check";
import { expect, test } from "vitest";
import { NameIndex, type NameUse } from "./name-index";

test("after any changes it answers as a plain map would", () => {
  // These share buckets at every size of the table.
  const digests = [0, 1, 2, 2 ** 32, 2 ** 32 + 1, 2 ** 52 - 1];
  const use = fc.tuple(fc.constantFrom(...digests), fc.nat(2));
  const change = fc.tuple(fc.integer({ min: 1, max: 12 }), fc.array(use, { maxLength: 4 }));
  const property = fc.property(fc.array(change, { maxLength: 150, size: "max" }), (changes) => {
    const index = new NameIndex();
    const plain = new Map<number, NameUse[]>(changes);
    for (const [key, uses] of changes) index.set(key, uses);

    for (let key = 1; key <= 12; key++) expect(index.of(key)).toEqual(plain.get(key) ?? []);
    for (const digest of digests) {
      const found: string[] = [];
      index.forEachUser(digest, (key, tag) => found.push(`${key} ${tag}`));
      const expected = [...plain].flatMap(([key, uses]) =>
        uses.flatMap(([name, tag]) => (name === digest ? `${key} ${tag}` : [])),
      );
      expect(found.sort()).toEqual(expected.sort());
    }
  });
  fc.assert(property, { seed: 7 });
});
