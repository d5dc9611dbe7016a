import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { configure } from "@/lib/config";
import { findHarvester } from "@/lib/harvesters/registry";
import { db } from "@/lib/db";
import { mockRecord, startSource } from "../sources/source";
import { useDatabase } from "../support/database";
import { readSource } from "../support/read-source";
import { harvesting, PROTOCOLS, rewriting } from "./protocols";

useDatabase();
beforeAll(() => configure({ HARVEST_RETRIES: "0" }));

const ids = (...indexes: number[]) => indexes.map((index) => mockRecord(index).id);

test.each(PROTOCOLS)(
  "$name withdraws nothing on a listing that is cut at 1,000, in no set order",
  async (protocol) => {
    const mock = protocol.mock && { ...protocol.mock, path: protocol.mock.path.replace("=10", "=500") };
    const { source, full, repositoryId } = await harvesting(
      { ...protocol, mock },
      { count: 1002, pageSize: 500 },
    );
    source.withheld = ids(1000, 1001);
    await full();

    source.withheld = ids(3, 700);
    const job = await full();
    expect(job.counts).toMatchObject({ withdrawn: 0, held: 0 });
    // Unless the protocol has another way to them.
    if (job.coverage === "complete")
      expect(job.counts.failed + job.counts.unchanged + job.counts.added).toBe(1002);
    expect(await db.dataset.count({ where: { repositoryId, withdrawnAt: null } })).toBe(1002);
  },
);

test("a listing that has shrunk to a round number is believed", async () => {
  const { source, full } = await harvesting({ name: "", id: "sdmx" }, { count: 1001 });
  await full();
  source.remove(mockRecord(5).id);
  expect(await full()).toMatchObject({ coverage: "complete", counts: { withdrawn: 1 } });
});

describe("past a search window", () => {
  async function read(protocol: string, count: number, searchWindow: number, options = {}) {
    const source = await startSource(protocol, { count, searchWindow });
    onTestFinished(source.close);
    return { source, read: async () => readSource(await findHarvester(protocol), source.url, { options }) };
  }

  test.each([
    ["csw", 15_400, 15_000, { schema: "dublin-core", pageSize: 500 }],
    ["oai-pmh", 2600, 1000, { metadataPrefix: "oai_dc" }],
  ])(
    "%s reaches all %i records by their dates, and counts each once",
    async (protocol, count, window, options) => {
      const { items, datasets, end } = await (await read(protocol, count, window, options)).read();
      expect([items.length, datasets.length, end?.coverage]).toEqual([count, count, "complete"]);
    },
  );

  test("records that share one second and outnumber the window leave the listing unproven", async () => {
    const oai = await read("oai-pmh", 1200, 1000, { metadataPrefix: "oai_dc" });
    for (const record of [...oai.source.records])
      oai.source.put({ ...record, modified: "2024-01-01T10:00:00Z" });
    expect((await oai.read()).end?.coverage).toMatch(/unproven|incomplete/);
  });
});

test("CKAN reads from its database what its index counts and does not send, or lacks while it is rebuilt", async () => {
  let hides = /^$/;
  const edit = (text: string) => {
    const body = JSON.parse(text);
    const { results } = body.result ?? {};
    if (results) body.result.results = results.filter((found: object) => !hides.test(JSON.stringify(found)));
    if (results && hides.source === "000007")
      body.result.count -= results.length - body.result.results.length;
    return JSON.stringify(body);
  };
  const { full } = await harvesting({ name: "", id: "ckan" }, { count: 9 }, rewriting(edit));
  hides = /dataset-record-000007/;
  expect(await full()).toMatchObject({ status: "succeeded", coverage: "complete", counts: { added: 9 } });

  hides = /000007/;
  const job = await full();
  expect(job.counts).toMatchObject({ unchanged: 9, withdrawn: 0 });
  expect(JSON.stringify(job.log)).toContain("lacks 1 dataset that the source still has");
});
