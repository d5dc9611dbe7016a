import { expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import portal, { GROUP, ORGANISATION } from "@/test/sources/arcgis-portal";
import { misbehave } from "@/test/sources/misbehave";
import { mockRecord } from "@/test/sources/source";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import arcgisPortal from ".";

const detect = (url: string) => arcgisPortal.detect!({ url: new URL(url), http: createHttpClient() });

async function read(results: object[], options = {}) {
  const { url } = await serveDocuments({
    "/sharing/rest/portals/self": { isPortal: true },
    "/sharing/rest/search": { total: results.length, results },
  });
  return { url, ...(await readSource(arcgisPortal, url, { options })) };
}

test("a service gives its terms, its categories and its organisation", async () => {
  const { url, requests } = await misbehave(portal, { count: 1 });
  const { document, warnings } = (await readSource(arcgisPortal, url)).datasets[0]!;
  const endpointUrl = "https://gis.example.org/server/rest/services/record-000000/FeatureServer";
  expect(warnings).toEqual([]);
  expect(document).toMatchObject({
    themes: ["Transport"],
    publisher: { name: "County maps" },
    license: { url: "https://creativecommons.org/licenses/by/4.0/" },
    rights: expect.stringContaining("County surveyor"),
    accessRights: "public",
    issued: "2020-09-13T12:26:40Z",
    languages: ["en-GB"],
    spatial: { bbox: [-3.4, 55.8, -3, 56] },
    referenceSystems: ["http://www.opengis.net/def/crs/EPSG/0/27700"],
    landingPage: `${url}/home/item.html?id=record-000000`,
    thumbnails: [{ url: `${url}/sharing/rest/content/items/record-000000/info/thumbnail/overview.png` }],
    distributions: [{ accessUrl: endpointUrl, service: { endpointUrl } }],
  });
  expect(Object.keys(document.extras!)).toEqual(["owner", "summary", "type", "typeKeywords"]);
  expect(requests.at(-1)?.searchParams.get("q")).toMatch(new RegExp(`^orgid:${ORGANISATION} AND \\(type:`));
});

test("a file is downloaded from the portal, unless it is only linked", async () => {
  const { url, datasets } = await read([
    { id: "a", title: "Wards", type: "Shapefile", name: "wards.zip", size: 2048, extent: [] },
    { id: "b", title: "Counts", type: "CSV Collection", name: "counts.zip", size: -1 },
    { id: "c", title: "Walks", type: "KML", url: "https://example.org/walks.kml" },
  ]);
  const data = (id: string) => `${url}/sharing/rest/content/items/${id}/data`;
  expect(datasets.flatMap(({ document }) => document.distributions)).toMatchObject([
    { downloadUrl: data("a"), format: "SHP", mediaType: "application/zip", byteSize: 2048 },
    { downloadUrl: data("b"), format: "ZIP", byteSize: undefined },
    { downloadUrl: "https://example.org/walks.kml", format: "KML" },
  ]);
  expect(datasets.flatMap(({ warnings }) => warnings)).toEqual([]);
});

test("other types that the search finds are skipped, and so is what only a token can see", async () => {
  const results = [
    { id: "map", title: "Map", type: "Web Map" },
    { id: "staff", title: "Staff", type: "CSV", access: "org" },
  ];
  expect((await read(results)).skipped).toHaveLength(2);
  expect((await read(results, { restricted: true })).datasets).toMatchObject([
    { remoteId: "staff", document: { accessRights: "restricted" } },
  ]);
});

test("items past the 10,000 at which the search and its count stop are reached by their dates", async () => {
  const { url } = await misbehave(portal, { count: 10_020 });
  const { items, datasets, end } = await readSource(arcgisPortal, url);
  expect([items.length, datasets.length, end?.coverage]).toEqual([10_020, 10_020, "complete"]);
});

test("a regular run reads only what changed", async () => {
  const source = await misbehave(portal, { count: 30 });
  source.put({ id: mockRecord(7).id });
  expect(await readSource(arcgisPortal, source.url, { since: new Date("2025-01-01") })).toMatchObject({
    datasets: [{ remoteId: mockRecord(7).id }],
    end: { coverage: "changes", wholeTotal: 30 },
  });
});

test("a group's page is its scope, and a group that is gone is an error, not an empty list", async () => {
  const { url, requests } = await misbehave(portal, { count: 2 });
  const [group] = await detect(`${url}/home/group.html?id=${GROUP}&view=list#content`);
  expect(group).toMatchObject({
    url: `${url}/home/group.html?id=${GROUP}`,
    title: "Open data",
    confidence: 0.96,
  });
  expect((await readSource(arcgisPortal, group!.url)).datasets).toHaveLength(2);
  expect(requests.at(-1)?.pathname).toBe(`/portal/sharing/rest/content/groups/${GROUP}/search`);

  const { error } = await readSource(arcgisPortal, `${url}/home/group.html?id=0000`);
  expect(error?.message).toContain("Group does not exist");
});

test("on a host that everyone shares, nothing is searched without an organisation", async () => {
  const { url, requests } = await serveDocuments({
    "/sharing/rest/portals/self": { isPortal: false },
    "/sharing/rest/portals/Ab12": { isPortal: false, id: "Ab12", name: "Harbour board" },
    "/sharing/rest/content/items/1f": { id: "1f", orgId: "Ab12" },
    "/sharing/rest/search": { total: 0, results: [] },
  });
  expect((await readSource(arcgisPortal, url)).error).toMatchObject({ code: "no-scope", remedy: "settings" });
  expect(requests).toHaveLength(1);

  const [owner] = await detect(`${url}/home/item.html?id=1f`);
  await readSource(arcgisPortal, owner!.url);
  expect(requests.at(-1)?.searchParams.get("q")).toMatch(/^orgid:Ab12 AND/);
});

test.each([
  ["https://www.arcgis.com/home/index.html", true],
  ["https://arcgis.com/sharing/rest/portals/self", true],
  ["https://www.arcgis.com/home/group.html?id=1f", false],
  ["https://www.arcgis.com/sharing/rest/portals/Ab12", false],
  ["https://harbour.maps.arcgis.com", false],
])("%s is refused: %s", (url, isRefused) => {
  expect(arcgisPortal.refuse!({ url, options: {} }) !== undefined).toBe(isRefused);
});

test.each([
  "/",
  "/portal/home/item.html?id=1f",
  "/portal/apps/mapviewer/index.html",
  "/portal/sharing/rest/search?q=a",
])("an Enterprise portal is found from %s", async (path) => {
  const { origin, url, requests } = await misbehave(portal, {});
  expect(await detect(origin + path)).toMatchObject([{ url, title: "County maps", confidence: 0.96 }]);
  expect(requests.length).toBeLessThanOrEqual(4);
});
