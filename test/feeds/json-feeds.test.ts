import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { datasetUri } from "@/lib/feeds/identity";
import { CkanOptions } from "@/lib/harvesters/ckan/options";
import { packageToDataset } from "@/lib/harvesters/ckan/to-dataset";
import { usToDataset } from "@/lib/harvesters/dcat/to-dataset";
import type { DatasetDraft } from "@/lib/model/dataset/dataset";
import { normaliseDataset } from "@/lib/model/dataset/normalise";
import { withTermsInPlace } from "@/lib/model/dataset/terms";
import { HVD_REGULATION } from "@/lib/vocabulary/high-value";
import { useDatabase } from "../support/database";
import { createRepository, harvestNow, seedDatasets } from "../support/fixtures";
import { type LoopbackServer, serve } from "../support/serve";
import { servePortal } from "./portal";

useDatabase();

const MEMBER = {
  title: "Gauges 2024",
  description: "Water levels.",
  keywords: ["gauge"],
  themes: ["Rivers", "Environment"],
  groups: [{ id: "rivers", title: "Rivers" }],
  concepts: [{ label: "gauge", uri: "https://terms.example.org/gauge", scheme: { title: "Water words" } }],
  publisher: { name: "Water office", uri: "https://ror.org/00example" },
  creators: [{ name: "North unit", affiliation: "Water office" }, { name: "South unit" }],
  contacts: [
    { name: "Desk", email: "desk@example.org" },
    { name: "Night desk", phone: "+1 555 0100" },
  ],
  contributors: [{ name: "Volunteers" }, { name: "Archive", role: "custodian" }],
  license: { title: "Our own licence" },
  accessRights: "public",
  created: "2023",
  issued: "2024-01-02",
  modified: "2024-05-06",
  updateFrequency: "as needed",
  spatial: { bbox: [1, 2, 7, 8], place: "North" },
  areas: [
    { bbox: [1, 2, 3, 4], place: "North", uri: "https://places.example.org/north" },
    { bbox: [5, 6, 7, 8] },
  ],
  temporal: { start: "2001" },
  periods: [{ start: "2001", end: "2002" }, { start: "2010" }],
  lineage: "Read each hour.",
  conformsTo: [
    { url: "https://standards.example.org/a" },
    { title: "Rule B", issued: "2010", result: "failed" },
  ],
  resolution: { metres: 1.5, scale: 25000, duration: "PT1H" },
  referenceSystems: ["http://www.opengis.net/def/crs/EPSG/0/3035"],
  thumbnails: [{ title: "Map", url: "https://example.org/1.png" }, { url: "https://example.org/2.png" }],
  legislation: [HVD_REGULATION],
  hvdCategories: ["http://data.europa.eu/bna/c_06b1eec4"],
  extras: { category: "Water", station_count: "12" },
  distributions: [
    {
      title: "Levels",
      accessUrl: "https://example.org/wfs",
      format: "WFS",
      issued: "2024-01-03",
      languages: ["de"],
      status: "Completed",
      checksum: { algorithm: "SHA-1", value: "4304cf2e751e6053c90b1804c89c0ebb758f395a" },
      service: { title: "Features", type: "OGC:WFS", endpointUrl: "https://example.org/wfs" },
    },
  ],
} satisfies DatasetDraft;

const SERVICE = {
  title: "Gauge API",
  kind: "service",
  service: {
    type: "download",
    endpointUrl: "https://example.org/api",
    endpointDescription: "https://example.org/o",
  },
  distributions: [],
} satisfies DatasetDraft;

const US_RECORD = {
  identifier: "us",
  title: "Logs",
  publisher: {
    name: "Bureau",
    subOrganizationOf: { name: "Department", subOrganizationOf: { name: "State" } },
  },
  bureauCode: ["005:12", "005:13"],
  dataQuality: true,
  describedBy: "https://example.org/dictionary",
  references: ["https://example.org/paper"],
  conformsTo: "https://example.org/standard",
  ownText: "[not JSON]",
  ownList: [1, { a: 3 }],
  distribution: [{ accessURL: "https://example.org/a", conformsTo: "https://example.org/iso", ownNote: "x" }],
};

let portal: LoopbackServer;
let ids: { series: string; member: string };
const get = async (path: string) => (await fetch(portal.url + path)).json();
const titled = (records: { title: string }[], title: string) => records.find((one) => one.title === title);

beforeAll(async () => {
  portal = await servePortal();
  const paper = { type: "isReferencedBy", target: "https://example.org/paper", title: "A paper" };
  const [series, member] = await seedDatasets(await createRepository({ review: "none" }), [
    { remoteId: "all", title: "Gauges", kind: "series", identifiers: ["all"] },
    {
      ...MEMBER,
      remoteId: "2024",
      identifiers: ["2024"],
      relations: [paper, { type: "inSeries", target: "all" }],
    },
    { ...SERVICE, relations: [{ type: "servesDataset", target: "2024" }] },
    {
      title: "Orphan",
      temporal: { start: "2001", end: "2023-12-31" },
      languages: ["English"],
      extras: { notes: "Own" },
      relations: [{ type: "isPartOf", target: "gone" }],
    },
  ]);
  ids = { series: series!.id, member: member!.id };

  const source = await serve((_url, response) => void response.end(JSON.stringify({ dataset: [US_RECORD] })));
  await harvestNow(
    await createRepository({ url: `${source.url}/data.json`, protocol: "dcat", review: "none" }),
  );
  await source.close();
});
afterAll(() => portal.close());

