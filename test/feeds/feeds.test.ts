import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { configure } from "@/lib/config";
import { db, type Rows } from "@/lib/db";
import { datasetUri } from "@/lib/feeds/identity";
import { findHarvester } from "@/lib/harvesters/registry";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { cleanText } from "@/lib/model/text/clean-text";
import { overrideFields } from "@/lib/review/override-fields";
import { takeDown } from "@/lib/review/take-down";
import { useDatabase } from "../support/database";
import { createRepository, harvestNow, seedDatasets } from "../support/fixtures";
import { readSource } from "../support/read-source";
import type { LoopbackServer } from "../support/serve";
import { FEEDS, FULL_DATASET } from "./full-dataset";
import { servePortal } from "./portal";

useDatabase();

const BULK = 230;
let portal: LoopbackServer;
let small: Rows.Repository;
let [full, gone, pending, overridden]: Rows.Dataset[] = [];

beforeAll(async () => {
  portal = await servePortal();
  small = await createRepository({ name: "Soil Office" });
  [full, gone, overridden] = await seedDatasets(small, [
    FULL_DATASET,
    { title: "Secret: taken down", slug: "gone" },
    { title: "Secret: a curator replaced this", remoteId: "remote-id" },
  ]);
  [pending] = await seedDatasets(await createRepository({ review: "all", name: "Secret office" }), [
    { title: "Secret: pending", slug: "pending" },
  ]);
  await takeDown(COMMAND_LINE, { id: gone!.id, reason: "Personal data", erase: false });
  await overrideFields(COMMAND_LINE, { id: overridden!.id, overrides: { title: "Corrected" } });
  await seedDatasets(
    await createRepository({ name: "Bulk" }),
    Array.from({ length: BULK }, (_, index) => ({ title: `Bulk ${index}` })),
  );
});
afterAll(() => portal.close());

const get = (path: string, init?: RequestInit) => fetch(portal.url + path, { redirect: "manual", ...init });
const text = async (path: string, init?: RequestInit) => (await get(path, init)).text();
const action = async (name: string, query: Record<string, string> = {}) =>
  (await get(`/api/3/action/${name}?${new URLSearchParams(query)}`)).json();
const harvest = async ({ protocol, path, options }: (typeof FEEDS)[0]) =>
  readSource(await findHarvester(protocol), portal.url + path, { options });

describe.each(FEEDS)("$path $options", (feed) => {
  it("pages through exactly what is published, with overrides applied", async () => {
    const { datasets, end, failed } = await harvest(feed);
    expect([datasets.length, end?.coverage, failed]).toEqual([BULK + 2, "complete", []]);
    expect(datasets.map(({ document }) => document.title)).toContain("Corrected");
    expect(JSON.stringify(datasets)).not.toContain("Secret");
  });

  it("adds nothing when a portal is handed back its own datasets", async () => {
    const job = await harvestNow(
      await createRepository({
        url: portal.url + feed.path,
        protocol: feed.protocol,
        options: JSON.stringify(feed.options ?? {}),
      }),
    );
    expect(job.counts).toMatchObject({ added: 0, failed: 0 });
    expect(job.counts.skipped).toBeGreaterThanOrEqual(BULK + 2);
  });
});

it("answers a conditional GET of data.json", async () => {
  const first = await get("/data.json");
  await first.text();
  expect((await get("/data.json", { headers: { "if-none-match": first.headers.get("etag")! } })).status).toBe(
    304,
  );
});

it("filters DCAT-AP by when a dataset changed here, and refuses what it cannot apply", async () => {
  expect(await text("/catalog.ttl?modified_since=2025-01-01T00:00:00+01:00")).toContain(
    `hydra:totalItems ${BULK + 2};`,
  );
  expect(await text("/catalog.ttl?modified_since=2999-01-01")).not.toContain("a dcat:Dataset");
  expect((await text("/catalog.ttl?page=3")).match(/a dcat:Dataset/g)).toHaveLength(BULK + 2 - 200);
  for (const query of ["modified_since=soon", "colour=red", "limit=0"])
    expect((await get(`/catalog.ttl?${query}`)).status).toBe(400);
});

