import { expect, test } from "vitest";
import { mergeValues } from "./merge-values";
import { valuesOf } from "./values";

const opened = valuesOf({
  protocol: "ckan",
  options: { query: "water", pageSize: 20 },
  lockedFields: ["title"],
});
const merge = (typed: object, theirs: object) =>
  mergeValues(opened, { ...opened, ...typed }, { ...opened, ...theirs });

test("each option and each lock follows whoever changed it", () => {
  const typed = { options: { pageSize: 20 }, lockedFields: ["title", "keywords"] };
  const theirs = { options: { query: "water", pageSize: 50 }, lockedFields: ["license"] };
  expect(merge(typed, theirs)).toEqual({
    ...opened,
    options: { pageSize: 50 },
    lockedFields: ["license", "keywords"],
  });
});

test("options stay with their protocol", () => {
  const [csw, ckan] = [{ protocol: "csw", options: { filter: "x" } }, { options: { query: "air" } }];
  expect(merge(csw, ckan)).toEqual({ ...opened, ...csw });
  expect(merge(ckan, csw)).toEqual({ ...opened, ...csw });
});
