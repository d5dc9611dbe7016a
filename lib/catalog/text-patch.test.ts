import fc from "fast-check";
import { expect, test } from "vitest";
import { applyPatch, makePatch } from "./text-patch";

test("a patch gives back any text exactly", () => {
  const text = fc.string({
    unit: fc.constantFrom('"', "<", ">", "a", "1", "\n", "\\", "😀", "😁"),
    maxLength: 80,
  });
  fc.assert(
    fc.property(text, text, (from, to) => applyPatch(from, makePatch(from, to)!) === to),
    { seed: 2027, numRuns: 500 },
  );
});

test("a patch stays small however long the text is, and there is none for texts that share little", () => {
  const record = (date: string, word = "same") =>
    Array.from({ length: 5000 }, (_, n) => `<p>${n % 2500 ? word + n : date}</p>`).join("");
  expect(makePatch(record("2024-01-02"), record("2024-01-01"))?.length).toBeLessThan(100);
  expect(makePatch(record("2024-01-02"), record("2024-01-01", "other"))).toBeUndefined();
});
