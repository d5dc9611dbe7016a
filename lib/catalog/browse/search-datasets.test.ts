import fc from "fast-check";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { announceTables } from "@/lib/datastore/announce-tables";
import { db, sql, transaction } from "@/lib/db";
import { COMMAND_LINE, VISITOR } from "@/lib/model/account/actor";
import { SearchQuery } from "@/lib/model/search/search";
import { takeDown } from "@/lib/review/take-down";
import { indexText } from "@/lib/search/write-entries";
import { api } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { readPublicDatasets } from "../public-datasets";
import { searchDatasets } from "./search-datasets";

useDatabase();

type Drafts = Parameters<typeof seedDatasets>[1];

const search = (query: object) => searchDatasets(VISITOR, SearchQuery.parse(query));
const titles = async (query: object) => (await search(query)).items.map(({ title }) => title);
const counts = (values: { label: string; count: number }[]) =>
  Object.fromEntries(values.map(({ label, count }) => [label, count]));

/** A repository of its own, and searches that look only there. */
async function catalogOf(drafts: Drafts, fields = {}) {
  const repository = await createRepository(fields);
  const datasets = await seedDatasets(repository, drafts);
  const only = { repository: repository.id };
  return {
    repository,
    datasets,
    search: (query: object = {}) => search({ ...only, ...query }),
    titles: (query: object = {}) => titles({ ...only, ...query }),
  };
}

test("an empty catalog has no results", async () => {
  expect(await search({ q: "water" })).toMatchObject({ items: [], total: 0, facets: { format: [] } });
});

describe("words", () => {
  let catalog: Awaited<ReturnType<typeof catalogOf>>;
  beforeAll(async () => {
    catalog = await catalogOf([
      { title: "Station readings", description: "<p>Hourly <b>air</b> quality in Zürich.</p>" },
      { title: "Emissions", keywords: ["air", "quality"] },
      { title: "Quality of the air in schools" },
      { title: "Air quality and traffic counts by district" },
      { title: "Air quality" },
      {
        title: "Lakes",
        languages: ["en"],
        translations: { fr: { title: "Lacs", description: "Profondeur des lacs" } },
      },
      { title: "東京都の人口統計", description: "北京市空气质量" },
      { title: "C++ 100% O'Brien AND NOT near", identifiers: ["https://doi.org/10.5555/Abc-1"] },
    ]);
  });

  test("titles outrank keywords, which outrank descriptions; word order and brevity break ties", async () => {
    expect(await catalog.titles({ q: "air quality" })).toEqual([
      "Air quality",
      "Air quality and traffic counts by district",
      "Quality of the air in schools",
      "Emissions",
      "Station readings",
    ]);
  });

  test.each([
    ['"air quality" hourly', ["Station readings"]],
    ['"quality of the air"', ["Quality of the air in schools"]],
    ['"air quality" emissions', []],
    ["ZURICH reading", ["Station readings"]],
    ["the school", ["Quality of the air in schools"]],
    ["profondeur", ["Lacs"]],
    ["人口", ["東京都の人口統計"]],
    ["京", ["東京都の人口統計"]],
    ["北京空气", ["東京都の人口統計"]],
    ["京東", []],
    ["10.5555/abc-1", ["C++ 100% O'Brien AND NOT near"]],
    ["c++ 100% o'brien NOT NEAR(", ["C++ 100% O'Brien AND NOT near"]],
    ["b", []],
    ["* % ^ # |", []],
  ])("%s", async (q, expected) => {
    expect(await catalog.titles({ q })).toEqual(expected);
  });

  test("whatever a title holds, typing it finds the dataset", async () => {
    const text = fc.oneof(fc.string({ unit: "grapheme" }), fc.string(), fc.string({ unit: "binary" }));
    const typed = fc.sample(text, { seed: 6, numRuns: 150 }).map((part, index) => `x${index} ${part}`);
    const odd = await catalogOf(typed.map((title, index) => ({ title, remoteId: String(index) })));
    for (const [index, q] of typed.entries()) {
      expect(
        (await odd.search({ q })).items.map(({ id }) => id),
        q,
      ).toEqual([odd.datasets[index]!.id]);
    }
  });

  test("a record of any size is stored and found", async () => {
    const words = Array.from({ length: 30_000 }, (_, index) => `語${index}`).join(" ");
    const huge = await catalogOf([
      { title: "Wordy", description: words },
      { title: "Unbroken", description: `[link](${"é".repeat(2_000_000)}`, keywords: ["k".repeat(5000)] },
    ]);
    expect(await huge.titles({ q: "7000" })).toEqual(["Wordy"]);
    expect(await huge.titles({ q: "k".repeat(60) })).toEqual(["Unbroken"]);
  });

  test("the API answers in the visitor's language, with excerpts as text", async () => {
    const { body } = await api(null, "GET /datasets?q=lakes+profondeur", undefined, {
      "accept-language": "fr-CH",
    });
    expect(body.items).toMatchObject([
      {
        title: "Lacs",
        language: "fr",
        excerpt: [
          { text: "Profondeur", match: true },
          { text: " des lacs", match: false },
        ],
      },
    ]);
  });

  test("the text index can be rebuilt from the documents alone", async () => {
    const keys = (await db.dataset.findMany()).map(({ key }) => key);
    const datasets = await readPublicDatasets({ keys });
    await sql.all(`DELETE FROM "TextIndex"`);
    expect(await catalog.titles({ q: "traffic" })).toEqual([]);
    await transaction((tx) =>
      indexText(
        tx,
        datasets.map(({ key, document }) => ({ datasetKey: key, document })),
      ),
    );
    expect(await catalog.titles({ q: "district" })).toHaveLength(1);
  });
});

