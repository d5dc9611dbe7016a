import { describe, expect, test } from "vitest";
import { db } from "@/lib/db";
import { getJob } from "@/lib/harvest/jobs/get-job";
import { needsHold } from "@/lib/harvest/run/settle-withdrawals";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { decide, undoDecision } from "@/lib/review/decide";
import { overrideFields } from "@/lib/review/override-fields";
import { listRelinkOffers, relink } from "@/lib/review/relink";
import csw from "../sources/csw";
import type { MockProtocol } from "../sources/source";
import stac from "../sources/stac";
import { type Interference, tamperable } from "../sources/tamperable";
import { api } from "../support/api";
import { useDatabase } from "../support/database";
import { editPages, misbehavingCkan } from "../support/misbehaving-ckan";
import { NOTHING, scenario } from "../support/scenario";

useDatabase();

describe("a bad day at the source withdraws nothing", () => {
  const laterPages = (interfere: Interference): Interference => {
    let pages = 0;
    return (answer, ...rest) => (pages++ === 0 ? answer() : interfere(answer, ...rest));
  };
  const repeatFirstPage = (): Interference => {
    let first: unknown;
    return async (answer) => (first ??= await answer());
  };

  test.each<[string, () => Interference, string, RegExp]>([
    ["an error status", () => (_, __, response) => response.writeHead(500).end(), "failed", /500/],
    [
      "an error in a 200",
      () => () => ({ success: false, error: { message: "Solr is down" } }),
      "failed",
      /Solr is down/,
    ],
    [
      "a web page in a 200",
      () => () => "<!doctype html><html><body>Maintenance</body></html>",
      "failed",
      /web page/i,
    ],
    [
      "a body cut short",
      () => laterPages(() => '{"success":true,"result":{"count":70,"resu'),
      "partial",
      /cut short|JSON/i,
    ],
    [
      "a short count",
      () => laterPages(editPages((result) => void (result.results = []), { alsoIds: true })),
      "partial",
      /100|70/,
    ],
    ["the same page again", repeatFirstPage, "partial", /same|again|repeat/i],
  ])("%s", async (_name, interference, status, reason) => {
    const portal = misbehavingCkan();
    const { full, reload, datasets } = await scenario({ count: 100, pageSize: 30 }, {}, portal);
    await full();
    const { watermark } = await reload();

    portal.interfere = interference();
    const job = await full();
    expect(job).toMatchObject({ status, counts: { withdrawn: 0, held: 0 } });
    expect(job.error).toMatch(reason);
    expect((await datasets()).filter((dataset) => dataset.status === "published")).toHaveLength(100);
    expect((await reload()).watermark).toEqual(watermark);
  });

  test("records with no identifier", async () => {
    const portal = misbehavingCkan();
    const { full } = await scenario({ count: 20 }, {}, portal);
    await full();
    portal.interfere = editPages(({ results }) => Object.assign(results[3]!, { id: null, name: null }));
    const job = await full();
    expect(job).toMatchObject({
      status: "partial",
      counts: { unchanged: 19, failed: 1, withdrawn: 0, held: 0 },
    });
  });
});

test.each([
  [1, 1, true],
  [3, 3, true],
  [4, 5, true],
  [4, 8, false],
  [5, 24, true],
  [5, 25, false],
  [20, 100, false],
  [21, 100, true],
])("losing %i of %i datasets is held: %s", (missing, before, held) => {
  expect(needsHold(missing, before)).toBe(held);
});

test("a mass disappearance waits for an administrator", async () => {
  const { source, full, harvest, publicTitles, repositoryId } = await scenario({ count: 100 });
  await full();
  const lost = source.records.slice(10);
  for (const { id } of lost) source.remove(id);

  expect(await full()).toMatchObject({
    status: "succeeded",
    counts: { ...NOTHING, unchanged: 10, held: 90 },
  });
  expect(await publicTitles()).toHaveLength(100);

  // They come back with their old dates, and even a regular run sees them and ends their holds.
  for (const record of lost.slice(2)) source.put(record);
  expect((await harvest()).counts).toEqual({ ...NOTHING, unchanged: 98, held: 2 });

  const decision = await decide(COMMAND_LINE, "confirm-withdrawal", { repositoryId });
  expect(await publicTitles()).toHaveLength(98);
  await undoDecision(COMMAND_LINE, decision);
  expect(await publicTitles()).toHaveLength(100);

  expect(await decide(COMMAND_LINE, "dismiss-withdrawal", { repositoryId })).toMatchObject({ changed: 2 });
  expect(await db.dataset.count({ where: { repositoryId, heldAt: { not: null } } })).toBe(0);
  expect(await publicTitles()).toHaveLength(100);
});

test("a record that comes back keeps its id, approval and edits", async () => {
  const { source, full, harvest, dataset, repositoryId } = await scenario({ count: 10 }, { review: "all" });
  await full();
  await decide(COMMAND_LINE, "approve", { repositoryId });
  const record = source.records[4]!;
  const { id } = await dataset(record.title);
  await overrideFields(COMMAND_LINE, { id, overrides: { title: "A curator's title" } });

  source.remove(record.id);
  await full();
  expect((await api(null, `GET /datasets/${id}`)).status).toBe(410);

  source.put(record);
  expect((await harvest()).counts).toEqual({ ...NOTHING, added: 1, unchanged: 9 });
  expect((await api(null, `GET /datasets/${id}`)).text).toContain("A curator's title");
});

