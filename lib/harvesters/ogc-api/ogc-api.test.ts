import { expect, test } from "vitest";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import ogcApi from ".";

const record = {
  type: "Feature",
  id: "r1",
  time: { interval: ["2001-01-01", ".."] },
  geometry: { type: "Point", coordinates: [5, 52] },
  properties: {
    type: "http://purl.org/dc/dcmitype/Dataset",
    title: "Dikes",
    themes: [{ concepts: [{ id: "w", title: "Water" }, "Safety"] }],
    contacts: [
      { organization: "Water board", emails: [{ value: "data@example.org" }], roles: ["publisher"] },
    ],
    language: { code: "nl" },
    externalIds: [{ value: "urn:dikes" }],
  },
  links: [
    { href: "https://maps.example.org/wms", protocol: "OGC:WMS" },
    { href: "https://files.example.org/dikes.csv", rel: "enclosure", type: "text/csv" },
  ],
};

const api = () =>
  serveDocuments({
    "/api": { links: [{ rel: "license", href: "https://licence.example.org", title: "Open" }] },
    "/api/collections": {
      collections: [
        {
          id: "roads",
          extent: { spatial: { bbox: [[50, 2, 55, 7]], crs: "http://www.opengis.net/def/crs/EPSG/0/4326" } },
          links: [{ rel: "items", type: "text/csv", href: "collections/roads/items?f=csv" }],
        },
        { name: "draft", extent: { spatial: [1, 2, 3, 4], temporal: ["2010", null] } },
        { id: "catalog", itemType: "record" },
      ],
    },
    "/api/collections/catalog/items": {
      features: [
        record,
        {
          type: "Feature",
          id: "r2",
          properties: { type: "service", title: "WMS" },
          links: [record.links[0]],
        },
        { type: "Feature", id: "r3", properties: { type: "software", title: "Viewer" } },
      ],
    },
    "/api/collections/roads/items": { features: [{ type: "Feature", id: 1, properties: { lanes: 2 } }] },
  });

test("collections are datasets, under the landing page's licence", async () => {
  const { url } = await api();
  const { datasets } = await readSource(ogcApi, `${url}/api`);
  expect(datasets.map(({ document }) => document)).toMatchObject([
    {
      title: "roads",
      license: { title: "Open", url: "https://licence.example.org" },
      spatial: { bbox: [2, 50, 7, 55] },
      // One page of features is not the table, so it is no download.
      distributions: [{ accessUrl: `${url}/api/collections/roads/items?f=csv`, downloadUrl: undefined }],
    },
    { title: "draft", spatial: { bbox: [1, 2, 3, 4] }, temporal: { start: "2010" } },
    { title: "catalog" },
  ]);
});

test("on request a catalog's records take its place, and features are never read", async () => {
  const { url, requests } = await api();
  const { datasets, skipped, end } = await readSource(ogcApi, `${url}/api`, { options: { records: true } });

  expect(datasets.map(({ remoteId }) => remoteId)).toEqual(["roads", "draft", "catalog/r1", "catalog/r2"]);
  expect(datasets[3]!.document).toMatchObject({
    kind: "service",
    service: { type: "WMS", endpointUrl: "https://maps.example.org/wms" },
  });
  expect([skipped[0]?.reason, end?.coverage]).toEqual([
    'A record of type "software", not a dataset',
    "complete",
  ]);
  expect(requests.join()).not.toContain("roads");
  expect(datasets[2]!.document).toMatchObject({
    themes: ["Water", "Safety"],
    publisher: { name: "Water board" },
    contacts: [{ email: "data@example.org" }],
    languages: ["nl"],
    identifiers: ["r1", "urn:dikes"],
    spatial: { bbox: [5, 52, 5, 52] },
    temporal: { start: "2001-01-01", end: undefined },
    distributions: [{ format: "WMS" }, { downloadUrl: "https://files.example.org/dikes.csv" }],
  });
});

test("a URL that lists features says why it has no datasets", async () => {
  const { url } = await api();
  const { error } = await readSource(ogcApi, `${url}/api/collections/roads/items`);
  expect(error).toMatchObject({ remedy: "settings", message: expect.stringContaining("features") });
});
