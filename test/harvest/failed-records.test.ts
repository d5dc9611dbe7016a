import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { configure } from "@/lib/config";
import { db } from "@/lib/db";
import { getJob } from "@/lib/harvest/jobs/get-job";
import { findHarvester } from "@/lib/harvesters/registry";
import { FORGET_SOURCE } from "@/lib/jobs/schedule";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import ckan, { ckanPortal } from "../sources/ckan";
import csw from "../sources/csw";
import dataJson, { hydraFeed } from "../sources/dcat";
import oaiPmh from "../sources/oai-pmh";
import { type MockProtocol, mockRecord } from "../sources/source";
import { tamperable } from "../sources/tamperable";
import waf from "../sources/waf";
import { useDatabase } from "../support/database";
import { harvestNow } from "../support/fixtures";
import { editPages } from "../support/misbehaving-ckan";
import { NOTHING, scenario } from "../support/scenario";

useDatabase();
beforeAll(() => configure({ HARVEST_RETRIES: "0" }));

const BAD = mockRecord(23);

/** CKAN's name stands in for a missing title, so that goes too. */
function nameless(protocol: MockProtocol): MockProtocol {
  const portal = tamperable(protocol);
  portal.interfere = async (answer) => {
    const body = (await answer()) as { result?: { results?: object[] } };
    for (const found of (body.result?.results ?? [body.result ?? {}]) as { title: string; name: string }[])
      if (!found.title) found.name = "";
    return body;
  };
  return portal;
}

async function withUntitledRecord(protocol: string, mock: MockProtocol, options = {}) {
  const world = await scenario(
    { count: 40, pageSize: 5 },
    { protocol, options: JSON.stringify(options) },
    mock,
  );
  world.source.put({ ...BAD, title: "" });
  expect(await world.harvest()).toMatchObject({ status: "partial", counts: { added: 39, failed: 1 } });

  /** A regular run, with how many requests it took. */
  async function harvest() {
    const before = world.source.requests.length;
    return { ...(await world.harvest()), requests: world.source.requests.length - before };
  }
  return { ...world, harvest };
}

describe.each([
  ["CKAN", "ckan", nameless(ckan), {}],
  ["CKAN that ignores a search by id", "ckan", nameless(ckanPortal({ idFilter: "ignored" })), {}],
  ["CKAN that refuses a search by id", "ckan", nameless(ckanPortal({ idFilter: "refused" })), {}],
  ["CSW", "csw", csw, {}],
  ["CSW with a filter", "csw", csw, { filter: "AnyText like '%district%'" }],
  ["OAI-PMH", "oai-pmh", oaiPmh, {}],
  ["a paged DCAT feed", "dcat", hydraFeed, {}],
  ["a web folder", "waf", waf, {}],
])("one record of %s has no title", (_, protocol, mock, options) => {
  const unchanged = protocol === "waf" ? 39 : 0;

  test("runs stay incremental, and try it until it is mended under its old date", async () => {
    const { source, harvest, reload, publicTitles } = await withUntitledRecord(protocol, mock, options);
    for (let run = 0; run < 2; run++) {
      const job = await harvest();
      expect(job).toMatchObject({ status: "partial", counts: { ...NOTHING, unchanged, failed: 1 } });
      expect(job.requests).toBeLessThanOrEqual(4);
      expect(job.processed).toBe(job.total ?? job.processed);
      expect(await reload()).toMatchObject({ lastSuccessAt: new Date(job.endedAt!), failures: 0 });
    }

    source.put(BAD);
    expect(await harvest()).toMatchObject({
      status: "succeeded",
      counts: { ...NOTHING, unchanged, added: 1 },
    });
    expect(await publicTitles()).toContain(BAD.title);
    expect((await reload()).failedRecords).toBeNull();
  });

  test("it is no longer tried once it is gone", async () => {
    const { source, harvest, reload } = await withUntitledRecord(protocol, mock, options);
    source.remove(BAD.id);
    const job = await getJob(COMMAND_LINE, await harvest());
    // The source's total has fallen, so the others are named.
    expect(job).toMatchObject({ status: "succeeded", counts: { ...NOTHING, unchanged: 39 } });
    expect(JSON.stringify(job.log)).toContain("no longer has 1 record that failed");
    expect((await reload()).failedRecords).toBeNull();
  });
});

test("a failed record that has changed is read once", async () => {
  const { source, harvest } = await withUntitledRecord("ckan", nameless(ckan));
  source.put({ id: BAD.id, title: "Mended" });
  expect(await harvest()).toMatchObject({
    status: "succeeded",
    counts: { ...NOTHING, added: 1 },
    // The changes, and the total.
    requests: 2,
  });
});

test("a failed record that has moved to another page of a feed is found there", async () => {
  const { source, harvest } = await withUntitledRecord("dcat", hydraFeed);
  for (let index = 0; index < 7; index++) source.remove(mockRecord(index).id);
  // As many arrive at the end, so that the total hides the move.
  for (let index = 40; index < 47; index++) source.put(mockRecord(index));
  expect((await harvest()).counts).toEqual({ ...NOTHING, failed: 1 });
  expect(await harvest()).toMatchObject({ counts: { failed: 1 }, requests: 3 });
});

