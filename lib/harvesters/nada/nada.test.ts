import { expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { misbehave } from "@/test/sources/misbehave";
import catalog from "@/test/sources/nada";
import { mockRecord } from "@/test/sources/source";
import { useDatabase } from "@/test/support/database";
import { readSource } from "@/test/support/read-source";
import { scenario } from "@/test/support/scenario";
import { serveDocuments } from "@/test/support/serve-in-test";
import nada from ".";
import { siteOf } from "./api";

useDatabase();

const API = "/index.php/api/catalog";

/** With no `resources`, the catalog is too old to list them. */
async function read(study: object, resources?: unknown) {
  const row = { id: "7", idno: "ONE", title: "One", ...study };
  const { url } = await serveDocuments({
    [`${API}/search`]: { result: { found: "1", rows: [row] } },
    [`${API}/ONE`]: { dataset: row },
    [`${API}/resources/ONE`]: resources ?? { status: "failed", message: "IDNO-NOT-FOUND" },
  });
  const result = await readSource(nada, url, { http: createHttpClient({ retries: 0 }) });
  return { page: `${url}/index.php/catalog/7`, ...result, ...result.datasets[0] };
}

test("a survey gives its people, its fieldwork, its terms and its documents", async () => {
  const study_desc = {
    authoring_entity: [{ name: "Statistics Office", affiliation: "" }],
    oth_id: [{ name: "", role: "" }],
    production_statement: { funding_agencies: [{ name: "", abbreviation: "WFP" }] },
    study_info: {
      abstract: "Two rounds.",
      topics: [{ topic: "Food", vocab: "CESSDA", uri: "" }],
      coll_dates: [
        { start: "2019-04", end: "2019-06" },
        { start: "2020-04", end: "2020-06" },
      ],
      nation: [{ name: "Malawi" }, { name: "Zambia" }],
      universe: "All households",
    },
    method: { data_collection: { sampling_procedure: "By village.", coll_mode: ["Face-to-face", "Phone"] } },
    data_access: { dataset_use: { conditions: "For research only.", cit_req: "Cite us." } },
  };
  const resource = (resource_id: string, dctype: string, filename: string) => ({
    resource_id,
    dctype,
    filename,
    url: `https://example.org/download/${filename}`,
  });
  const { document, warnings, page } = await read(
    {
      type: "survey",
      data_access_type: "licensed",
      year_start: "0",
      total_views: "9",
      metadata: { study_desc },
    },
    {
      resources: [
        resource("1", "Document, Report [doc/rep]", "report.pdf"),
        resource("2", "dat/micro", "rows.csv"),
        resource("3", "doc/oth", ""),
      ],
    },
  );
  expect(warnings).toEqual([]);
  expect(document).toMatchObject({
    description: "Two rounds.",
    creators: [{ name: "Statistics Office" }],
    contributors: [{ name: "WFP", role: "funder" }],
    concepts: [{ label: "Food", scheme: { title: "CESSDA" } }],
    rights: "For research only.",
    accessRights: "restricted",
    spatial: { place: "Malawi; Zambia" },
    temporal: { start: "2019-04", end: "2020-06" },
    lineage: "By village.",
    landingPage: page,
    extras: { universe: "All households", coll_mode: "Face-to-face, Phone", cit_req: "Cite us." },
    distributions: [
      { accessUrl: `${page}/get-microdata` },
      { downloadUrl: "https://example.org/download/report.pdf", format: "PDF", accessRights: "public" },
      { accessUrl: "https://example.org/download/rows.csv", downloadUrl: undefined, accessRights: undefined },
      { id: "3", downloadUrl: undefined },
    ],
  });
});

test("a time series and a map are read by their own schemas", async () => {
  const series_description = {
    definition_long: "Births for each thousand people.",
    periodicity: "Annual",
    measurement_unit: "Per mille",
    license: [{ name: "CC BY 4.0" }],
    time_periods: [{ start: "1990", end: "2020" }],
  };
  expect(
    (await read({ type: "timeseries", nation: "Kenya", metadata: { series_description } })).document,
  ).toMatchObject({
    description: "Births for each thousand people.",
    updateFrequency: "annual",
    license: { title: "CC BY 4.0" },
    spatial: { place: "Kenya" },
    temporal: { start: "1990", end: "2020" },
    extras: { measurement_unit: "Per mille" },
  });

  const geographicBoundingBox = {
    westBoundLongitude: 33,
    southBoundLatitude: -5,
    eastBoundLongitude: 42,
    northBoundLatitude: 5,
  };
  const description = {
    referenceSystemInfo: [{ code: "4326", codeSpace: "EPSG" }],
    identificationInfo: {
      abstract: "Districts.",
      citation: {
        date: [{ type: "publication", date: "2021-05-01" }],
        citedResponsibleParty: [{ organisationName: "Survey", role: "publisher" }],
      },
      extent: { geographicElement: [{ geographicBoundingBox }] },
    },
    distributionInfo: { transferOptions: { onLine: [{ filename: "https://example.org/districts.zip" }] } },
  };
  expect((await read({ type: "geospatial", metadata: { description } })).document).toMatchObject({
    description: "Districts.",
    publisher: { name: "Survey" },
    issued: "2021-05-01",
    spatial: { bbox: [33, -5, 42, 5] },
    referenceSystems: ["http://www.opengis.net/def/crs/EPSG/0/4326"],
    distributions: [{ downloadUrl: "https://example.org/districts.zip" }],
  });
});

test("a document is skipped, and so is a study that was unpublished after it was listed", async () => {
  expect((await read({ type: "document" })).skipped).toMatchObject([
    { reason: expect.stringContaining("document") },
  ]);
  expect((await read({ published: "0" })).skipped).toMatchObject([{ reason: "It is not published" }]);
});

test("a study whose resources cannot be read fails, so that it keeps its files", async () => {
  const { failed } = await read({}, { status: "failed", message: "Database is locked" });
  expect(failed).toMatchObject([{ remoteId: "ONE", message: "NADA reported an error: Database is locked." }]);
});

const FAILED = { end: undefined, error: { code: "unexpected-reply" } };

test.each([
  [
    { total: 0, records: [] },
    { items: [], end: { coverage: "complete" } },
  ],
  [{ total: 1, records: [{ idno: "ONE" }] }, FAILED],
  [404, FAILED],
])(
  "a search with no result is an empty catalog only if the list of studies agrees: %j",
  async (list, read) => {
    const { url } = await serveDocuments({
      [`${API}/search`]: { found: 0, rows: [] },
      [`${API}/list_idno`]: list,
    });
    expect(await readSource(nada, url)).toMatchObject(read);
  },
);

test("a study whose idno cannot stand in a path is asked for by its id", async () => {
  const source = await misbehave(catalog, {});
  source.put({ id: "LFS/2020 (Q1)" });
  expect((await readSource(nada, source.url)).datasets).toMatchObject([
    { remoteId: "dataset-LFS/2020 (Q1)" },
  ]);
});

test("a regular run reads only the studies whose rows changed, and visits change none", async () => {
  const { source, harvest } = await scenario({ count: 12 }, { protocol: "nada" });
  await harvest();
  source.put({ id: mockRecord(3).id, title: "Edited" });
  source.requests.length = 0;
  expect((await harvest()).counts).toMatchObject({ updated: 1, unchanged: 11 });
  expect(source.requests.map(({ pathname }) => pathname.replace(API, ""))).toEqual([
    "/search",
    "/dataset-record-000003",
    "/resources/dataset-record-000003",
  ]);
});

test.each([
  ["/index.php/catalog/187/study-description", undefined],
  ["/catalog/history", undefined],
  ["/index.php/catalog/households/about", { collection: "households" }],
  ["/index.php/catalog?repo=households", { collection: "households" }],
])("from %s, the catalog is found with the options %j", async (path, options) => {
  const { url, requests } = await misbehave(catalog, { count: 1 });
  const found = await nada.detect!({ url: new URL(url + path), http: createHttpClient() });
  expect(found.map((candidate) => [candidate.url, candidate.options])).toEqual([[url, options]]);
  expect(requests.length).toBeLessThanOrEqual(4);
});

test.each([
  ["/nada/catalog/12", "/nada/index.php"],
  ["/catalog/index.php/catalog/12", "/catalog/index.php"],
  ["/microdata/", "/microdata/index.php"],
])("the site of %s is %s", (path, site) => {
  expect(siteOf(`https://example.org${path}`)).toBe(`https://example.org${site}`);
});
