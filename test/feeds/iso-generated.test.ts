import fc from "fast-check";
import { expect, test } from "vitest";
import { datasetUri } from "@/lib/feeds/identity";
import { type ElementSet, isoRecords } from "@/lib/feeds/iso/records";
import { isoToDataset } from "@/lib/harvesters/iso/iso-to-dataset";
import type { DatasetDocument, DatasetDraft } from "@/lib/model/dataset/dataset";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { parseXml } from "@/lib/xml/parse";
import { RICH_DATASET, RICH_SERVICE } from "../sources/rich-iso";
import { useDatabase } from "../support/database";
import { FULL_DATASET } from "./full-dataset";
import { expressible, madeUp } from "./iso-datasets";

useDatabase();

const OUR_NAMES = ["made-up", datasetUri("made-up")];

const written = async (draft: DatasetDraft, set: ElementSet = "full") =>
  (await isoRecords([madeUp(draft)], set))[0];
const read = (xml: string) => normaliseDataset(isoToDataset(parseXml(xml)));

/** Keywords go out by thesaurus, so their order is not kept. */
function comparable({ keywords, concepts, translations = {}, ...rest }: DatasetDocument) {
  return {
    ...rest,
    keywords: keywords.toSorted(),
    concepts: concepts?.map((concept) => JSON.stringify(concept)).sort(),
    translations: Object.entries(translations).map(([tag, texts]) => [
      tag,
      { ...texts, keywords: texts.keywords?.toSorted() },
    ]),
  };
}

async function expectSameBack(draft: DatasetDraft) {
  const document = normaliseDataset(draft);
  const expected = { ...document, identifiers: [...OUR_NAMES, ...document.identifiers] };
  expect(comparable(read(await written(draft)))).toEqual(comparable(expected));
}

test("our harvester reads a generated record as the dataset that it was made from", async () => {
  await fc.assert(fc.asyncProperty(expressible, expectSameBack), { seed: 2027, numRuns: 300 });
});

test("what was read from a rich record is written again", async () => {
  const dataset = read(RICH_DATASET);
  const back = read(await written(dataset));
  const { identifiers, modified, concepts, keywords, translations, ...same } = dataset;
  expect(back).toMatchObject(JSON.parse(JSON.stringify(same)));
  expect(comparable(back)).toMatchObject({
    keywords: keywords.toSorted(),
    concepts: comparable(dataset).concepts,
  });
  expect(back.hvdCategories).toEqual(["http://data.europa.eu/bna/c_ac64a52d"]);

  const service = read(RICH_SERVICE);
  expect(read(await written(service))).toMatchObject({
    kind: "service",
    service: service.service,
    relations: service.relations,
  });
});

test("every field that ISO has a place for comes back", async () => {
  const { slug, identifiers, distributions, keywords, themes, license, landingPage, ...same } = FULL_DATASET;
  expect(read(await written(FULL_DATASET))).toMatchObject({
    ...same,
    // A theme that is no topic category can only be a keyword too.
    keywords: [...keywords, "Soil science"],
    translations: { de: { title: same.title }, fr: same.translations.fr },
    themes,
    license: { title: license.title, url: license.url },
    identifiers: [...OUR_NAMES, ...identifiers],
    distributions: [
      {
        title: "Samples",
        downloadUrl: distributions[0].downloadUrl,
        format: "JSON",
        mediaType: "application/json",
      },
      distributions[1],
      { accessUrl: landingPage },
    ],
  });
});

test("a high-value dataset names the law and its category in two blocks", async () => {
  const marks = {
    legislation: ["http://data.europa.eu/eli/reg_impl/2023/138/oj"],
    hvdCategories: ["http://data.europa.eu/bna/c_43f88346"],
  };
  const xml = await written({ title: "Rivers", ...marks });
  const blocks = parseXml(xml).descendants("MD_Keywords");
  expect(blocks.map((block) => block.text("keyword/Anchor"))).toEqual(["High-value dataset", "Water"]);
  expect(blocks[1].one("thesaurusName/*/title/Anchor")?.attribute("href")).toBe(
    "http://data.europa.eu/bna/asd487ae75",
  );
  expect(read(xml)).toMatchObject(marks);
});

test("a file's own terms stand with that file, and never become the dataset's", async () => {
  const license = { url: "https://creativecommons.org/licenses/by-nc/4.0/" };
  const [open, closed] = ["https://example.org/a.csv", "https://example.org/b.csv"];
  const xml = await written({
    title: "Wells",
    distributions: [{ downloadUrl: open }, { downloadUrl: closed, license }],
  });
  const [distributor, ...others] = parseXml(xml).descendants("MD_Distributor");
  expect(others).toEqual([]);
  expect(distributor.text("distributionOrderProcess/*/orderingInstructions/*")).toBe(license.url);
  expect(distributor.texts("distributorTransferOptions/*/onLine/*/linkage/URL")).toEqual([closed]);
  expect(read(xml)).toMatchObject({
    license: undefined,
    distributions: [
      { downloadUrl: open, license: undefined },
      { downloadUrl: closed, license },
    ],
  });
});

test.each(["brief", "summary", "full"] as const)("a %s record has our id and our date", async (set) => {
  const xml = await written(FULL_DATASET, set);
  expect(xml).toMatch(/^<gmd:MD_Metadata [^>]+><gmd:fileIdentifier><gco:CharacterString>made-up</);
  expect(parseXml(xml).text("dateStamp/DateTime")).toBe("2026-02-03T04:05:06.789Z");
  expect(read(xml)).toMatchObject({
    title: FULL_DATASET.title,
    spatial: FULL_DATASET.spatial,
    description: set === "brief" ? undefined : FULL_DATASET.description,
  });
});
