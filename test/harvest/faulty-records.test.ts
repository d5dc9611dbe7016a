import { describe, expect, test } from "vitest";
import { reportJob } from "@/cli/job-report";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db } from "@/lib/db";
import { datasetUri } from "@/lib/feeds/identity";
import { previewSource } from "@/lib/harvest/discovery/preview-source";
import { getJob } from "@/lib/harvest/jobs/get-job";
import { listJobRecords } from "@/lib/harvest/jobs/list-job-records";
import { importEntry } from "@/lib/harvest/listing/import-entry";
import { findHarvester } from "@/lib/harvesters/registry";
import { dublinCoreToDataset } from "@/lib/harvesters/shared/xml/dublin-core";
import { createHttpClient } from "@/lib/http/client";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { parseXml } from "@/lib/xml/parse";
import { ckanPackage } from "../sources/ckan";
import { TURTLE_PREFIXES, usDataset } from "../sources/dcat";
import { type MockProtocol, mockRecord } from "../sources/source";
import { tamperable } from "../sources/tamperable";
import { useDatabase } from "../support/database";
import { createRepository, harvestNow, seedDatasets } from "../support/fixtures";
import { inWords, readSource } from "../support/read-source";
import { NOTHING, scenario } from "../support/scenario";
import { serveDocuments } from "../support/serve-in-test";

useDatabase();

const datasets = (count: number) => Array.from({ length: count }, (_, index) => usDataset(mockRecord(index)));

async function serveDataJson(text: string) {
  const documents = { "/data.json": text };
  const url = `${(await serveDocuments(documents)).url}/data.json`;
  const repository = await createRepository({ protocol: "dcat", url });
  return { url, documents, harvest: async () => getJob(COMMAND_LINE, await harvestNow(repository)) };
}

test("a run's errors, reasons, places and log are stored as codes, and said when they are read", async () => {
  const dataset = [{ title: "Nameless" }, { identifier: "a", title: "A", modified: "last Tuesday" }];
  const [own] = await seedDatasets(await createRepository(), [{ title: "Ours" }]);
  const service = [{ identifier: datasetUri(own!.id), title: "Back again" }];
  const job = await (await serveDataJson(JSON.stringify({ dataset, service }))).harvest();
  expect(job).toMatchObject({
    error: "1 record could not be imported. The next run tries again.",
    skipReasons: [{ reason: expect.stringContaining("this portal"), count: 1 }],
    warnings: [{ reason: expect.stringContaining("“Modified”"), records: [{ place: "Record 2, line 1" }] }],
    errorGroups: [
      { message: expect.stringContaining("no identifier"), records: [{ place: "Record 1, line 1" }] },
    ],
  });

  const { error, report } = await db.job.findUniqueOrThrow({ where: { id: job.id } });
  const records = await db.jobRecord.findMany({
    where: { jobId: job.id },
    select: { message: true, place: true },
  });
  const stored = JSON.stringify([error, report, records]);
  expect(stored).toContain("harvesters.dcat.noIdentifier");
  expect(stored).not.toMatch(/verbatim|\w \w/);
});

describe("one record of 3,000 in a data.json", () => {
  const dataset = datasets(3000).map(({ identifier, title, distribution }) => ({
    identifier,
    distribution: distribution.slice(2),
    title,
  }));
  const whole = JSON.stringify({ dataset }, null, 1);
  const { id, title } = mockRecord(1500);
  const lineOf = (text: string) => whole.slice(0, whole.indexOf(text)).split("\n").length;
  const [start, titleLine] = [lineOf(`"${id}"`) - 1, lineOf(`"${title}"`)];

  test.each([
    ["no identifier", `"identifier": "${id}"`, `"identifier": ""`, title, start, `"identifier":""`],
    ["a stray quote", title, `Pipes of 12" bore`, `Pipes of 12" bore`, titleLine, `12" bore`],
    ["two stray quotes", title, `The "big" one`, `The "big" one`, titleLine, `"big"`],
    ["a stray quote before a comma", title, `12", 14" pipes`, "12", titleLine, `14" pipes`],
  ])(
    "with %s fails alone, and is reported with its title, place and an excerpt",
    async (_, from, to, shown, line, piece) => {
      const job = await (await serveDataJson(whole.replace(from, to))).harvest();
      expect(job).toMatchObject({ status: "partial", counts: { ...NOTHING, added: 2999, failed: 1 } });
      const trail = {
        title: shown,
        place: `Record 1,501, line ${line.toLocaleString("en")}`,
        excerpt: expect.stringContaining(piece),
      };
      expect(job.errorGroups).toMatchObject([{ records: [trail] }]);
      expect(job.errorGroups[0]?.message).not.toContain("position");
      const { items } = await listJobRecords(COMMAND_LINE, {
        id: job.id,
        outcome: "failed",
        limit: 9,
        offset: 0,
      });
      expect(items).toMatchObject([trail]);
      expect(reportJob(job)).toContain(`“${shown}” · ${trail.place}`);
    },
  );
});

