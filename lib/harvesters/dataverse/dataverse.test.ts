import { expect, test } from "vitest";
import { Ledger } from "@/lib/harvest/listing/ledger";
import { createHttpClient } from "@/lib/http/client";
import mock, { COLLECTION, field } from "@/test/sources/dataverse";
import { misbehave, type Quirk } from "@/test/sources/misbehave";
import { mockRecord } from "@/test/sources/source";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import dataverse from ".";

const version = (fields: object, rest = {}) => ({
  versionState: "RELEASED",
  metadataBlocks: {
    any: { fields: Object.entries({ title: "Cores", ...fields }).map(([name, value]) => field(name, value)) },
  },
  ...rest,
});

async function harvest(dataset: object, published?: object) {
  const { url } = await serveDocuments({
    "/api/search": { data: { total_count: 1, items: [{ global_id: "doi:10.5072/CORES" }] } },
    "/api/datasets/:persistentId": { data: dataset },
    "/api/datasets/:persistentId/versions/:latest-published": published ? { data: published } : 404,
  });
  const read = await readSource(dataverse, url);
  return { ...read, url, document: read.datasets[0]?.document };
}

test.each([
  ["/", "", "Example Dataverse"],
  ["/dataset.xhtml?persistentId=doi:10.5072/A", "", "Example Dataverse"],
  [`/dataverse/${COLLECTION}?q=ice`, `/dataverse/${COLLECTION}`, "Surveys"],
  [`/dataverse.xhtml?alias=${COLLECTION}`, `/dataverse/${COLLECTION}`, "Surveys"],
])("is detected from %s", async (pasted, path, title) => {
  const { origin } = await misbehave(mock, {});
  expect(await dataverse.detect?.({ url: new URL(origin + pasted), http: createHttpClient() })).toMatchObject(
    [{ url: origin + path, title }],
  );
});

test("every page keeps to the collection's own published datasets, and a removal hides no other", async () => {
  const source = await misbehave(mock, { count: 25, pageSize: 10 }, ({ fq }) => {
    if (fq?.includes("entityId:{10 ")) source.remove(mockRecord(0).id);
  });
  const { items, end } = await readSource(dataverse, `${source.url}/dataverse/${COLLECTION}`);
  expect([new Set(items.map(({ remoteId }) => remoteId)).size, end?.coverage]).toEqual([25, "complete"]);
  const searches = source.requests.filter(({ pathname }) => pathname === "/api/search");
  expect(searches.map(({ searchParams }) => Object.fromEntries(searchParams))).toMatchObject(
    Array(5).fill({
      subtree: COLLECTION,
      fq: expect.stringContaining("+publicationStatus:Published -isHarvested:true"),
    }),
  );
});

test.each<[string, Quirk]>([
  [
    "refuses",
    ({ sort }, _usual, response) => (sort === "entityId" ? response.writeHead(400).end() : undefined),
  ],
  ["ignores", (_query, _usual, _response, asked) => asked.searchParams.delete("fq")],
  [
    "fails at",
    ({ sort }, _usual, response) => (sort === "entityId" ? response.writeHead(500).end() : undefined),
  ],
  [
    "finds nothing when",
    ({ fq }) => (fq?.includes("entityId") ? { data: { total_count: 0, items: [] } } : undefined),
  ],
  ["keeps no order when", (_query, _usual, _response, asked) => asked.searchParams.delete("sort")],
  ["gives no ids for", (_query, _usual, _response, asked) => asked.searchParams.delete("show_entity_ids")],
])("a site that %s paging by id is paged by position", async (_, quirk) => {
  const { url } = await misbehave(mock, { count: 25, pageSize: 10 }, quirk);
  const { items, datasets, end } = await readSource(dataverse, url, {
    http: createHttpClient({ retries: 0 }),
  });
  expect([items.length, datasets.length, end?.coverage]).toEqual([25, 25, "complete"]);
});

test("a regular run reads only the datasets whose version or time has moved", async () => {
  const source = await misbehave(mock, { count: 3 });
  const ledger = new Ledger();
  for (const [index, { id, modified }] of source.records.entries())
    ledger.noteStamp(`doi:10.5072/${id}`, `${index + 1} ${modified}`);
  source.put({ id: mockRecord(1).id, title: "A minor version" });
  const { items } = await readSource(dataverse, source.url, { since: new Date(), ledger });
  expect(items.map(({ kind }) => kind)).toEqual(["unchanged", "dataset", "unchanged"]);
  expect(source.requests.filter(({ pathname }) => pathname.startsWith("/api/datasets"))).toHaveLength(1);
});

test("a draft that a token reveals is never published", async () => {
  const draft = { latestVersion: version({ title: "Secret" }, { versionState: "DRAFT" }) };
  expect((await harvest(draft, version({}))).datasets).toMatchObject([
    { document: { title: "Cores" }, original: expect.not.stringContaining("Secret") },
  ]);
  expect((await harvest(draft)).items).toMatchObject([{ kind: "failed" }]);
});