describe("OAI-PMH", () => {
  const identifier = (dataset?: Rows.Dataset) => `oai:127.0.0.1:${dataset?.id}`;

  it("keeps deleted records, has a set for each repository, and knows nothing unapproved", async () => {
    const list = await text(`/oai?verb=ListIdentifiers&metadataPrefix=oai_dc&set=${small.id}`);
    expect([list.match(/<header/g)?.length, list.match(/status="deleted"/g)?.length]).toEqual([3, 1]);
    expect(await text("/oai", { method: "POST", body: "verb=ListSets" })).toMatch(
      /^(?!.*Secret).*Soil Office/s,
    );
    expect(
      await text(`/oai?verb=GetRecord&metadataPrefix=oai_dc&identifier=${identifier(pending)}`),
    ).toContain("idDoesNotExist");
    expect(
      await text(`/oai?verb=GetRecord&metadataPrefix=oai_dc&identifier=${identifier(gone)}`),
    ).not.toContain("<metadata>");
  });

  it("includes both ends of from and until", async () => {
    const record = await text(`/oai?verb=GetRecord&metadataPrefix=oai_dc&identifier=${identifier(full)}`);
    const stamp = /<datestamp>(.*?)</.exec(record)![1]!;
    for (const time of [stamp, stamp.slice(0, 10)]) {
      expect(
        await text(`/oai?verb=ListIdentifiers&metadataPrefix=oai_dc&from=${time}&until=${time}`),
      ).toContain(identifier(full));
    }
  });

  it.each([
    ["", "badVerb"],
    ["verb=constructor", "badVerb"],
    ["verb=Identify&set=a", "badArgument"],
    ["verb=ListRecords", "badArgument"],
    ["verb=ListRecords&metadataPrefix=oai_dc&from=2024-02-30", "badArgument"],
    ["verb=ListRecords&metadataPrefix=oai_dc&from=2024-01-01&until=2025-01-01T00:00:00Z", "badArgument"],
    ["verb=ListRecords&metadataPrefix=oai_dc&resumptionToken=x", "badArgument"],
    ["verb=ListRecords&resumptionToken=%3C%00", "badResumptionToken"],
    ["verb=ListRecords&metadataPrefix=marc", "cannotDisseminateFormat"],
    ["verb=ListRecords&metadataPrefix=oai_dc&from=2999-01-01", "noRecordsMatch"],
    ["verb=ListMetadataFormats&identifier=x", "idDoesNotExist"],
  ])("answers %j with %s", async (query, code) => {
    expect(await text(`/oai?${query}`)).toContain(`<error code="${code}">`);
  });
});

describe("CKAN's API", () => {
  it.each([
    [{ q: "*:*" }, BULK + 2],
    [{ q: "gewässer" }, 1],
    [{ q: "organization:soil-office" }, 2],
    [
      {
        fq: "organization:soil-office OR organization:nobody metadata_modified:[2020-01-01T00:00:00.000000Z TO *]",
      },
      2,
    ],
    [{ fq: '-organization:("bulk" OR "nobody") AND +dataset_type:dataset' }, 2],
    [{ fq: "metadata_modified:[NOW-1DAY/DAY TO NOW+1HOUR]" }, BULK + 2],
    [{ fq: "metadata_modified:[* TO 2025-01-01T00:00:00Z]" }, 0],
    [{ fq: "tags:boden res_format:json" }, 1],
    [{ fq: "type:harvest" }, 0],
    [{ ext_bbox: "178,-18,179,-17" }, 1],
  ])("counts %j", async (query, count) => {
    expect((await action("package_search", query)).result.count).toBe(count);
  });

  it.each([
    { fq: "groups:a" },
    { fq: "name:a*" },
    { fq: "(tags:a" },
    { q: "license_id:x" },
    { sort: "views desc" },
    { rows: "-1" },
    { fl: "id" },
  ])("refuses %j and never ignores it", async (query) => {
    expect(await action("package_search", query as never)).toMatchObject({
      success: false,
      error: { __type: "Validation Error" },
    });
  });

  it("sorts, and pages by start", async () => {
    const titles = async (query: Record<string, string>) =>
      (await action("package_search", query)).result.results.map(({ title }: { title: string }) => title);
    expect(await titles({ sort: "title_string desc", rows: "1" })).toEqual(["Corrected"]);
    expect(await titles({ sort: "metadata_modified asc", rows: "2" })).toEqual([
      FULL_DATASET.title,
      "Corrected",
    ]);
    expect(await titles({ start: String(BULK) })).toHaveLength(2);
  });

  it("shows published packages and resources, and no others", async () => {
    const { result } = await (
      await get("/api/3/action/package_show", { method: "POST", body: '{"id":"soils"}' })
    ).json();
    expect((await action("resource_show", { id: result.resources[1].id })).result).toMatchObject({
      name: "Map",
      package_id: full?.id,
    });
    for (const dataset of [gone, pending]) {
      expect((await action("package_show", { id: dataset!.id })).error.__type).toBe("Not Found Error");
    }
    expect((await action("package_list", { offset: "1" })).result).toHaveLength(BULK + 1);
    expect((await action("organization_list")).result).toEqual(["bulk", "soil-office"]);
    expect((await action("status_show")).result.site_url).toBe(portal.url);
    expect((await get("/api/3/action/package_create")).status).toBe(400);
  });

  it("dates a package by its arrival, whatever its id says", async () => {
    await db.dataset.update({
      where: { key: full!.key },
      data: { createdAt: new Date("2020-02-03T04:05:06.007Z") },
    });
    expect((await action("package_show", { id: full!.id })).result.metadata_created).toBe(
      "2020-02-03T04:05:06.007000",
    );
    await db.dataset.update({ where: { key: full!.key }, data: { createdAt: full!.createdAt } });
  });

  it("names a resource after its table, and still knows its earlier id", async () => {
    const table = await db.dataTable.create({
      data: { datasetKey: full!.key, title: "Samples", url: "https://example.org", current: "{}" },
    });
    for (const id of [table.id, `${full?.id}_0`]) {
      expect((await action("resource_show", { id })).result).toMatchObject({
        id: table.id,
        datastore_active: true,
      });
    }
  });
});

