import { describe, expect, test } from "vitest";
import { findDistributionStatus } from "./distribution-statuses";
import { findFileType } from "./file-types";
import { findFrequency } from "./frequencies";
import { findHvdCategory } from "./high-value";
import { findLanguage } from "./languages";
import { findLicense } from "./licenses";
import { euThemesOf, findInspireTheme, findTheme, findTopicCategory } from "./themes";

const EU = "http://publications.europa.eu/resource/authority";

test.each([
  [findTheme, `${EU}/data-theme/ENVI`, ["envi", "Umwelt", " ENVIRONNEMENT ", "Środowisko"]],
  [findTheme, `${EU}/data-theme/ECON`, ["https://publications.europa.eu/mdr/authority/data-theme/ECON"]],
  [
    findTopicCategory,
    "http://inspire.ec.europa.eu/metadata-codelist/TopicCategory/inlandWaters",
    ["inlandWaters", "inland waters", "Eaux interieures"],
  ],
  [
    findInspireTheme,
    "http://inspire.ec.europa.eu/theme/hy",
    ["hy", "Gewässernetz", "https://inspire.ec.europa.eu/theme/hy/"],
  ],
  [findHvdCategory, "http://data.europa.eu/bna/c_ac64a52d", ["c_ac64a52d", "Georaum", "Géospatiales"]],
  [findFileType, `${EU}/file-type/CSV`, [".csv", "text/csv; charset=utf-8"]],
  [
    findFileType,
    `${EU}/file-type/XML`,
    ["text/xml", "https://www.iana.org/assignments/media-types/text/xml"],
  ],
  [findFileType, `${EU}/file-type/RDF_TURTLE`, ["ttl", "Turtle", "text/turtle"]],
  [findFileType, `${EU}/file-type/RDF_XML`, ["application/rdf+xml"]],
  [findFileType, `${EU}/file-type/WMS_SRVC`, ["wms", "OGC:WMS"]],
  [findLanguage, `${EU}/language/DEU`, ["de", "de_CH", "ger", "Deutsch", "http://lexvo.org/id/iso639-3/deu"]],
  [
    findFrequency,
    `${EU}/frequency/ANNUAL`,
    ["R/P1Y", "annually", "jährlich", "http://purl.org/cld/freq/annual"],
  ],
  [findFrequency, `${EU}/frequency/CONT`, ["R/PT1S", "continual"]],
  [findFrequency, `${EU}/frequency/QUARTERLY`, ["http://purl.org/linked-data/sdmx/2009/code#freq-Q"]],
  [
    findDistributionStatus,
    `${EU}/distribution-status/DEVELOP`,
    ["http://purl.org/adms/status/UnderDevelopment"],
  ],
])("list %# finds one term by each of its spellings", (find, uri, spellings) => {
  const term = find(uri);
  expect(term?.uri).toBe(uri);
  for (const spelling of [term?.code, term?.label, ...spellings]) expect(find(spelling), spelling).toBe(term);
});

test("what is on no list, or only looks like a term, is not found", () => {
  expect(["", "—", "Environmental", undefined].map(findTheme).filter(Boolean)).toEqual([]);
  expect(["", "zip/shp", "ISO", ".tab"].map(findFileType).filter(Boolean)).toEqual([]);
  expect(["", "R/P35D", "sometimes"].map(findFrequency).filter(Boolean)).toEqual([]);
  expect(["", "Klingonese"].map(findLanguage).filter(Boolean)).toEqual([]);
  expect(findFileType(`${EU}/file-type/TAB`)?.code).toBe("TAB");
});

test("ISO categories and INSPIRE themes give EU themes, each once", () => {
  const codes = (themes: string[]) => euThemesOf(themes).map(({ code }) => code);
  expect(codes(["farming", "Hydrographie", "biota", "Energy", "Parking"])).toEqual([
    "AGRI",
    "ENVI",
    "TECH",
    "ENER",
  ]);
  expect(codes(["US"])).toEqual([]);
});

test("a high-value category knows which of the six it lies under, however deep", () => {
  expect(findHvdCategory("http://data.europa.eu/bna/c_bc8941d9")).toMatchObject({
    label: "Shoreline construction",
    top: { uri: "http://data.europa.eu/bna/c_b79e35eb", label: "Mobility" },
  });
  expect(findHvdCategory("Statistics")?.top.code).toBe("c_e1da4e07");
});