test("only a file that anyone can fetch is a download, and a table comes in its original form too", async () => {
  const files = [
    {
      label: "cores.tab",
      directoryLabel: "raw",
      dataFile: {
        id: 1,
        contentType: "text/tab-separated-values",
        originalFileFormat: "text/csv",
        originalFileName: "cores.csv",
        originalFileSize: 70,
        md5: "abc",
      },
    },
    { label: "names.pdf", restricted: true, dataFile: { id: 2 } },
    { label: "later.zip", dataFile: { id: 3, embargo: { dateAvailable: "2999-01-01" } } },
    { label: "now.zip", dataFile: { id: 4, embargo: { dateAvailable: "2020-01-01" } } },
    { label: "gone.zip", dataFile: { id: 5, retention: { dateUnavailable: "2020-01-01" } } },
  ];
  const { document, url } = await harvest({ latestVersion: version({}, { files }) });
  const download = (rest: string) => `${url}/api/access/datafile/${rest}`;
  expect(document?.distributions).toMatchObject([
    {
      title: "raw/cores.csv",
      downloadUrl: download("1?format=original"),
      byteSize: 70,
      checksum: { value: "abc" },
    },
    { title: "raw/cores.tab", downloadUrl: download("1"), format: "TSV", checksum: undefined },
    { downloadUrl: undefined, accessUrl: `${url}/file.xhtml?fileId=2`, accessRights: "restricted" },
    { downloadUrl: undefined, accessRights: "restricted", extras: { embargoedUntil: "2999-01-01" } },
    { downloadUrl: download("4"), accessRights: "public" },
    { downloadUrl: undefined, accessRights: "non-public" },
  ]);

  const signed = await harvest({ guestbookId: 7, latestVersion: version({}, { files }) });
  expect(signed.document?.distributions.filter(({ downloadUrl }) => downloadUrl)).toEqual([]);
  expect(
    (await harvest({ latestVersion: version({}, { files: [{ label: "no id" }] }) })).failed,
  ).toHaveLength(1);
});

test.each([
  [{ license: "CC0" }, { license: { title: "CC0 1.0" } }],
  [
    { license: "NONE", termsOfUse: "Ask first." },
    { license: undefined, rights: "Ask first." },
  ],
  [
    { license: { name: "MIT", uri: "https://example.org/mit" } },
    { license: { title: "MIT", url: "https://example.org/mit" } },
  ],
])("reads the terms %j", async (terms, document) => {
  expect((await harvest({ latestVersion: version({}, terms) })).datasets).toMatchObject([
    { document, warnings: [] },
  ]);
});

test("metadata blocks fill the document, and a field with no place is an extra", async () => {
  const fields = {
    author: [{ authorName: "Core team", authorIdentifierScheme: "ROR", authorIdentifier: "00example" }],
    contributor: [{ contributorType: "Data Curator", contributorName: "Library" }],
    producer: [{ producerName: "Ice Institute" }],
    grantNumber: [{ grantNumberAgency: "Fund", grantNumberValue: "77" }],
    keyword: [
      { keywordValue: "glacier", keywordVocabulary: "GEMET", keywordTermURI: "https://example.org/3671" },
    ],
    publication: [
      {
        publicationRelationType: "IsCitedBy",
        publicationIDNumber: "10.5555/paper",
        publicationCitation: "<i>On cores</i>",
      },
      { publicationCitation: "In press" },
    ],
    language: ["German"],
    timePeriodCovered: [{ timePeriodCoveredStart: "2001", timePeriodCoveredEnd: "2002-06" }],
    geographicCoverage: [{ country: "Greenland", city: "Nuuk" }],
    geographicBoundingBox: [
      { westLongitude: "-52", eastLongitude: "-51", southLongitude: "64", northLongitude: "65" },
    ],
    dataSources: ["Drilling"],
    astroFacility: ["Dome A", "Dome C"],
  };
  const isPartOf = { identifier: "ice", displayName: "Ice", isPartOf: { identifier: "root" } };
  const { document } = await harvest({
    isPartOf,
    latestVersion: version(fields, { versionNumber: 2, versionMinorNumber: 0 }),
  });
  expect(document).toMatchObject({
    creators: [{ name: "Core team", uri: "https://ror.org/00example" }],
    contributors: [
      { name: "Library", role: "dataCurator" },
      { role: "producer" },
      { name: "Fund", role: "funder" },
    ],
    concepts: [{ label: "glacier", uri: "https://example.org/3671", scheme: { title: "GEMET" } }],
    relations: [{ type: "isCitedBy", target: "https://doi.org/10.5555/paper", title: "On cores" }],
    languages: ["de"],
    version: "2.0",
    temporal: { start: "2001", end: "2002-06" },
    spatial: { place: "Nuuk, Greenland", bbox: [-52, 64, -51, 65] },
    identifiers: ["doi:10.5072/CORES"],
    groups: [{ id: "ice", title: "Ice" }],
    lineage: "Drilling",
    extras: {
      astroFacility: "Dome A, Dome C",
      publication: "In press",
      grantNumber: expect.stringContaining("77"),
    },
  });
});