test("a data.json with a failing record is not passed over as unchanged", async () => {
  const { source, harvest, reload } = await withUntitledRecord("dcat", dataJson);
  const job = await harvest();
  expect(job).toMatchObject({ status: "partial", counts: { unchanged: 39, failed: 1 } });
  expect((await reload()).lastSuccessAt).toEqual(new Date(job.endedAt!));
  source.put(BAD);
  expect((await harvest()).counts).toMatchObject({ added: 1, failed: 0 });
  expect((await harvest()).counts).toEqual(NOTHING);
});

test("a file that could not be fetched is fetched again, and no other", async () => {
  const folder = tamperable(waf);
  const { source, harvest } = await scenario({ count: 30 }, { protocol: "waf" }, folder);
  folder.interfere = (answer, url, response) =>
    url.pathname.includes(BAD.id) ? response.writeHead(503).end() : answer();
  expect((await harvest()).counts).toMatchObject({ added: 29, failed: 1 });
  folder.interfere = undefined;
  const before = source.requests.length;
  expect((await harvest()).counts).toEqual({ ...NOTHING, added: 1, unchanged: 29 });
  expect(source.requests.length - before).toBe(2);
});

test("a record that cannot be asked for again stays failed", async () => {
  const portal = tamperable(oaiPmh);
  const { source, harvest } = await withUntitledRecord("oai-pmh", portal);
  source.put(BAD);
  portal.interfere = (answer, url, response) =>
    url.searchParams.get("verb") === "GetRecord" ? response.writeHead(500).end() : answer();
  expect(await harvest()).toMatchObject({ status: "partial", counts: { ...NOTHING, failed: 1 } });
  portal.interfere = undefined;
  expect(await harvest()).toMatchObject({ status: "succeeded", counts: { ...NOTHING, added: 1 } });
});

test("a run that breaks off, or a dry run, forgets no failed record", async () => {
  const portal = tamperable(oaiPmh);
  const { source, harvest, repositoryId, reload } = await withUntitledRecord("oai-pmh", portal);
  const { lastSuccessAt } = await reload();
  source.put(BAD);
  expect((await harvestNow({ id: repositoryId }, { dryRun: true })).counts).toEqual({ ...NOTHING, added: 1 });
  portal.interfere = (_answer, _url, response) => response.writeHead(503).end();
  expect((await harvest()).status).toBe("failed");
  expect(await reload()).toMatchObject({ lastSuccessAt });
  portal.interfere = undefined;
  expect((await harvest()).counts).toEqual({ ...NOTHING, added: 1 });
});

test("only identifiers are remembered, and not for another source", async () => {
  const { harvest, reload, repositoryId } = await withUntitledRecord("ckan", nameless(ckan));
  expect(JSON.parse((await reload()).failedRecords!)).toEqual([{ remoteId: BAD.id }]);
  await db.repository.update({ where: { id: repositoryId }, data: FORGET_SOURCE });
  const job = await getJob(COMMAND_LINE, await harvest());
  expect(job.counts).toMatchObject({ unchanged: 39, failed: 1 });
  expect(JSON.stringify(job.log)).not.toContain("Trying again");
});

test("a record with no identifier can be tried again only by listing everything", async () => {
  const portal = tamperable(ckan);
  const { harvest, reload } = await scenario({ count: 30 }, {}, portal);
  portal.interfere = editPages(({ results }) => Object.assign(results[23] ?? {}, { id: "", name: "" }));
  const job = await harvest();
  expect((await reload()).lastSuccessAt).toEqual(new Date(job.endedAt!));
  portal.interfere = undefined;
  expect((await harvest()).counts).toEqual({ ...NOTHING, added: 1, unchanged: 29 });
});

test("a source whose every record fails has not been harvested", async () => {
  const { source, harvest, reload } = await scenario({}, { protocol: "csw" });
  source.put({ ...BAD, title: "" });
  expect([(await harvest()).status, (await harvest()).status]).toEqual(["failed", "failed"]);
  expect((await reload()).lastSuccessAt).toBeNull();
});

test("a harvester that cannot ask for one record is asked for everything until that one is mended", async () => {
  const harvester = await findHarvester("oai-pmh");
  const { reread } = harvester;
  delete harvester.reread;
  onTestFinished(() => void Object.assign(harvester, { reread }));

  const { source, harvest } = await withUntitledRecord("oai-pmh", oaiPmh);
  expect((await harvest()).counts).toEqual({ ...NOTHING, unchanged: 39, failed: 1 });
  source.put(BAD);
  expect((await harvest()).counts).toEqual({ ...NOTHING, unchanged: 39, added: 1 });
  expect((await harvest()).counts).toEqual(NOTHING);
});
