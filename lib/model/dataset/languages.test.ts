import { expect, test } from "vitest";
import { languageName } from "../../vocabulary/languages";
import { chooseTexts, preferredLanguages, textsByLanguage } from "./languages";
import { normaliseDataset } from "./normalise";

const translations = { fr: { title: "Lacs" }, "pt-br": { title: "Lagos" } };
const titleFor = (header: string, languages: string[]) =>
  chooseTexts(
    textsByLanguage(normaliseDataset({ title: "Lakes", translations, languages })),
    preferredLanguages(header),
  ).title;

test.each([
  ["fr-CA,en;q=0.8", ["eng"], "Lacs"],
  ["fr;q=0.5,en", ["eng"], "Lakes"],
  ["de,fr;q=0.5", ["eng"], "Lacs"],
  ["de,fr;q=0.5", [], "Lakes"],
  ["pt", [], "Lagos"],
  ["fr;q=0", [], "Lakes"],
  [";;q=,*,<b>", [], "Lakes"],
])("Accept-Language %s, with an original in %j, gives %s", (header, languages, title) => {
  expect(titleFor(header, languages)).toBe(title);
});

test("a translation that repeats the original names its language", () => {
  const document = normaliseDataset({
    title: "Seen",
    translations: { de: { title: "Seen" }, ...translations },
  });
  expect(textsByLanguage(document).map(({ language }) => language)).toEqual(["de", "fr", "pt-BR"]);
});

test("languages are named from any common code, and anything else is left as written", () => {
  const codes = [
    "ger",
    "http://publications.europa.eu/resource/authority/language/FRA",
    "en_US",
    "Plattdüütsch",
  ];
  expect(codes.map((code) => languageName(code, "en-GB"))).toEqual([
    "German",
    "French",
    "American English",
    "Plattdüütsch",
  ]);
});
