import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { searchDatasets } from "@/lib/catalog/browse/search-datasets";
import type { Rows } from "@/lib/db";
import { findHarvester } from "@/lib/harvesters/registry";
import { VISITOR } from "@/lib/model/account/actor";
import { SearchQuery } from "@/lib/model/search/search";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";
import { readSource } from "../support/read-source";
import type { LoopbackServer } from "../support/serve";
import { servePortal } from "./portal";

useDatabase();

const OGC = "/ogc/collections/catalog/items";
const BULK = 420;
const ENVIRONMENT = "http://publications.europa.eu/resource/authority/data-theme/ENVI";
let portal: LoopbackServer;
let agency: Rows.Repository;

beforeAll(async () => {
  portal = await servePortal();
  agency = await createRepository({ name: "Agency" });
  await seedDatasets(agency, [
    {
      title: "Item rivers",
      publisher: { name: "Water & Soil / North" },
      themes: ["inlandWaters"],
      hvdCategories: ["http://data.europa.eu/bna/c_dd313021"],
      keywords: ["water", "maps"],
      languages: ["ger"],
      modified: "2020-05",
    },
    { title: "Item roads", keywords: ["maps"], modified: "2023", distributions: [{ format: "csv" }] },
  ]);
  await seedDatasets(
    await createRepository({ name: "Bulk" }),
    Array.from({ length: BULK }, (_, index) => ({
      title: `Item ${index}`,
      keywords: [index % 2 ? "odd" : "even"],
    })),
  );
});
afterAll(() => portal.close());

const get = (path: string) => fetch(portal.url + path);
const text = async (path: string) => (await get(path)).text();

const FEEDS: ((filters: string) => string)[] = [
  ...["/data.json", "/catalog.ttl", "/catalog.rdf", "/catalog.jsonld", "/feed.atom", OGC].map(
    (path) => (filters: string) => `${path}?${filters}`,
  ),
  (filters) => `/oai/${filters}?verb=ListRecords&metadataPrefix=oai_dc`,
  (filters) => `/csw/${filters}?request=GetRecords&resultType=results&elementSetName=brief`,
  (filters) => `/api/3/action/package_search?${filters}`,
];

describe.each(FEEDS.map((address) => [address("…"), address] as const))("%s", (_name, address) => {
  it.each([
    [{ hvd: "true" }, ["rivers"]],
    [{ theme: ENVIRONMENT, language: "de" }, ["rivers"]],
    [{ publisher: "water & soil / north" }, ["rivers"]],
    [{ keyword: "maps", kind: "dataset" }, ["rivers", "roads"]],
    [{ q: "road", format: "CSV" }, ["roads"]],
    [{ from: "2021", to: "2023" }, ["roads"]],
    [{ keyword: "maps", hasTable: "true" }, []],
  ])("holds what search finds for %j", async (filters, expected) => {
    const titles = expected.map((word) => `Item ${word}`);
    const { items } = await searchDatasets(VISITOR, SearchQuery.parse({ ...filters, sort: "title" }));
    expect(items.map(({ title }) => title)).toEqual(titles);

    const reply = await get(address(String(new URLSearchParams(filters))));
    expect([reply.status, [...new Set((await reply.text()).match(/Item \w+/g))].sort()]).toEqual([
      200,
      titles,
    ]);
  });

  it.each(["organisation=roads", "colour", "hvd=perhaps", "kind=map", "hvd=true&hvd=false"])(
    "refuses %s",
    async (filter) => {
      const reply = await get(address(filter));
      expect([400, 409]).toContain(reply.status);
      expect(await reply.text()).toContain(filter.split("=")[0]);
    },
  );
});

it.each([
  ["dcat", "/data.json?keyword=odd"],
  ["dcat", "/catalog.ttl?keyword=odd"],
  ["oai-pmh", "/oai/keyword=odd"],
  ["csw", "/csw/keyword=odd"],
  ["ogc-api", `${OGC}?keyword=odd`],
])("keeps its filter from page to page: %s at %s", async (protocol, path) => {
  const { datasets, end } = await readSource(await findHarvester(protocol), portal.url + path);
  expect([datasets.length, end?.coverage]).toEqual([BULK / 2, "complete"]);
  expect(datasets.filter(({ document }) => !document.keywords.includes("odd"))).toEqual([]);
});

it("gives each selection of data.json its own ETag, and CKAN's second page the same as its first", async () => {
  const etagOf = async (path: string) => {
    const reply = await get(path);
    await reply.text();
    return reply.headers.get("etag");
  };
  expect(await etagOf("/data.json?hvd=true")).not.toBe(await etagOf("/data.json"));
  expect(await text("/data.json?page=2&_=1")).toBe(await text("/data.json"));
});

it("takes search's facets in CKAN's Lucene, and long lists of values", async () => {
  const search = async (fq: string) =>
    (await get(`/api/3/action/package_search?${new URLSearchParams({ fq })}`)).json();
  const many = (write: (index: number) => string) => Array.from({ length: 200 }, (_, index) => write(index));
  expect((await search("hvd:true OR res_format:csv")).result.count).toBe(2);
  expect((await search(`organization:(agency OR ${many(String).join(" OR ")})`)).result.count).toBe(2);
  expect((await search(`-tags:odd ${many((index) => `-tags:${index}`).join(" ")}`)).result.count).toBe(
    BULK / 2 + 2,
  );
  for (const fq of ["kind:map", many((index) => `id:[${index} TO *]`).join(" ")])
    expect((await search(fq)).error.__type).toBe("Validation Error");
});

it("lists the latest changes first in Atom, and every other one behind its next links", async () => {
  await seedDatasets(agency, [{ remoteId: "Item roads", title: "Item roads <new>", keywords: ["maps"] }]);
  const titles: string[] = [];
  for (let url: string | undefined = `${portal.url}/feed.atom?limit=100`; url;) {
    const page: string = await (await fetch(url)).text();
    titles.push(...[...page.matchAll(/<entry>.*?<title>(.*?)</g)].map(([, title]) => title));
    url = /<link rel="next" href="(.*?)"/.exec(page)?.[1].replaceAll("&amp;", "&");
  }
  expect([titles[0], titles.length, new Set(titles).size]).toEqual([
    "Item roads &lt;new&gt;",
    BULK + 2,
    BULK + 2,
  ]);
});

it("tells an OAI-PMH harvester that a dataset has left a filtered catalog", async () => {
  const base = `/oai/repository=${agency.id}&keyword=maps`;
  expect(await text(`${base}?verb=Identify`)).toContain(
    `<baseURL>${portal.url}${base.replace("&", "&amp;")}<`,
  );
  const [{ id }] = await seedDatasets(agency, [{ remoteId: "Item roads", title: "Item roads" }]);

  const list = `${base}?verb=ListIdentifiers&metadataPrefix=oai_dc`;
  const deleted = `<header status="deleted"><identifier>oai:127.0.0.1:${id}<`;
  expect((await text(list)).match(/<header/g)).toHaveLength(1);
  expect(await text(`${list}&from=2020-01-01`)).toContain(deleted);
  const record = await text(`${base}?verb=GetRecord&metadataPrefix=oai_dc&identifier=oai:127.0.0.1:${id}`);
  expect([record.includes(deleted), record.includes("<metadata>")]).toEqual([true, false]);
  expect(await text("/oai?verb=Identify&keyword=maps")).toContain("badArgument");
  expect((await get("/oai/hvd?verb=Identify")).status).toBe(400);
});
