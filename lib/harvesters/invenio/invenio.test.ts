import { expect, test } from "vitest";
import { createHttpClient } from "@/lib/http/client";
import { say } from "@/lib/messages/say";
import mock, { COMMUNITY, invenioSite } from "@/test/sources/invenio";
import { misbehave } from "@/test/sources/misbehave";
import { mockRecord } from "@/test/sources/source";
import { readSource } from "@/test/support/read-source";
import { serveDocuments } from "@/test/support/serve-in-test";
import invenio from ".";
import { InvenioOptions } from "./search";

async function harvest(...hits: object[]) {
  const { url } = await serveDocuments({ "/api/records": { hits: { hits, total: hits.length } } });
  return { url, ...(await readSource(invenio, url)) };
}

test.each([
  ["https://zenodo.org", true],
  ["https://sandbox.zenodo.org/api/records?q=*", true],
  ["https://zenodo.org/records/123", true],
  ["https://zenodo.org/communities?q=ice", true],
  ["https://zenodo.org/communities/ice/records?page=2", false],
  ["https://zenodo.org/api/records?communities=ice", false],
  ["https://zenodo.org/search?q=creators.affiliation:Ice", false],
  ["https://data.example.org", false],
])("whether %s is refused: %s", (url, isRefused) => {
  const refusal = say(invenio.refuse?.({ url, options: {} }) ?? "");
  expect(refusal.includes("https://zenodo.org/communities/")).toBe(isRefused);
});

test.each([
  ["/", [""]],
  [`/communities/${COMMUNITY}/records?q=ice&page=2`, [`/communities/${COMMUNITY}?q=ice`]],
  ["/records/0-abc", ["", `/communities/${COMMUNITY}`]],
])("is detected from %s", async (pasted, paths) => {
  const { origin } = await misbehave(mock, { count: 1 });
  const found = await invenio.detect?.({ url: new URL(origin + pasted), http: createHttpClient() });
  expect(found?.map(({ url }) => url)).toEqual(paths.map((path) => origin + path));
});

test("a community that does not exist fails, and never stands for the whole site", async () => {
  const { url } = await misbehave(mock, { count: 3 });
  expect(await readSource(invenio, `${url}/api/records?communities=mistyped`)).toMatchObject({
    items: [],
    error: { status: 404 },
  });
});

test("a community with no address of its own is read by Zenodo's parameter", async () => {
  const { url, requests } = await misbehave(
    invenioSite({ largestPage: 25 }),
    { count: 30 },
    (_query, _usual, response, { pathname }) =>
      pathname.startsWith("/api/communities") ? response.writeHead(404).end() : undefined,
  );
  const community = `${url}/communities/${COMMUNITY}`;
  const { datasets, end } = await readSource(invenio, community);
  expect([datasets.length, end?.coverage]).toEqual([30, "complete"]);
  expect(requests.at(-1)?.searchParams.get("communities")).toBe(COMMUNITY);

  const since = new Date("2025-01-01");
  expect((await readSource(invenio, community, { since })).end).toEqual({
    coverage: "changes",
    wholeTotal: 30,
  });
  expect((await readSource(invenio, `${url}/communities/gone`, { since })).error).toMatchObject({
    status: 404,
  });
});

test("a community that is gone is not taken for an empty one", async () => {
  const { url } = await serveDocuments({ "/api/records": { hits: { hits: [], total: 0 } } });
  expect((await readSource(invenio, `${url}/communities/gone`)).error).toMatchObject({ status: 404 });
});

test("pages are as small as Zenodo wants them, after one refusal", async () => {
  const { url, requests } = await misbehave(invenioSite({ largestPage: 25 }), { count: 60 });
  const { datasets, end } = await readSource(invenio, url);
  expect([datasets.length, end?.coverage]).toEqual([60, "complete"]);
  expect(requests.map(({ searchParams }) => searchParams.get("size"))).toEqual(["100", "25", "25", "25"]);
});

test("records past the 10,000th are reached by their dates, in pages that stay full", async () => {
  const { url, requests } = await misbehave(mock, { count: 10_050 });
  const pages = invenio.gather({ url, options: InvenioOptions.parse({}), http: createHttpClient() });
  const listed = new Set();
  let step = await pages.next();
  for (; !step.done; step = await pages.next())
    for (const { remoteId } of step.value.entries) listed.add(remoteId);
  expect([listed.size, step.value.coverage]).toEqual([10_050, "complete"]);
  expect(requests.length).toBeLessThan(140);
});

test("a regular run asks for changes, and a new version is the same dataset", async () => {
  const source = await misbehave(mock, { count: 5 });
  source.put({ id: mockRecord(2).id });
  const since = new Date("2025-01-01T00:00:00Z");
  const { datasets, end } = await readSource(invenio, `${source.url}/search?q=ice OR snow`, { since });
  expect([datasets.map(({ remoteId }) => remoteId), end]).toEqual([
    [mockRecord(2).id],
    { coverage: "changes", wholeTotal: 5 },
  ]);
  expect(source.requests[0]?.searchParams.get("q")).toBe(
    '(ice OR snow) AND (metadata.resource_type.props.type:(dataset) OR metadata.resource_type.id:(dataset)) AND updated:["2025-01-01T00:00:00Z" TO *]',
  );
});