/** A mock whose replies, as text, have had something replaced. */
async function edited(protocol: string, from: string | RegExp, to: string): Promise<MockProtocol> {
  const mock = tamperable((await import(`../sources/${protocol}.ts`)).default);
  mock.interfere = async (answer, _url, response) => {
    const body = await answer();
    if (body === response) return body;
    return (typeof body === "string" ? body : JSON.stringify(body)).replace(from, to);
  };
  return mock;
}

const { id: ID, title: TITLE } = mockRecord(13);

test.each([
  ["ckan", `"id":"${ID}","name":"dataset-${ID}"`, `"id":""`, "Record 14, page 2"],
  ["csw", `>${ID}<`, "><", "Record 14, page 2"],
  ["oai-pmh", `oai:example.org:${ID}`, "", "Record 14, page 2"],
  ["stac", `"id":"${ID}"`, `"id":""`, "Record 14, page 2"],
  ["ogc-api", `"id":"${ID}"`, `"id":""`, "Record 14, page 2"],
  ["sensorthings", `"@iot.id":"${ID}"`, `"@iot.id":""`, "Record 14, page 2"],
  ["sdmx", ` id="${ID}"`, "", "Record 14"],
])("%s says which record has no identifier, in a job and in a preview", async (protocol, from, to, place) => {
  const { source, harvest } = await scenario(
    { count: 15, pageSize: 10 },
    { protocol },
    await edited(protocol, from, to),
  );
  const records = [{ remoteId: null, title: TITLE, place, excerpt: expect.stringMatching(/\w/) }];
  expect((await getJob(COMMAND_LINE, await harvest())).errorGroups).toMatchObject([{ count: 1, records }]);
  const preview = await previewSource(COMMAND_LINE, { url: source.url, protocol, options: {} });
  expect(preview.failed).toMatchObject([{ count: 1, records }]);
});

test.each([
  [
    "arcgis",
    `/${ID}","type":"MapServer"`,
    `/${ID}"`,
    { place: "Record 14", excerpt: `{"name":"record-0000/${ID}"}` },
  ],
  ["waf", TITLE, "<b", { place: `Record 14, file /metadata/${ID}.xml` }],
])("%s says where a faulty record is", async (protocol, from, to, trail) => {
  const { harvest } = await scenario({ count: 15 }, { protocol }, await edited(protocol, from, to));
  expect((await getJob(COMMAND_LINE, await harvest())).errorGroups).toMatchObject([{ records: [trail] }]);
});

test("an RDF dataset with no identifier is reported by its title", async () => {
  const { url } = await serveDocuments({
    "/": `${TURTLE_PREFIXES}[] a dcat:Dataset; dct:title "Wells"@en .`,
  });
  const { failed } = await readSource(await findHarvester("dcat"), url);
  expect(failed).toMatchObject([{ trail: { title: "Wells", place: "Record 1" } }]);
});

test("a reply that a stray character breaks is reported with an excerpt", async () => {
  const { harvest } = await scenario(
    { count: 15 },
    { protocol: "stac" },
    await edited("stac", TITLE, `The "big" one`),
  );
  expect((await harvest()).error).toMatch(/not valid JSON .* on line 1, near: .*The "big" one/);
});