it("redirects CKAN's links, and serves one dataset as DCAT", async () => {
  const follow = async (path: string) =>
    get(path).then(({ status, headers }) => [status, headers.get("location")]);
  expect(await follow("/dataset/soils/resource/1")).toEqual([301, `/datasets/${full?.id}`]);
  expect(await follow("/dataset/remote-id")).toEqual([301, `/datasets/${overridden?.id}`]);
  expect(await follow("/dataset/bulk-7")).toEqual([301, expect.stringContaining("/datasets/")]);
  expect(await follow("/dataset/gone")).toEqual([302, `/datasets/${gone?.id}`]);
  for (const path of ["pending", `${pending?.id}.ttl`, "gone.rdf", "%00"])
    expect(await follow(`/dataset/${path}`)).toEqual([404, null]);
  expect(await text(`/dataset/${full?.id}.ttl`)).toContain('"Sols et eaux"@fr');
});

it("stays well formed whatever a title holds, U+000B and NUL included", async () => {
  const awkward = fc.string({
    unit: fc.oneof(
      fc.constantFrom(...'\0\v\r\n<&"\\%{ \ud800\uffff'),
      fc.string({ unit: "binary", maxLength: 1 }),
    ),
  });
  const samples = ["\v\0", ...fc.sample(awkward, { seed: 27, numRuns: 40 })];
  const drafts = samples.map((odd, index) => ({
    remoteId: String(index),
    title: `Odd ${index} ${odd}.`,
    description: `a${odd}z`,
    translations: { [`x${odd}`]: { title: "Other" } },
    landingPage: `https://example.org/a${odd}`,
    contacts: [{ email: `a${odd}@example.org` }],
  }));
  await seedDatasets(await createRepository(), drafts);

  for (const feed of FEEDS) {
    const { datasets, error } = await harvest(feed);
    const descriptions = datasets.flatMap(({ document }) =>
      document.title.startsWith("Odd") ? document.description : [],
    );
    expect([error, descriptions.sort()], feed.path).toEqual([
      undefined,
      drafts.map(({ description }) => cleanText(description)).sort(),
    ]);
  }
  // Our own reader mends such characters, so it cannot be the judge of this.
  for (const path of [
    "/catalog.rdf?limit=1000",
    "/oai?verb=%0B%00",
    "/oai?verb=GetRecord&metadataPrefix=oai_dc&identifier=%0B%00",
  ]) {
    // eslint-disable-next-line no-control-regex
    expect(await text(path)).not.toMatch(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/);
  }
});

it("passes on the origin of a dataset that came from another portal", async () => {
  const origin = datasetUri(full!.id);
  await seedDatasets(await createRepository(), [{ title: "Borrowed", identifiers: [origin] }]);
  configure({ HARVEST_PUBLIC_URL: portal.url.replace("127.0.0.1", "second.example.org") });
  const feeds = await Promise.all(
    ["/data.json", "/catalog.ttl?limit=1000", "/api/3/action/package_search?q=borrowed"].map((path) =>
      text(path),
    ),
  );
  for (const feed of feeds) expect(feed).toContain(origin);
});