test("what only a token reveals is left out", async () => {
  const record = (id: string, access: object) => ({
    parent: { id, communities: { entries: [{ slug: "closed", access: { visibility: "restricted" } }] } },
    metadata: { title: id },
    files: { entries: { "names.csv": { key: "names.csv" } } },
    access,
  });
  const { items } = await harvest(
    record("hidden", { record: "restricted" }),
    record("embargoed", {
      files: "restricted",
      status: "embargoed",
      embargo: { active: true, until: "2999-01-01" },
    }),
  );
  expect(items).toMatchObject([
    { kind: "skipped" },
    {
      document: {
        accessRights: "restricted",
        distributions: [],
        groups: undefined,
        extras: { embargoedUntil: "2999-01-01" },
      },
    },
  ]);
});

const file = { key: "raw/#7 cores.csv", size: 70, checksum: "md5:abc" };
const NATIVE = {
  id: "12",
  parent: {
    id: "11",
    pids: { doi: { identifier: "10.5072/11" } },
    communities: { entries: [{ slug: "ice" }] },
  },
  pids: { doi: { identifier: "10.5072/12" } },
  access: { status: "open" },
  files: { entries: { [file.key]: file } },
  custom_fields: { "code:codeRepository": "https://example.org/code" },
  metadata: {
    resource_type: { id: "dataset-table" },
    creators: [
      {
        person_or_org: {
          name: "Core team",
          identifiers: [{ scheme: "orcid", identifier: "0000-0000-0000-0001" }],
        },
        affiliations: [{ name: "Ice Institute" }],
      },
    ],
    contributors: [{ person_or_org: { name: "Desk" }, role: { id: "contactperson" } }],
    additional_descriptions: [
      { description: "Drilled.", type: { id: "methods" } },
      { description: "Cold.", type: { id: "other" }, lang: { id: "eng" } },
    ],
    subjects: [{ subject: "ice" }],
    languages: [{ id: "deu" }],
    dates: [{ date: "2001/2002", type: { id: "collected" } }],
    related_identifiers: [{ identifier: "10.5555/paper", relation_type: { id: "iscitedby" } }],
    rights: [{ id: "cc0-1.0", props: { url: "https://creativecommons.org/publicdomain/zero/1.0/" } }],
    funding: [{ funder: { name: "Fund" }, award: { number: "77", title: { en: "Deep ice" } } }],
    locations: { features: [{ place: "North", geometry: { type: "Point", coordinates: [-38, 72] } }] },
  },
};
const LEGACY = {
  id: 12,
  conceptrecid: "11",
  doi: "10.5072/12",
  conceptdoi: "10.5072/11",
  files: [file],
  metadata: {
    resource_type: { type: "dataset" },
    access_right: "open",
    communities: [{ id: "ice" }],
    custom: { "code:codeRepository": "https://example.org/code" },
    creators: [{ name: "Core team", orcid: "0000-0000-0000-0001", affiliation: "Ice Institute" }],
    contributors: [{ name: "Desk", type: "ContactPerson" }],
    method: "Drilled.",
    notes: "Cold.",
    keywords: ["ice"],
    language: "deu",
    dates: [{ start: "2001", end: "2002", type: "Collected" }],
    related_identifiers: [{ identifier: "10.5555/paper", relation: "isCitedBy" }],
    license: { id: "cc-zero" },
    grants: [{ funder: { name: "Fund" }, code: "77", title: "Deep ice" }],
    locations: [{ place: "North", lon: -38, lat: 72 }],
  },
};

test.each([
  ["InvenioRDM's", NATIVE],
  ["Zenodo's older", LEGACY],
])("%s shape fills the document", async (_, record) => {
  const metadata = { ...record.metadata, title: "Cores", description: "Ice.", publication_date: "2020-02" };
  const { datasets, url } = await harvest({ ...record, metadata });
  expect(datasets).toMatchObject([{ remoteId: "11", warnings: [] }]);
  expect(datasets[0]?.document).toMatchObject({
    description: "Ice.\n\nCold.",
    translations: undefined,
    identifiers: ["10.5072/12", "10.5072/11"],
    creators: [
      { name: "Core team", uri: "https://orcid.org/0000-0000-0000-0001", affiliation: "Ice Institute" },
    ],
    contacts: [{ name: "Desk" }],
    contributors: [{ name: "Fund", role: "funder" }],
    keywords: ["ice"],
    languages: ["de"],
    issued: "2020-02",
    temporal: { start: "2001", end: "2002" },
    spatial: { place: "North", bbox: [-38, 72, -38, 72] },
    relations: [{ type: "isCitedBy", target: "https://doi.org/10.5555/paper" }],
    license: { id: "cc0-1.0", url: expect.stringContaining("publicdomain/zero/1.0") },
    accessRights: "public",
    lineage: "Drilled.",
    groups: [{ id: "ice", url: `${url}/communities/ice` }],
    distributions: [
      {
        downloadUrl: `${url}/api/records/12/files/raw/%237%20cores.csv/content`,
        format: "CSV",
        byteSize: 70,
        checksum: { algorithm: "md5", value: "abc" },
      },
    ],
    extras: { awards: "Fund, 77, Deep ice", "code:codeRepository": "https://example.org/code" },
  });
});