test.each([
  ["ckan", `Pipes of 12" bore`, /not valid JSON .* on line 1, near: .*Pipes of 12" bore/],
  ["csw", "Pipes < 12 mm", /not well formed .*line \d+\), near: .*Pipes < 12 mm/],
  ["oai-pmh", "Pipes < 12 mm", /not well formed .*line \d+\), near: .*Pipes < 12 mm/],
])("a record of %s that breaks its page fails alone, with an excerpt", async (protocol, to, message) => {
  const { harvest } = await scenario({ count: 15 }, { protocol }, await edited(protocol, TITLE, to));
  const job = await getJob(COMMAND_LINE, await harvest());
  expect(job).toMatchObject({ coverage: "complete", counts: { added: 14, failed: 1 } });
  expect(job.errorGroups[0]?.message).toMatch(message);
});

test("a dataset keeps its files when its distributions turn malformed", async () => {
  const [first, second] = datasets(2);
  const { harvest, documents } = await serveDataJson(JSON.stringify([first, second]));
  await harvest();
  documents["/data.json"] = JSON.stringify([first, { ...second, distribution: "x" }]);
  const job = await harvest();
  expect(job).toMatchObject({
    status: "partial",
    errorGroups: [{ field: "distribution", records: [{ title: second!.title }] }],
  });
  const { items } = await listJobRecords(COMMAND_LINE, { id: job.id, limit: 9, offset: 0 });
  const [kept] = await readPublicDatasets({ ids: [items[0]!.datasetId!] });
  expect(kept?.document.distributions).toHaveLength(3);
});

test("a part that cannot be read is reported by the job and the preview", async () => {
  const { url, harvest } = await serveDataJson(
    JSON.stringify(datasets(7).map((dataset) => ({ ...dataset, keyword: { words: 1 } }))),
  );
  const job = await harvest();
  const warnings = [{ reason: expect.stringContaining("Keywords"), count: 7 }];
  expect(job).toMatchObject({ status: "succeeded", warnings });
  expect(job.warnings[0]?.records[0]).toMatchObject({
    remoteId: mockRecord(0).id,
    place: "Record 1, line 1",
  });
  expect(reportJob(job)).toContain("7 × What the record gives as “Keywords”");
  expect(await previewSource(COMMAND_LINE, { url, protocol: "dcat", options: {} })).toMatchObject({
    warnings,
  });
});

const FILE = "https://example.org/a.zip";
const STOCK: Record<string, object> = {
  dcat: usDataset(mockRecord(1)),
  ckan: ckanPackage(mockRecord(1)),
  stac: { id: "a", title: "Scenes" },
  "ogc-api": { id: "a", title: "Roads" },
  sensorthings: { "@iot.id": 1, name: "Gauge" },
  arcgis: { mapName: "Parks" },
};

async function imported(protocol: string, fields: object) {
  const harvester = await findHarvester(protocol);
  const context = {
    url: "https://example.org/",
    options: harvester.options.parse({}),
    http: createHttpClient(),
  };
  return inWords(importEntry(harvester, context, { remoteId: "1", raw: { ...STOCK[protocol], ...fields } }));
}

test.each([
  ["dcat", { distribution: [{ downloadURL: FILE }, 7] }, "distribution"],
  ["dcat", { distribution: [[{ downloadURL: FILE }]] }, "distribution"],
  ["dcat", { distribution: [{ downloadURL: { href: FILE } }] }, "downloadURL"],
  [
    "dcat",
    {
      "@type": ["http://www.w3.org/ns/dcat#Dataset"],
      "http://www.w3.org/ns/dcat#distribution": [{ "@value": "x" }],
    },
    "dcat:distribution",
  ],
  ["ckan", { resources: "x" }, "resources"],
  ["ckan", { resources: [{ url: FILE }, "x"] }, "resources"],
  ["ckan", { resources: [{ url: { href: FILE } }] }, "url"],
  ["stac", { assets: "x" }, "assets"],
  ["stac", { assets: [{ href: FILE }] }, "assets"],
  ["stac", { assets: { data: FILE } }, "assets"],
  ["stac", { assets: { data: { href: [FILE] } } }, "assets"],
  ["stac", { links: "x" }, "links"],
  ["ogc-api", { links: [FILE] }, "links"],
  ["ogc-api", { links: { enclosure: { href: FILE } } }, "links"],
  ["ogc-api", { properties: "x" }, "properties"],
])("%s fails a record with %j", async (protocol, fields, field) => {
  expect(await imported(protocol, fields)).toMatchObject({ kind: "failed", field });
});

