import fc from "fast-check";
import { expect, test } from "vitest";
import { DigestCounts } from "./digest-counts";
import { digestOf } from "./seen-records";

const digests = ["", ...Array.from({ length: 3000 }, (_, number) => digestOf(String(number)))];
const raises = fc.array(fc.tuple(fc.constantFrom(...digests), fc.nat(5)), { maxLength: 5000, size: "max" });

test("agrees with a Map, through growth and merging", () => {
  fc.assert(
    fc.property(raises, raises, (some, others) => {
      const model = new Map<string, number>();
      const [counts, merged] = [some, others].map((list) => {
        const table = new DigestCounts();
        for (const [digest, count] of list) {
          table.raise(digest, count);
          if (count > (model.get(digest) ?? 0)) model.set(digest, count);
        }
        return table;
      });
      counts!.raiseAll(merged!);
      expect(counts!.size).toBe(model.size);
      expect(digests.map((digest) => counts!.get(digest))).toEqual(
        digests.map((digest) => model.get(digest) ?? 0),
      );
    }),
    { seed: 1, numRuns: 20 },
  );
});
