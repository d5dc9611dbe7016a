import { expect, test } from "vitest";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { replaceFields } from "./replace-fields";

test("a replaced value leaves the extras and the groups that repeat it, and no others", () => {
  const document = normaliseDataset({
    title: "Claims of a named person",
    themes: ["Claims", "Law"],
    groups: [{ title: "Claims" }, { title: "Law" }],
    accessRights: "public",
    extras: { citation: "Claims of a named person, 2020", method: "From public records" },
    distributions: [{ title: "File", extras: { heading: "Claims of a named person" } }],
  });
  const corrections = { title: "Cases", themes: ["Law"], accessRights: "restricted" as const };
  const shown = replaceFields(document, ["title", "themes", "accessRights"], corrections);
  expect(JSON.stringify(shown)).not.toContain("Claims");
  expect(shown).toMatchObject({ groups: [{ title: "Law" }], extras: { method: "From public records" } });
});
