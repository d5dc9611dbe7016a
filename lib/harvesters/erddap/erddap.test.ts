import { describe, expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import standIn, { infoTable, statusPage, table } from "@/test/sources/erddap";
import { misbehave } from "@/test/sources/misbehave";
import { mockRecord } from "@/test/sources/source";
import { tamperable } from "@/test/sources/tamperable";
import { useDatabase } from "@/test/support/database";
import { readSource } from "@/test/support/read-source";
import { scenario } from "@/test/support/scenario";
import { serveDocuments } from "@/test/support/serve-in-test";
import erddap from ".";

const idOf = (index: number) => `dataset-${mockRecord(index).id}`;

describe("a regular run", () => {
  useDatabase();

  test("reads only datasets whose row has changed, and a live dataset's new readings are no change", async () => {
    const mock = tamperable(standIn);
    let minutes = 0;
    mock.interfere = (answer) => {
      const reply = answer();
      const now = new Date(Date.now() - 3_600_000 + minutes * 60_000).toISOString();
      return typeof reply === "string"
        ? reply
        : JSON.stringify(reply).replaceAll("2023-12-31T00:00:00Z", now);
    };
    const { source, harvest, full } = await scenario({ count: 3 }, { protocol: "erddap" }, mock);
    await harvest();

    minutes = 30;
    source.put({ id: mockRecord(1).id, title: "Renamed" });
    source.requests.length = 0;
    expect((await harvest()).counts).toMatchObject({ updated: 1, unchanged: 2 });
    expect(source.requests.filter(({ pathname }) => pathname.includes("/info/"))).toHaveLength(1);
    expect((await full()).counts).toMatchObject({ updated: 0, unchanged: 3 });
  });
});

describe("a list that may be short", () => {
  async function read(pages: (string | number)[], context = {}) {
    const source = await misbehave(standIn, { count: 2 }, (_query, _usual, response, { pathname }) => {
      const page = pathname.endsWith("status.html")
        ? pages.length > 1
          ? pages.shift()
          : pages[0]
        : undefined;
      return typeof page === "number" ? response.writeHead(page).end() : page;
    });
    return readSource(erddap, source.url, context);
  }
  const [starting, atRest] = [statusPage({ isLoading: true }), statusPage({}, [])];

  test.each([
    ["during the first load", [starting]],
    ["as the first load ends", [starting, atRest]],
    ["across a restart", [atRest, statusPage({ startedAt: "2025-01-01T00:00:00+00:00" }, [])]],
  ])("proves nothing %s", async (_, pages) => {
    expect(await read(pages)).toMatchObject({
      datasets: { length: 2 },
      end: { coverage: "unproven", reason: expect.stringContaining("restarted") },
    });
  });

  test.each([403, statusPage({ isLoading: true }, [])])(
    "is believed the second time, where the status is hidden or a reload is running (%#)",
    async (page) => {
      const { end } = await read([page], { memory: 3 });
      expect(end?.coverage).toBe("unproven");
      expect((await read([page], { memory: end?.memory })).end?.coverage).toBe("complete");
    },
  );

  test("keeps the datasets that the server failed to load", async () => {
    expect(await read([statusPage({}, ["buoys", idOf(0), "tides"])], { memory: 4 })).toMatchObject({
      skipped: [
        { remoteId: "buoys", stays: true },
        { remoteId: "tides", stays: true },
      ],
      end: { coverage: "complete" },
    });
  });
});

test("a paged list ends at the error for the page after its last, but not at a proxy's", async () => {
  let isProxied = false;
  const source = await misbehave(standIn, { count: 3 }, ({ page }, _usual, response) =>
    isProxied && page === "2" ? response.writeHead(404).end("<html>No route</html>") : undefined,
  );
  const read = () => readSource(erddap, source.url, { options: { search: "i" }, sampleSize: 2 });
  expect(await read()).toMatchObject({ datasets: { length: 3 }, end: { coverage: "complete" } });
  isProxied = true;
  expect((await read()).error?.message).toContain("404");
});

test("any page leads to the server, and a search's page to what it finds", async () => {
  const source = await misbehave(standIn, { count: 9 });
  const detect = (path: string) =>
    erddap.detect!({ url: new URL(source.origin + path), http: createHttpClient() });
  for (const path of ["/", "/erddap/de/index.html", `/erddap/tabledap/${idOf(1)}.graph?time,temp`])
    expect(await detect(path)).toMatchObject([{ url: source.url, confidence: 0.96 }]);

  const [search] = await detect("/erddap/search/index.html?page=1&searchFor=bus+stops");
  const { datasets } = await readSource(erddap, search!.url, { options: search!.options });
  expect(datasets.map(({ remoteId }) => remoteId)).toEqual([idOf(1), idOf(8)]);
});

test("a server with only allDatasets is found and previewed, and the list names what its details do not", async () => {
  const { url } = await serveDocuments({
    "/erddap/tabledap/allDatasets.json": table(["datasetID", "title", "summary"], [["a", "Buoys", "Hourly"]]),
    "/erddap/info/a/index.json": infoTable({ license: "CC0-1.0" }),
  });
  const found = await erddap.detect!({ url: new URL(url), page: "<html>", http: createHttpClient() });
  expect(found).toMatchObject([{ url: `${url}/erddap` }]);
  expect(await readSource(erddap, `${url}/erddap`, { sampleSize: 20 })).toMatchObject({
    total: 1,
    datasets: [{ document: { title: "Buoys", description: "Hourly" } }],
  });
});

test("a live dataset does not take its newest file's date, and a projection keeps its end", async () => {
  const today = new Date().toISOString();
  const { url } = await serveDocuments({
    "/erddap/tabledap/allDatasets.json": table(
      ["datasetID", "title"],
      [
        ["live", "Buoys"],
        ["far", "Warming"],
      ],
    ),
    "/erddap/info/live/index.json": infoTable({
      time_coverage_end: today,
      date_created: today,
      date_issued: "2001-02-03",
    }),
    "/erddap/info/far/index.json": infoTable({ time_coverage_end: "2300-01-01T00:00:00Z" }),
  });
  expect((await readSource(erddap, `${url}/erddap`)).datasets).toMatchObject([
    { document: { created: undefined, issued: "2001-02-03", temporal: undefined } },
    { document: { temporal: { end: "2300-01-01T00:00:00Z" } } },
  ]);
});

test("a grid fills the whole document, and a private dataset has what the list says", async () => {
  const { url } = await serveDocuments({
    "/erddap/tabledap/allDatasets.json": table(
      ["title", "datasetID", "accessible", "griddap", "wms", "institution"],
      [
        [
          "Sea heat",
          "sst",
          "public",
          "https://example.org/griddap/sst",
          "https://example.org/wms/sst/request",
          "",
        ],
        ["Nets", "nets", "log in", "", "", "Fisheries Office"],
      ],
    ),
    "/erddap/info/sst/index.json": infoTable({
      title: "Sea heat",
      institution: "Sea Office",
      creator_name: "Berg, Ada",
      creator_email: "ada@example.org",
      contributor_name: "Bo Ek, Cy Alm",
      contributor_role: "editor, processor",
      keywords: "heat, Earth Science > Oceans",
      keywords_vocabulary: "GCMD Science Keywords",
      license: "https://creativecommons.org/licenses/by/4.0/",
      geospatial_lon_min: "200.0",
      geospatial_lon_max: "210.0",
      geospatial_lat_min: "15.0",
      geospatial_lat_max: "25.0",
      time_coverage_start: "2001-01-01T00:00:00Z",
      time_coverage_end: "2002-01-01T00:00:00Z",
      time_coverage_resolution: "P1D",
      history: "Regridded",
      Conventions: "CF-1.6, ACDD-1.3",
      project: "Warm seas",
      sourceUrl: "(local files)",
    }),
  });
  const { datasets } = await readSource(erddap, `${url}/erddap`);
  expect(datasets.map(({ document }) => document)).toMatchObject([
    {
      publisher: { name: "Sea Office" },
      creators: [{ name: "Berg, Ada", email: "ada@example.org" }],
      contributors: [
        { name: "Bo Ek", role: "editor" },
        { name: "Cy Alm", role: "processor" },
      ],
      keywords: ["heat", "Earth Science > Oceans", "air_temperature"],
      concepts: [{ label: "Earth Science > Oceans" }],
      license: { url: "https://creativecommons.org/licenses/by/4.0/" },
      accessRights: "public",
      spatial: { bbox: [-160, 15, -150, 25] },
      temporal: { start: "2001-01-01T00:00:00Z", end: "2002-01-01T00:00:00Z" },
      resolution: { duration: "P1D" },
      lineage: "Regridded",
      conformsTo: [{ title: "CF-1.6" }, { title: "ACDD-1.3" }],
      landingPage: `${url}/erddap/info/sst/index.html`,
      distributions: [{ format: "OPeNDAP", downloadUrl: undefined }, { format: "WMS" }],
    },
    { title: "Nets", publisher: { name: "Fisheries Office" }, accessRights: "restricted", distributions: [] },
  ]);
  expect(datasets[0]?.document.extras).toEqual({ project: "Warm seas", variables: "time, temp (degree_C)" });
});
