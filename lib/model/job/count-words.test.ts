import { expect, test } from "vitest";
import { describeCounts, plural } from "./count-words";

const NONE = { added: 0, updated: 0, unchanged: 0, withdrawn: 0, held: 0, skipped: 0, failed: 0 };

test("a run's counts leave out what did not happen", () => {
  expect(describeCounts({ ...NONE, added: 1200, failed: 2 })).toBe("1,200 added, 2 failed");
  expect(describeCounts(NONE)).toBe("");
});

test("only one of a thing is singular", () => {
  expect([0, 1, 4312].map((count) => plural(count, "row"))).toEqual(["0 rows", "1 row", "4,312 rows"]);
});
