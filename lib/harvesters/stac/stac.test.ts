import { describe, expect, test } from "vitest";
import { Ledger } from "@/lib/harvest/listing/ledger";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import stac from ".";
import ogcApi from "../ogc-api";

const links = (rel: string, ...hrefs: string[]) => hrefs.map((href) => ({ rel, href }));
const catalog = (...children: string[]) => ({
  type: "Catalog",
  id: "root",
  links: links("child", ...children),
});
const collection = (id: string, rest = {}) => ({ type: "Collection", id, license: "CC0-1.0", ...rest });
const idsOf = (items: { remoteId?: string }[]) => items.map(({ remoteId }) => remoteId);

test("a collection is mapped in full", async () => {
  const full = collection("EO:S2", {
    title: " Sentinel-2 ",
    description: "Imagery",
    keywords: "satellite",
    license: "proprietary",
    "sci:doi": "10.1234/s2",
    created: "2020-01-02T03:04:05+02:00",
    providers: [
      { name: "Cloud", roles: ["host"] },
      { name: "Agency", roles: ["producer"], url: "https://agency.example.org" },
    ],
    extent: {
      spatial: {
        bbox: [
          [170, -50, 0, -170, -30, 100],
          [171, -49, 172, -48],
        ],
      },
      temporal: { interval: [["2015-06-27T00:00:00Z", null]] },
    },
    summaries: { platform: ["a", "b"], gsd: { minimum: 10 } },
    assets: {
      table: {
        href: "./table.csv",
        type: "text/csv",
        roles: ["data"],
        "file:size": 12,
        "file:checksum": `d50110${"0a".repeat(16)}`,
      },
      thumbnail: { href: "./small.png" },
    },
    links: [{ rel: "license", href: "../terms", title: "Legal notice" }, ...links("item", "./never.json")],
  });
  const { url, requests } = await serveDocuments({ "/s2/collection.json": full });
  const { datasets } = await readSource(stac, `${url}/s2/collection.json`);

  expect(requests).toHaveLength(1);
  expect(datasets[0]!.document).toMatchObject({
    title: "Sentinel-2",
    keywords: ["satellite"],
    publisher: { name: "Agency", url: "https://agency.example.org" },
    creators: [{ name: "Agency" }],
    license: { id: undefined, title: "Legal notice", url: `${url}/terms` },
    issued: "2020-01-02T01:04:05Z",
    spatial: { bbox: [170, -50, -170, -30] },
    temporal: { start: "2015-06-27T00:00:00Z", end: undefined },
    identifiers: ["https://doi.org/10.1234/s2", "EO:S2"],
    landingPage: `${url}/s2/collection.json`,
    distributions: [
      {
        downloadUrl: `${url}/s2/table.csv`,
        format: "CSV",
        byteSize: 12,
        checksum: { algorithm: "MD5", value: "0a".repeat(16) },
      },
    ],
    contributors: [{ name: "Cloud", role: "host" }],
    thumbnails: [{ url: `${url}/s2/small.png` }],
    extras: { platform: "a, b" },
  });
});

describe("an API", () => {
  const landing = { ...catalog("/collections/a"), conformsTo: [] };

  test("is read through /collections, without the limit if it refuses one", async () => {
    const { url } = await serveDocuments({
      "/": landing,
      "/collections": ({ search }: URL) =>
        search ? 400 : { collections: [collection("a"), null, collection("b")] },
    });
    const { datasets, failed } = await readSource(stac, url);
    expect([idsOf(datasets), failed.length]).toEqual([["a", "b"], 1]);
  });

  test("that links to its internal address is read at its public one", async () => {
    const { url } = await serveDocuments({
      "/": { ...landing, links: links("data", "http://backend.test:8080/collections") },
      "/collections": { collections: [collection("a")] },
    });
    expect(idsOf((await readSource(stac, url)).datasets)).toEqual(["a"]);
  });

  test("whose /collections has gone missing fails, instead of listing the few children", async () => {
    const conformsTo = ["https://api.stacspec.org/v1.0.0/collections"];
    const { url } = await serveDocuments({
      "/": { ...landing, conformsTo },
      "/collections/a": collection("a"),
    });
    expect((await readSource(stac, url)).error).toMatchObject({ status: 404 });
  });

  test("gives the items of chosen collections on request, under their collection's licence", async () => {
    const item = {
      type: "Feature",
      id: "1",
      bbox: [1, 2, 3, 4],
      properties: { datetime: "2024-05-01T00:00:00Z" },
    };
    const { url } = await serveDocuments({
      "/": landing,
      "/collections": { collections: ["a", "b", "c"].map((id) => collection(id)) },
      "/collections/a/items": { features: [item], links: links("next", "/more") },
      "/more": { features: [{ ...item, id: "2" }] },
      "/collections/b/items": { features: [item] },
    });
    const options = { grain: "items", collections: ["a", "b"] };
    const { datasets, skipped, end } = await readSource(stac, url, { options });
    expect([idsOf(datasets), idsOf(skipped), end?.coverage]).toEqual([
      ["a/1", "a/2", "b/1"],
      ["c"],
      "complete",
    ]);
    expect(datasets[0]!.document).toMatchObject({
      license: { id: "CC0-1.0" },
      spatial: { bbox: [1, 2, 3, 4] },
      temporal: { end: "2024-05-01T00:00:00Z" },
    });

    const all = await readSource(stac, url, { options: { grain: "items" } });
    expect([all.datasets.length, all.gaps]).toEqual([3, [expect.stringContaining("collection c")]]);
  });

  test.each([{ message: "Back soon" }, { collections: null }, []])(
    "that answers %j is not an empty one",
    async (body) => {
      const { url } = await serveDocuments({ "/": body, "/collections": body });
      expect((await readSource(stac, url)).error).toMatchObject({ code: "unexpected-reply" });
    },
  );
});

