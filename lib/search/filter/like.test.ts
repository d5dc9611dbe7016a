import fc from "fast-check";
import { expect, it } from "vitest";
import { escapeLike, likeTest } from "./like";

const text = (characters: string) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 8 });

it("agrees with a regular expression that may backtrack", () => {
  fc.assert(
    fc.property(text("aB%_🌊"), text("Ab\n🌊"), (pattern, value) => {
      const expression = new RegExp(`^${pattern.replaceAll("%", ".*").replaceAll("_", ".")}$`, "isu");
      expect(likeTest(pattern)(value)).toBe(expression.test(value));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

it("takes an escaped text for itself alone", () => {
  fc.assert(
    fc.property(text("a%_\\.["), text("a%_\\.["), (one, other) => {
      const test = likeTest(escapeLike(one));
      expect([test(one), test(other)]).toEqual([true, one === other]);
    }),
    { seed: 2, numRuns: 500 },
  );
});