test.each([
  ["dcat", { license: { spdx: "MIT" } }, "Licence"],
  ["dcat", { modified: "last Tuesday" }, "Modified"],
  ["dcat", { distribution: { 0: { downloadURL: FILE } } }, "Distributions"],
  ["dcat", { distribution: [{ title: "A", downloadURL: "files/a.zip" }] }, "not a full URL"],
  ["ckan", { tags: [{ label: "soil" }] }, "Keywords"],
  ["ckan", { resources: [{ id: "1", url: "C:\\data\\a.csv" }] }, "not a full URL"],
  ["stac", { license: ["MIT"] }, "Licence"],
  ["ogc-api", { keywords: { words: ["roads"] } }, "Keywords"],
  ["sensorthings", { Locations: "x" }, "Area"],
  ["arcgis", { copyrightText: { text: "County" } }, "Rights"],
])("%s reports what it leaves out of %j", async (protocol, fields, words) => {
  expect(await imported(protocol, fields)).toMatchObject({
    kind: "dataset",
    warnings: [expect.stringContaining(words)],
  });
});

test.each([
  ["dcat", { distribution: null }, 0],
  ["dcat", { distribution: "" }, 0],
  ["dcat", { distribution: [null, {}, { "@type": "dcat:Distribution" }], license: "" }, 0],
  ["dcat", { distribution: { downloadURL: FILE }, keyword: "a, b", modified: "R/P1D" }, 1],
  ["dcat", { distribution: [FILE] }, 1],
  ["ckan", { resources: "[]", tags: [], license_id: "notspecified" }, 0],
  ["ckan", { resources: JSON.stringify([{ url: FILE }]) }, 1],
  ["stac", { assets: [], links: null }, 0],
  ["stac", { assets: { band: { title: "No address, as in early collections" }, data: { href: FILE } } }, 1],
  [
    "ogc-api",
    {
      links: [
        { rel: "license", href: null },
        { rel: "enclosure", href: FILE },
      ],
    },
    1,
  ],
])("%s takes %j without complaint", async (protocol, fields, files) => {
  expect(await imported(protocol, fields)).toMatchObject({
    warnings: [],
    document: { distributions: { length: files } },
  });
});

test.each([
  ["stac", "/collections", { collections: [], links: "x" }],
  ["stac", "/catalog.json", { type: "Catalog", id: "root", links: ["child.json"] }],
  ["arcgis", "/rest/services", { services: ["Parks"] }],
])("%s does not take the malformed %s for an empty one", async (protocol, path, body) => {
  const { url } = await serveDocuments({ [path]: body });
  const { end, failed, gaps } = await readSource(await findHarvester(protocol), url + path);
  expect(end?.coverage !== "complete" || failed.length + gaps.length === 1).toBe(true);
});

test("CKAN keeps a publisher's extras, whatever they resemble, and drops only counters and bookkeeping", async () => {
  const kept =
    `harvest_year harvested_area account interviews reviews head_count credit_score num_wells rating_scale
    revision_notes tracking_method last_check_date last_harvest_date metadata_standard archiver_name`.split(
      /\s+/,
    );
  const dropped =
    `harvest_object_id harvest_source_title source_hash revision_id num_resources views total_views
    download_count qa archiver metadata_modified metadata-date`.split(/\s+/);
  const extras = [...[...kept, ...dropped].map((key) => ({ key, value: "7" })), { key: "spills", value: 0 }];
  const item = await imported("ckan", { extras });
  expect(item.kind === "dataset" && item.document.extras).toEqual({
    ...Object.fromEntries(kept.map((key) => [key, "7"])),
    spills: "0",
  });
});

test("a file is not taken for a thumbnail because its name mentions a preview", () => {
  const links = `<URI name="Budget preview">${FILE}</URI><URI name="large_thumbnail">https://example.org/a.png</URI>`;
  expect(dublinCoreToDataset(parseXml(`<Record>${links}</Record>`)).distributions).toMatchObject([
    { downloadUrl: FILE },
  ]);
});