describe("a static catalog", () => {
  test("is walked through cycles, and a broken branch is a gap", async () => {
    const { url } = await serveDocuments({
      "/catalog.json": catalog("gone.json", "a/collection.json"),
      "/a/collection.json": collection("a", {
        links: links("child", "../catalog.json", "b/collection.json"),
      }),
      "/a/b/collection.json": {
        id: "b",
        stac_version: "0.8.1",
        license: "MIT",
        extent: { spatial: [1, 2, 3, 4] },
      },
    });
    const { datasets, gaps } = await readSource(stac, `${url}/catalog.json`);
    expect(idsOf(datasets)).toEqual(["a", "b"]);
    expect(gaps).toEqual([expect.stringContaining("/gone.json")]);
  });

  test("keeps two collections of one id apart, also after the first has gone", async () => {
    const documents = {
      "/catalog.json": catalog("x.json", "y.json"),
      "/x.json": collection("a"),
      "/y.json": collection("a"),
    };
    const { url } = await serveDocuments(documents);
    const ledger = new Ledger();
    const first = await readSource(stac, `${url}/catalog.json`, { ledger });
    expect(idsOf(first.datasets)).toEqual(["a", "a@/y.json"]);

    documents["/catalog.json"] = catalog("y.json");
    const second = await readSource(stac, `${url}/catalog.json`, { ledger });
    expect(idsOf(second.datasets)).toEqual(["a@/y.json"]);
  });

  test("of items alone explains its lack of datasets, and gives them on request", async () => {
    const { url } = await serveDocuments({
      "/catalog.json": { ...catalog(), links: links("item", "scene.json") },
      "/scene.json": { type: "Feature", id: "scene", properties: {} },
    });
    expect((await readSource(stac, `${url}/catalog.json`)).skipped[0]?.reason).toContain("Choose items");
    const { datasets } = await readSource(stac, `${url}/catalog.json`, { options: { grain: "items" } });
    expect(datasets.map(({ document }) => document.title)).toEqual(["scene"]);
  });
});

describe("as real servers list their collections", () => {
  const many = (count: number) => Array.from({ length: count }, (_, index) => collection(`c${index}`));

  test.each([
    [99, {}, "complete"],
    [100, {}, "unproven"],
    [100, { numberMatched: 100 }, "complete"],
    [100, { context: { limit: 100, matched: 100, returned: 100 } }, "unproven"],
    [40, { context: { limit: 40, matched: 40, returned: 40 } }, "unproven"],
  ])("stac-server's %i with %j are %s", async (count, counts, coverage) => {
    const { url } = await serveDocuments({ "/collections": { collections: many(count), ...counts } });
    expect((await readSource(stac, `${url}/collections`)).end?.coverage).toBe(coverage);
  });

  test("pycsw sends and counts as many as are asked for, so more are asked for", async () => {
    const { url } = await serveDocuments({
      "/": { type: "Catalog", links: links("data", "collections") },
      "/collections": ({ searchParams }: URL) => {
        const collections = many(600).slice(0, Number(searchParams.get("limit") ?? 10));
        return { collections, numberMatched: collections.length };
      },
    });
    for (const harvester of [stac, ogcApi])
      expect((await readSource(harvester, url)).datasets).toHaveLength(600);
  });

  test("CMR has an API for each provider, one of which may fail, and one more for them all", async () => {
    const api = (id: string) => ({ type: "Catalog", id, links: links("data", `/${id}/collections`) });
    const { url } = await serveDocuments({
      "/": {
        ...catalog("/ALL", "/ICE", "/DOWN", "/LAND"),
        conformsTo: ["https://api.stacspec.org/v1.0.0/ogcapi-features"],
      },
      ...Object.fromEntries(["ALL", "ICE", "DOWN", "LAND"].map((id) => [`/${id}`, api(id)])),
      "/ALL/collections": { collections: many(2) },
      "/ICE/collections": { collections: many(1) },
      "/LAND/collections": { collections: many(2) },
    });
    const { datasets, gaps } = await readSource(stac, url);
    expect([idsOf(datasets), gaps.length]).toEqual([["c0", "c0@/LAND/collections", "c1"], 1]);
  });

  test("pygeoapi links to a folder as HTML, and to its top ones twice", async () => {
    const child = (href: string, type: string) => ({ rel: "child", href, type });
    const server = await serveDocuments({
      "/catalog.json": {
        type: "Catalog",
        links: [child("/top", "text/html"), child("/top?f=json", "application/json")],
      },
      "/top": { type: "Catalog", links: [child("/top/below", "text/html")] },
      "/top/below": collection("a"),
    });
    expect(idsOf((await readSource(stac, `${server.url}/catalog.json`)).datasets)).toEqual(["a"]);
    expect(server.requests).toHaveLength(3);
  });
});