test("a dropped record is withdrawn and leaves search with it", async () => {
  const { source, full, publicTitles } = await scenario({ count: 9 });
  source.put({ id: "doomed", title: "Quokka census" });
  await full();
  expect((await api(null, "GET /datasets?q=quokka")).body.total).toBe(1);

  source.remove("doomed");
  expect((await full()).counts).toEqual({ ...NOTHING, unchanged: 9, withdrawn: 1 });
  expect((await api(null, "GET /datasets?q=quokka")).body.total).toBe(0);
  expect(await publicTitles()).toHaveLength(9);
});

test("regular runs alone notice within a week an edit that kept its date", async () => {
  const { source, harvest, repositoryId } = await scenario({ count: 10 });
  await harvest();
  source.put({ ...source.records[0]!, title: "Corrected" });
  expect((await harvest()).counts).toEqual(NOTHING);

  await db.repository.update({
    where: { id: repositoryId },
    data: { lastCompleteAt: new Date(Date.now() - 8 * 86_400_000) },
  });
  expect((await harvest()).counts).toEqual({ ...NOTHING, unchanged: 9, updated: 1 });
});

test("a deletion notice withdraws in a regular run", async () => {
  const { source, harvest } = await scenario({ count: 10 }, { protocol: "oai-pmh" }, deletingOai());
  await harvest();
  source.put({ id: "record-000003", title: "Deleted" });
  expect((await harvest()).counts).toEqual({ ...NOTHING, withdrawn: 1 });
});

function deletingOai(): MockProtocol {
  return {
    path: "/oai",
    handler: (catalog) => (url) => {
      const from = url.searchParams.get("from") ?? "";
      const records = catalog.records
        .filter(({ modified }) => modified >= from)
        .map(({ id, title, modified }) => {
          const header = `<identifier>${id}</identifier><datestamp>${modified.slice(0, 10)}</datestamp>`;
          if (title === "Deleted") return `<record><header status="deleted">${header}</header></record>`;
          return `<record><header>${header}</header><metadata><dc><title>${title}</title><type>Dataset</type></dc></metadata></record>`;
        });
      const verb = url.searchParams.get("verb");
      const body =
        verb === "ListRecords" ? `<ListRecords>${records.join("")}</ListRecords>` : `<error code="badVerb"/>`;
      return `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">${body}</OAI-PMH>`;
    },
  };
}

test.each([csw, stac])(
  "a deletion and an addition in mid-listing hide no live record at $path",
  async (mock) => {
    const shifting = tamperable(mock);
    const protocol = mock === csw ? "csw" : "stac";
    const { source, full } = await scenario({ count: 30, pageSize: 10 }, { protocol }, shifting);
    await full();

    shifting.interfere = (answer, url) => {
      if (/startPosition=11|offset=10/i.test(url.search)) {
        source.remove("record-000000");
        source.put({ id: "record-999999" });
      }
      return answer();
    };
    expect((await full()).counts).toEqual({ ...NOTHING, unchanged: 30, added: 1 });
  },
);

test("a complete run reports a gap between the two sides", async () => {
  const { source, full } = await scenario({ count: 12 });
  expect((await getJob(COMMAND_LINE, await full())).census).toEqual({ atSource: 12, inCatalog: 12 });
  for (const { id } of source.records.slice(6)) source.remove(id);
  expect((await getJob(COMMAND_LINE, await full())).census).toEqual({ atSource: 6, inCatalog: 12 });
});

test("a record that fails to import keeps its last good revision and is tried again", async () => {
  const portal = misbehavingCkan();
  const { full, harvest, publicTitles } = await scenario({ count: 10 }, {}, portal);
  await full();
  const before = await publicTitles();

  portal.interfere = editPages(({ results }) => Object.assign(results[0]!, { title: "", name: "" }));
  expect(await full()).toMatchObject({ status: "partial", counts: { ...NOTHING, unchanged: 9, failed: 1 } });
  expect(await publicTitles()).toEqual(before);

  // Its date is older than the watermark, so it is asked for by name.
  portal.interfere = undefined;
  expect(await harvest()).toMatchObject({ status: "succeeded", counts: { unchanged: 1 } });
});

test("a source that changes its identifiers is held and can be re-linked", async () => {
  const portal = misbehavingCkan();
  const { full, datasets, repositoryId, publicTitles } = await scenario(
    { count: 8 },
    { review: "all" },
    portal,
  );
  await full();
  await decide(COMMAND_LINE, "approve", { repositoryId });
  const before = await datasets();
  await overrideFields(COMMAND_LINE, { id: before[0]!.id, overrides: { title: "Curated" } });
  const titles = await publicTitles();

  portal.interfere = editPages(({ results }) => results.forEach((found) => (found.id = `moved-${found.id}`)));
  expect((await full()).counts).toEqual({ ...NOTHING, added: 8, held: 8 });
  expect((await listRelinkOffers(COMMAND_LINE, { id: repositoryId, limit: 50, offset: 0 })).total).toBe(8);
  expect(await relink(COMMAND_LINE, { id: repositoryId })).toEqual({ relinked: 8 });

  const live = (await datasets()).filter((dataset) => dataset.status !== "withdrawn");
  expect(
    live.map(({ id, remoteId, status, held, pending }) => ({ id, remoteId, status, held, pending })),
  ).toEqual(
    before.map(({ id, remoteId }) => ({
      id,
      remoteId: `moved-${remoteId}`,
      status: "published",
      held: false,
      pending: null,
    })),
  );
  expect(await publicTitles()).toEqual(titles);
  expect((await full()).counts).toEqual({ ...NOTHING, unchanged: 8 });
});