test("a language has its tag and INSPIRE's code", () => {
  expect(findLanguage("French")).toMatchObject({ code: "FRA", tag: "fr", bibliographic: "fre" });
  expect(findLanguage("sv")).toMatchObject({ label: "Swedish", bibliographic: "swe" });
});

describe("licences", () => {
  const ETALAB = "https://www.etalab.gouv.fr/licence-ouverte-open-licence/";

  test.each([
    [
      "CC BY 4.0",
      "CC-BY-4.0",
      "cc-by-4",
      "Creative Commons Attribution 4.0 International",
      "Creative Commons Attribution (CC-BY 4.0)",
      "Creative Commons Namensnennung – 4.0 International (CC BY 4.0)",
      "http://creativecommons.org/licenses/by/4.0/legalcode.de",
      "http://dcat-ap.de/def/licenses/cc-by/4.0",
      "https://spdx.org/licenses/CC-BY-4.0.html",
      `${EU}/licence/CC_BY_4_0`,
    ],
    ["CC BY-SA 4.0", "Creative Commons Attribution | Share Alike 4.0 International"],
    ["CC BY 2.5", "cc-by-2.5", `${EU}/licence/CC_BY_2_5`],
    ["CC BY 3.0 Australia", "Creative Commons Attribution 3.0 Australia", "CC-BY-3.0-AU"],
    ["CC0 1.0", "CC0-1.0", "cc0", "http://www.opendefinition.org/licenses/cc-zero"],
    ["ODbL 1.0", "odc-odbl", "Open Data Commons Open Database License (ODbL)"],
    ["ODC-By 1.0", "http://opendatacommons.org/licenses/by/1.0/"],
    ["DL-DE BY 2.0", "dl-de-by-2.0", "Datenlizenz Deutschland – Namensnennung – Version 2.0"],
    [
      "Licence Ouverte 2.0",
      "etalab-2.0",
      "Licence Ouverte / Open Licence version 2.0",
      "License Ouverte v2",
      "Licence Ouverte (Etalab)",
      ETALAB,
    ],
    ["Licence Ouverte 1.0", "fr-lo", "Licence Ouverte / Open Licence"],
    ["Creative Commons Attribution", "cc-by", "http://opendefinition.org/licenses/cc-by/"],
  ])("%s is one value", (label, ...spellings) => {
    const license = findLicense({ title: label });
    expect(license?.label).toBe(label);
    for (const text of [license?.uri, license?.url, ...spellings])
      for (const field of text?.startsWith("http") ? ["url", "title", "id"] : ["title"])
        expect(findLicense({ [field]: text }), text).toBe(license);
  });

  test.each([
    [{ id: "cc-by", url: "https://creativecommons.org/licenses/by/3.0/" }, "CC BY 3.0"],
    [{ title: "CC BY 4.0", url: "http://www.opendefinition.org/licenses/cc-by" }, "CC BY 4.0"],
    [{ title: "Licence Ouverte 1.0", url: ETALAB }, "Licence Ouverte 1.0"],
    [
      { title: "Licence Ouverte 1.0 http://www.data.gouv.fr/Licence-Ouverte-Open-Licence." },
      "Licence Ouverte 1.0",
    ],
  ])("a stated version wins in %j", (license, label) => {
    expect(findLicense(license)?.label).toBe(label);
  });

  test.each([
    { title: "CC BY 5.0" },
    { title: "CC BY 4.0 with exceptions" },
    { title: "Not CC BY 4.0" },
    { title: "Our own terms (CC BY 4.0)" },
    { title: "CC BY 3.0 (CC BY 4.0)" },
    { title: "Open Government Licence - Canada" },
    { title: "Licence" },
    { id: "cc-by", title: "Creative Commons Attribution 3.0 Chile" },
    { id: "cc-by-3.0", url: "https://creativecommons.org/licenses/by/3.0/cl/" },
    {},
  ])("%j is not guessed", (license) => {
    expect(findLicense(license)).toBeUndefined();
  });

  test("only a licence that is on the EU's list has a URI there", () => {
    expect(findLicense({ id: "lov2" })?.uri).toBe(`${EU}/licence/ETALAB_2_0`);
    expect(findLicense({ id: "CC-BY-NC-SA-4.0" })?.uri).toBe(`${EU}/licence/CC_BYNCSA_4_0`);
    expect(findLicense({ id: "CC-BY-3.0-AU" })?.uri).toBe("https://creativecommons.org/licenses/by/3.0/au/");
  });
});
