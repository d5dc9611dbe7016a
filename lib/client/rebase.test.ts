import { expect, it } from "vitest";
import { rebase } from "./rebase";

it("keeps both people's changes to different fields, and mine to the same one", () => {
  expect(
    rebase(
      { name: "Old", title: "Old", days: { revisions: 1, records: 1 }, email: "a" as string | null },
      { name: "Mine", title: "Old", days: { revisions: 2, records: 1 }, email: null },
      { name: "Theirs", title: "Theirs", days: { revisions: 1, records: 3 }, email: "a" },
    ),
  ).toEqual({ name: "Mine", title: "Theirs", days: { revisions: 2, records: 3 }, email: null });
});

it("gives a list every addition and removal of either side, for all lists of three items", () => {
  const items = [{ label: "a" }, { label: "b" }, { label: "c" }];
  const subset = (bits: number) => structuredClone(items.filter((_, place) => bits & (1 << place)));
  for (let all = 0; all < 512; all++) {
    const [base, mine, theirs] = [all & 7, (all >> 3) & 7, all >> 6];
    const merged = rebase(subset(base), subset(mine), subset(theirs));
    expect(merged.toSorted((a, b) => a.label.localeCompare(b.label))).toEqual(
      subset(base ^ ((base ^ mine) | (base ^ theirs))),
    );
  }
});
