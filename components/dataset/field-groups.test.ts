import { expect, test } from "vitest";
import { DatasetField } from "@/lib/model/dataset/dataset";
import { FIELD_GROUPS } from "./field-groups";

test("every field can be locked, in one place", () => {
  expect(Object.values(FIELD_GROUPS).flat().sort()).toEqual(DatasetField.options.toSorted());
});