describe("filters", () => {
  let catalog: Awaited<ReturnType<typeof catalogOf>>;
  const files = (...formats: string[]) => formats.map((format) => ({ format }));
  const at = (...bbox: number[]) => ({ bbox });
  beforeAll(async () => {
    catalog = await catalogOf([
      {
        title: "Bern",
        modified: "2020-12-31T23:59:59Z",
        keywords: ["Roads", "maps"],
        distributions: files("csv", "text/csv", "PDF"),
        spatial: at(7, 46, 8, 47),
        publisher: { name: "City" },
      },
      {
        title: "Éfaté",
        modified: "2021",
        keywords: ["roads"],
        distributions: files(".CSV"),
        spatial: at(168, -18, 169, -17),
        license: { id: "CC0" },
      },
      {
        title: "fiji",
        issued: "2022-03-01",
        keywords: ["maps"],
        distributions: files("application/geo+json"),
        spatial: at(177, -21, -178, -12),
      },
      { title: "Samoa", modified: "2019-05", spatial: at(-173, -14, -171, -13) },
      { title: "World", modified: "2023", spatial: at(-180, -90, 180, 90) },
      { title: "Anywhere" },
    ]);
  });

  test("values that differ only in spelling count as one", async () => {
    const { facets } = await catalog.search();
    expect(counts(facets.format)).toEqual({ CSV: 2, GeoJSON: 1, PDF: 1 });
    expect(counts(facets.keyword)).toEqual({ Roads: 2, maps: 2 });
    expect([counts(facets.publisher), counts(facets.license)]).toEqual([{ City: 1 }, { "CC0 1.0": 1 }]);
  });

  test("a chosen format still shows what another would add, while keywords narrow", async () => {
    const { facets, total } = await catalog.search({ format: "csv", keyword: "maps" });
    expect(total).toBe(1);
    expect(counts(facets.format)).toEqual({ CSV: 1, GeoJSON: 1, PDF: 1 });
    expect(counts(facets.keyword)).toEqual({ Roads: 1, maps: 1 });
  });

  test.each([
    [{ format: ["PDF", "GeoJSON"] }, ["fiji", "Bern"]],
    [{ keyword: ["roads", "maps"] }, ["Bern"]],
    [{ keyword: ["roads", "unheard of"] }, []],
    [{ from: "2020", to: "2020" }, ["Bern"]],
    [{ to: "2020-12-31" }, ["Bern", "Samoa"]],
    [{ from: "2021-01", to: "2022-03" }, ["fiji", "Éfaté"]],
    [{ bbox: "8,47,9,48" }, ["Bern", "World"]],
    [{ bbox: "-179,-20,-178.5,-15" }, ["fiji", "World"]],
    [{ bbox: "170,-30,-170,0" }, ["fiji", "World", "Samoa"]],
    [{ bbox: "-170,-30,170,0", sort: "title" }, ["Éfaté", "World"]],
    [{ sort: "title" }, ["Anywhere", "Bern", "Éfaté", "fiji", "Samoa", "World"]],
    [{ sort: "title-desc", limit: 2, offset: 1 }, ["Samoa", "fiji"]],
    [{ sort: "oldest" }, ["Samoa", "Bern", "Éfaté", "fiji", "World", "Anywhere"]],
    [{}, ["World", "fiji", "Éfaté", "Bern", "Samoa", "Anywhere"]],
    [{ offset: 6 }, []],
  ])("%j", async (query, expected) => {
    expect(await catalog.titles(query)).toEqual(expected);
  });

  test("with no results, it says what dropping each filter would give", async () => {
    const { total, totalWithout } = await catalog.search({ format: "CSV", from: "2023" });
    expect({ total, totalWithout }).toEqual({
      total: 0,
      totalWithout: { format: 1, dates: 2, repository: 0 },
    });
  });

  test.each([
    ["bbox=1,2,3", "west,south,east,north"],
    ["bbox=0,50,10,40", "south below north"],
    ["from=01/02/2024", "Write a date as"],
  ])("%s is refused with its remedy", async (parameter, remedy) => {
    const { status, text } = await api(null, `GET /datasets?${parameter}`);
    expect([status, text]).toEqual([400, expect.stringContaining(remedy)]);
  });

  test("a dataset has a table from the moment that one is served", async () => {
    const { key } = catalog.datasets[0]!;
    await db.dataTable.create({
      data: { datasetKey: key, title: "Roads", url: "https://example.org/roads.csv" },
    });
    expect(await catalog.titles({ hasTable: true })).toEqual([]);
    await transaction(async (tx) => {
      await tx.dataTable.updateMany({ where: { datasetKey: key }, data: { current: "{}" } });
      await announceTables(tx, key);
    });
    expect((await catalog.search({ hasTable: true })).items).toMatchObject([
      { title: "Bern", hasTable: true },
    ]);
  });

  test("a repository's new name and protocol reach the facets", async () => {
    const { id } = catalog.repository;
    await db.repository.update({ where: { id }, data: { name: "Renamed", protocol: "retired-plug-in" } });
    await vi.waitFor(async () => {
      const { facets } = await catalog.search();
      expect(counts(facets.protocol)).toEqual({ "retired-plug-in": 6 });
      expect(counts(facets.repository)).toMatchObject({ Renamed: 6 });
    }, 3000);
  });
});

