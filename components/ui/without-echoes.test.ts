import { expect, test } from "vitest";
import { diffDocuments } from "@/lib/model/dataset/diff";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { withoutEchoes } from "./without-echoes";

const titled = (en: string, fr: string) =>
  normaliseDataset({ title: en, translations: { en: { title: en }, fr: { title: fr } } });
const shown = (en: string, fr: string) => withoutEchoes(diffDocuments(titled("Soil", "Sol"), titled(en, fr)));

test("a change to the main text shows once, and one to a translation is never hidden", () => {
  expect(shown("Soils", "Sol")).toEqual([{ field: "title", before: "Soil", after: "Soils" }]);
  expect(shown("Soils", "Sols")[1]).toEqual({
    field: "translations",
    before: { en: {}, fr: { title: "Sol" } },
    after: { en: {}, fr: { title: "Sols" } },
  });
  expect(shown("Soil", "Sols")).toHaveLength(1);
});
