import { expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { misbehave, type Quirk } from "@/test/sources/misbehave";
import portal from "@/test/sources/socrata";
import { mockRecord } from "@/test/sources/source";
import { readSource } from "@/test/support/read-source";
import { serveInTest } from "@/test/support/serve-in-test";
import socrata from ".";

const HOME = "https://data.example.org";
const since = new Date("2025-01-01");

function asset(id: string, resource: object, { metadata = {}, ...rest }: Record<string, object> = {}) {
  return {
    resource: { id, name: id, ...resource },
    metadata: { domain: "data.example.org", ...metadata },
    ...rest,
  };
}

async function read(results: object[], options = {}) {
  const { url } = await serveInTest(() => ({ results, resultSetSize: results.length }));
  return readSource(socrata, url, { options });
}

test("a table gives its downloads on its own portal, and its custom fields", async () => {
  const domain_metadata = Object.entries({
    "Common-Core_Contact-Email": "mailto:desk@example.org",
    "Common-Core_Public-Access-Level": "restricted public",
    "Common-Core_Geographic-Coverage": "-74.3,40.5,-73.7,40.9",
    "Common-Core_Temporal-Applicability": "School years",
    "Common-Core_Issued": "2015-02-01",
    "Source_Source-update-frequency": "Hourly",
    "Quality_Update-frequency": "Daily",
  }).map(([key, value]) => ({ key, value }));
  const { datasets } = await read([
    asset(
      "abcd-1234",
      {
        type: "dataset",
        attribution: "Schools",
        columns_name: ["Year", "Pupils"],
        columns_description: [null, "On the roll"],
        download_count: 4,
      },
      {
        metadata: { license: "See Terms of Use" },
        owner: { display_name: "Data desk" },
        classification: {
          categories: ["guessed"],
          domain_category: "Education",
          domain_tags: ["pupils"],
          domain_metadata,
        },
      },
    ),
  ]);
  const { document, warnings } = datasets[0]!;
  expect(warnings).toEqual([]);
  expect(document).toMatchObject({
    keywords: ["pupils"],
    themes: ["Education"],
    publisher: { name: "Schools" },
    contacts: [{ name: "Data desk", email: "desk@example.org" }],
    license: undefined,
    rights: "See Terms of Use",
    accessRights: "restricted",
    issued: "2015-02-01",
    updateFrequency: "daily",
    spatial: { bbox: [-74.3, 40.5, -73.7, 40.9] },
    temporal: undefined,
  });
  expect(document.extras).toEqual({
    "Common-Core_Temporal-Applicability": "School years",
    "Source_Source-update-frequency": "Hourly",
    attribution: "Schools",
    columns: "Pupils, Year",
    columnDescriptions: "Pupils: On the roll",
  });
  expect(document.distributions[0]).toMatchObject({
    downloadUrl: `${HOME}/api/views/abcd-1234/rows.csv?accessType=DOWNLOAD`,
    mediaType: "text/csv",
  });
});

test("a file, an upload of shapes and a link each have their own addresses", async () => {
  const urls = { "application/zip": "https://files.example.org/a.zip" };
  const { datasets } = await read([
    asset("file", { type: "file", blob_mime_type: "application/pdf; charset=binary" }),
    asset("map", { type: "map", lens_view_type: "geo" }),
    asset(
      "link",
      { type: "href" },
      { metadata: { access_points: urls, additional_access_points: [{ title: "All years", urls }] } },
    ),
  ]);
  expect(datasets.map(({ document }) => document.distributions)).toMatchObject([
    [{ downloadUrl: `${HOME}/download/file/application%2Fpdf`, format: "PDF" }],
    [
      { downloadUrl: `${HOME}/api/geospatial/map?method=export&format=GeoJSON` },
      { format: "SHP" },
      { format: "KML" },
    ],
    [{ downloadUrl: "https://files.example.org/a.zip", title: "All years" }],
  ]);
});

test("views are kept only on request, and never a visitor's or a hidden asset", async () => {
  const results = [
    asset("view", { type: "map", parent_fxf: ["abcd-1234"] }),
    asset("visitors", { type: "filter", provenance: "community" }),
    asset("hidden", { type: "dataset", hide_from_data_json: true }),
    asset("story", { type: "story" }),
  ];
  expect((await read(results)).skipped).toHaveLength(4);
  expect((await read(results, { views: true })).datasets).toMatchObject([
    { remoteId: "view", document: { relations: [{ type: "isDerivedFrom", target: "abcd-1234" }] } },
  ]);
});

test("scrolling passes the 10,000 at which offsets and the count stop", async () => {
  const { url } = await misbehave(portal, { count: 10_020 });
  const { datasets, end, total } = await readSource(socrata, url);
  expect([datasets.length, end?.coverage, total]).toEqual([10_020, "complete", undefined]);
});

test("a portal that ignores scrolling is not believed", async () => {
  const { url } = await misbehave(
    portal,
    { count: 25, pageSize: 10 },
    (_query, _usual, _response, { searchParams }) => {
      searchParams.delete("scroll_id");
    },
  );
  expect((await readSource(socrata, url)).error).toMatchObject({ code: "repeated-page" });
});

test.each([
  [2, 2, "changes"],
  [60, 3, "changes"],
  [520, 3 + 3, "complete"],
])("%i changes among 600 take %i requests", async (edits, requests, coverage) => {
  const source = await misbehave(portal, { count: 600 });
  for (let index = 0; index < edits; index++) source.put({ id: mockRecord(index).id });
  const { datasets, end } = await readSource(socrata, source.url, { since });
  expect([datasets.length, source.requests.length]).toEqual([coverage === "changes" ? edits : 600, requests]);
  expect(end).toEqual(coverage === "changes" ? { coverage, wholeTotal: 600 } : { coverage });
});

test.each<[string, Quirk]>([
  ["ignores", (_query, _usual, _response, { searchParams }) => searchParams.delete("order")],
  ["refuses", ({ order }, _usual, response) => (order ? response.writeHead(400).end() : undefined)],
])("a portal that %s the order is read whole, though its first page looks sorted", async (_, quirk) => {
  const source = await misbehave(portal, { count: 60 }, quirk);
  source.put({ id: mockRecord(1).id });
  const { datasets, end } = await readSource(socrata, source.url, { since });
  expect([datasets.length, end?.coverage]).toEqual([60, "complete"]);
});

test("the scope is the portal's own host, or the one that a shared host is given", async () => {
  const { url, requests } = await serveInTest(() => ({ results: [], resultSetSize: 0 }));
  const detect = (path: string) => socrata.detect!({ url: new URL(url + path), http: createHttpClient() });
  expect(await detect("/Parks/Trees/abcd-1234/about_data")).toMatchObject([{ url, confidence: 0.96 }]);
  const [named] = await detect("/api/catalog/v1?search_context=data.example.org&q=trees");
  await readSource(socrata, named!.url);
  expect(requests.map(({ searchParams }) => searchParams.get("domains"))).toEqual([
    "127.0.0.1",
    "data.example.org",
    "data.example.org",
  ]);

  const shared = (query: string) => ({
    url: `https://api.eu.socrata.com/api/catalog/v1${query}`,
    options: {},
  });
  expect(socrata.refuse!(shared("?q=trees"))).toMatchObject({ code: "harvesters.socrata.needsScope" });
  expect(socrata.refuse!(shared("?domains=data.example.org"))).toBeUndefined();
  expect(socrata.originalUrl!("abcd-1234", shared("?domains=data.example.org"))).toBe(`${HOME}/d/abcd-1234`);
});