describe("themes, languages, kinds and high value", () => {
  const EU = "http://publications.europa.eu/resource/authority/data-theme";
  const OWN = "https://themes.example.org/7";
  const own = (label: string) => ({ themes: [label], concepts: [{ label, uri: OWN }] });
  let catalog: Awaited<ReturnType<typeof catalogOf>>;
  beforeAll(async () => {
    catalog = await catalogOf([
      {
        title: "A",
        ...own("Secret"),
        languages: ["ger", "de-CH"],
        hvdCategories: ["http://data.europa.eu/bna/c_b79e35eb"],
      },
      {
        title: "B",
        themes: ["inlandWaters", "Umwelt", "Free words"],
        languages: ["German", "fr"],
        kind: "series",
      },
      {
        title: "C",
        themes: ["https://inspire.ec.europa.eu/theme/tn"],
        legislation: ["https://data.europa.eu/eli/reg_impl/2023/138/oj"],
        kind: "service",
      },
      { title: "D", ...own("Wells"), legislation: ["https://example.org/law"] },
    ]);
  });

  test.each([
    [{ theme: `${EU}/ENVI` }, "B"],
    [{ theme: [`${EU}/TRAN`, OWN] }, "ACD"],
    [{ theme: "http://inspire.ec.europa.eu/theme/tn" }, "C"],
    [{ language: "deu" }, "AB"],
    [{ kind: ["series", "service"] }, "BC"],
    [{ kind: "dataset", hvd: "true" }, "A"],
    [{ hvd: "false" }, "BD"],
  ])("%j", async (query, expected) => {
    expect((await catalog.titles({ ...query, sort: "title" })).join("")).toBe(expected);
  });

  test("each value has a label, and a source's label goes when its dataset does", async () => {
    await takeDown(COMMAND_LINE, { id: catalog.datasets[0].id, reason: "Test", erase: false, copies: [] });
    const { facets } = await catalog.search();
    expect([facets.theme, facets.language, facets.kind, facets.hvd].map(counts)).toEqual([
      { Environment: 1, Transport: 1, "Transport networks (INSPIRE)": 1, Wells: 1 },
      { German: 1, French: 1 },
      { Dataset: 1, Series: 1, Service: 1 },
      { "High-value dataset": 1, "Not a high-value dataset": 2 },
    ]);
  });

  test("an entry of format 1 is a dataset with none of them, until it is rebuilt", async () => {
    const { search, datasets } = await catalogOf([{ title: "Old", kind: "series", languages: ["de"] }]);
    const facts = JSON.stringify({ title: "Old", formats: [], keywords: [], identities: [] });
    await db.catalogEntry.update({ where: { datasetKey: datasets[0].key }, data: { facts } });
    expect(await search({ kind: "dataset", hvd: false })).toMatchObject({
      total: 1,
      facets: { language: [] },
    });
  });
});