const ckanSource = { url: "https://ckan.example.org", options: CkanOptions.parse({}) };
const READERS = {
  "/data.json": ({ dataset }) => dataset.map(usToDataset),
  "/dcat-us-3.json": (catalog) =>
    [...catalog.dataset, ...catalog.datasetSeries, ...catalog.service].map(usToDataset),
  "/api/3/action/package_search": ({ result }) =>
    result.results.map((one) => packageToDataset(one, ckanSource, one.id)),
};

describe.each(Object.entries(READERS))("a portal that harvests %s", (path, read) => {
  const harvested = async (title: string) =>
    withTermsInPlace(normaliseDataset(titled(read(await get(path)), title)!));

  it("gets every field of a dataset, and its series by the name that the feed gives that", async () => {
    const member = await harvested(MEMBER.title);
    expect(member).toMatchObject(MEMBER);
    expect(member.extras).toEqual(MEMBER.extras);
    expect(member.relations).toMatchObject([{ title: "A paper" }, { type: "inSeries" }]);
    const series = await harvested("Gauges");
    expect(series.kind).toBe("series");
    expect(series.identifiers).toContain(member.relations?.[1]?.target);
  });

  it("gets a service as a service", async () => {
    expect(await harvested(SERVICE.title)).toMatchObject({
      ...SERVICE,
      relations: [{ type: "servesDataset", target: datasetUri(ids.member) }],
    });
  });
});

describe("data.json", () => {
  it("gives out again all that a DCAT-US record said", async () => {
    const { identifier, ...said } = US_RECORD;
    expect(titled((await get("/data.json")).dataset, "Logs")).toMatchObject({
      ...said,
      otherIdentifier: [identifier],
    });
  });

  it("has a series as a collection's parent and a service as an API, and names no parent that it lacks", async () => {
    const { dataset } = await get("/data.json");
    expect(titled(dataset, MEMBER.title)).toMatchObject({ isPartOf: datasetUri(ids.series) });
    expect(titled(dataset, SERVICE.title)).toMatchObject({
      distribution: [{ accessURL: SERVICE.service.endpointUrl, format: "API" }],
    });
    expect(titled(dataset, "Orphan")).not.toHaveProperty("isPartOf");
  });

  it("writes a period and a language as its schema demands", async () => {
    expect(titled((await get("/data.json")).dataset, "Orphan")).toMatchObject({
      temporal: "2001-01-01/2023-12-31",
      language: ["en"],
    });
  });

  it("always has a keyword, and never a contact without a mailbox", async () => {
    const orphan = titled((await get("/data.json")).dataset, "Orphan");
    expect(orphan).toMatchObject({ keyword: [expect.any(String)] });
    expect(orphan).not.toHaveProperty("contactPoint");
  });
});

it("lists each kind apart in DCAT-US 3, with objects where its schema wants them", async () => {
  const { dataset, datasetSeries, service } = await get("/dcat-us-3.json");
  expect(datasetSeries).toMatchObject([{ "@id": datasetUri(ids.series), title: "Gauges" }]);
  expect(service).toMatchObject([
    { endpointURL: [SERVICE.service.endpointUrl], servesDataset: [{ title: MEMBER.title }] },
  ]);
  expect(titled(dataset, MEMBER.title)).toMatchObject({
    inSeries: [{ "@id": datasetUri(ids.series), title: "Gauges", description: "Gauges" }],
    accrualPeriodicity: "asNeeded",
    // The schema has another use for this name.
    extras: { category: "Water" },
  });
  expect(await get("/dcat-us-3.json?kind=series")).toMatchObject({
    dataset: [],
    datasetSeries: [{}],
    service: [],
  });
});

it("finds series and services in CKAN's API by their package type", async () => {
  const { result } = await get(
    "/api/3/action/package_search?fq=type:(dataset_series OR data_service)&sort=title_string asc",
  );
  expect(result.results.map(({ type }) => type)).toEqual(["data_service", "dataset_series"]);
});

it("gives no extra the name of one of CKAN's own fields", async () => {
  const { result } = await get("/api/3/action/package_search?q=orphan");
  expect(result.results[0].extras).toContainEqual({ key: "source_notes", value: "Own" });
});

it("pads a CKAN reply for JSONP, but only with a function's name", async () => {
  const url = `${portal.url}/api/3/action/organization_list?callback=`;
  const padded = await fetch(`${url}app.show_1`);
  expect(padded.headers.get("content-type")).toContain("application/javascript");
  expect(await padded.text()).toMatch(/^app\.show_1\(\{.*"success":true.*\}\);$/);
  expect((await fetch(`${url}alert(1)//`)).status).toBe(409);
});