describe("the same dataset in several repositories", () => {
  let pairs = 0;
  async function pair(one: Partial<Drafts[number]>[], other: Partial<Drafts[number]>) {
    const title = `pair${++pairs}`;
    const old = await catalogOf(
      one.map((draft, place) => ({ title, remoteId: `id-${place}`, ...draft })),
      { name: "Old feed" },
    );
    const current = await catalogOf([{ title, remoteId: "id-0", ...other }], { name: "New feed" });
    return { old, current, q: title };
  }

  test.each([
    ["doi:10.1000/ABC", "https://doi.org/10.1000/abc"],
    ["10.1000/def", "http://dx.doi.org/10.1000%2Fdef"],
    ["http://data.example.org/id/7/", "https://DATA.example.org/id/7"],
    ["urn:uuid:0F8FAD5B-D9CB-469F-A165-70867728950E", "urn:uuid:0f8fad5b-d9cb-469f-a165-70867728950e"],
  ])("%s and %s are one result that names both", async (one, other) => {
    const { q } = await pair([{ identifiers: [one], keywords: ["both"] }], {
      identifiers: [other],
      keywords: ["both"],
    });
    const { items, total, facets } = await search({ q });
    expect(total).toBe(1);
    expect(items[0]!.origins.map(({ repositoryName }) => repositoryName)).toEqual(["Old feed", "New feed"]);
    expect([counts(facets.keyword), counts(facets.repository)]).toEqual([
      { both: 1 },
      { "Old feed": 1, "New feed": 1 },
    ]);
  });

  test.each([
    ["title and local id", {}],
    ["local identifier", { identifiers: ["dataset:12", "12"] }],
    ["landing page", { landingPage: "https://agency.example.org/open-data" }],
    ["home page", { identifiers: ["https://agency.example.org/"] }],
    ["address on localhost", { identifiers: ["http://localhost:8080/dataset/1"] }],
  ])("a shared %s merges nothing", async (_, shared) => {
    expect((await search({ q: (await pair([shared], shared)).q })).total).toBe(2);
  });

  test("a name that one repository gives to several datasets merges nothing", async () => {
    const series = { identifiers: ["doi:10.1000/series"] };
    expect((await search({ q: (await pair([series, series], series)).q })).total).toBe(3);
  });

  test("either copy's words find it, and a takedown of one alone leaves the other", async () => {
    const remoteId = "https://example.org/id/shared";
    const { old, current, q } = await pair([{ remoteId }], { remoteId, description: "Otters" });
    const { id } = current.datasets[0]!;
    expect((await search({ q: "otters" })).items).toMatchObject([{ id, origins: { length: 2 } }]);
    await takeDown(COMMAND_LINE, { id, reason: "Test", erase: false, copies: [] });
    expect((await search({ q })).items).toMatchObject([{ id: old.datasets[0]!.id, origins: { length: 1 } }]);
  });
});

test("remembered words follow every change, in whichever part of the catalog", async () => {
  const names = ["a", "b", "c", "d", "e", "f"];
  const catalog = await catalogOf([]);
  const holding = new Map<string, string>();
  const change = fc.tuple(fc.constantFrom(...names), fc.constantFrom("heron", "stork"));
  for (const changes of fc.sample(fc.uniqueArray(change, { selector: ([name]) => name, maxLength: 3 }), {
    seed: 6,
    numRuns: 25,
  })) {
    await seedDatasets(
      catalog.repository,
      changes.map(([title, description]) => ({ title, description })),
    );
    for (const [title, description] of changes) holding.set(title, description);
    const expected = names.filter((name) => holding.get(name) === "heron");
    expect(await catalog.titles({ q: "heron", sort: "title" })).toEqual(expected);
  }
});

test("searches that arrive during a long catch-up all see the whole of it, page after page", async () => {
  const catalog = await catalogOf(Array.from({ length: 2100 }, (_, index) => ({ title: `Bulk ${index}` })));
  const pages = await Promise.all(
    [0, 700, 1400].map((offset) => catalog.titles({ q: "bulk", limit: 700, offset })),
  );
  expect(new Set(pages.flat()).size).toBe(2100);
});

test("every count is the number of results that choosing its value gives", async () => {
  const { facets } = await search({ facetLimit: 1000 });
  for (const [facet, values] of Object.entries(facets)) {
    for (const { value, count } of values) {
      expect((await search({ [facet]: value, limit: 1 })).total, `${facet} ${value}`).toBe(count);
    }
  }
  expect(counts(facets.keyword)).toEqual({ air: 1, quality: 1, Roads: 2, maps: 2, both: 4 });
});
