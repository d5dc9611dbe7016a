import { expect, test } from "vitest";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db } from "@/lib/db";
import { getJob } from "@/lib/harvest/jobs/get-job";
import { listJobRecords } from "@/lib/harvest/jobs/list-job-records";
import { undoJob } from "@/lib/harvest/jobs/undo-job";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { decide } from "@/lib/review/decide";
import { useDatabase } from "../support/database";
import { editPages, misbehavingCkan } from "../support/misbehaving-ckan";
import { NOTHING, scenario } from "../support/scenario";

useDatabase();

const recordsOf = async ({ id }: { id: string }) =>
  (await listJobRecords(COMMAND_LINE, { id, limit: 50, offset: 0 })).items;
const publicDocument = async (id: string) => (await readPublicDatasets({ ids: [id] }))[0]?.document;

test("a record listed twice, or harvested twice at once, is stored once", async () => {
  const portal = misbehavingCkan();
  portal.interfere = editPages(({ results }) => void results.splice(1, 0, results[0]!));
  const { full, datasets } = await scenario({ count: 5 }, {}, portal);
  const [first, second] = await Promise.all([full(), full()]);
  expect(first.counts).toEqual({ ...NOTHING, added: 5, skipped: 1 });
  expect(second.id).toBe(first.id);
  expect(await datasets()).toHaveLength(5);
});

test("two sources may use the same identifier", async () => {
  const [one, two] = [await scenario(), await scenario()];
  one.source.put({ id: "1", title: "Parks" });
  two.source.put({ id: "1", title: "Schools" });
  await one.full();
  await two.full();
  expect([await one.publicTitles(), await two.publicTitles()]).toEqual([["Parks"], ["Schools"]]);
});

test("a rename at the source keeps the dataset's URL", async () => {
  const { source, harvest, dataset } = await scenario();
  source.put({ id: "1", title: "Old name" });
  await harvest();
  const { id } = await dataset("Old name");
  source.put({ id: "1", title: "New name" });
  expect((await harvest()).counts).toEqual({ ...NOTHING, updated: 1 });
  expect((await publicDocument(id))?.title).toBe("New name");
});

test("control characters in a title or an error are stored harmlessly", async () => {
  const portal = misbehavingCkan();
  const { source, full, publicTitles } = await scenario({}, {}, portal);
  source.put({ id: "1", title: "Rain\u000b\u0000fall \ud800" });
  await full();
  expect(await publicTitles()).toEqual(["Rain fall"]);

  portal.interfere = () => ({ success: false, error: { message: "Bad\u0000\u000bday" } });
  expect((await full()).error).toMatch(/Bad +day/);
});

test("the publisher's modified date survives a re-harvest", async () => {
  const { source, full, dataset } = await scenario();
  source.put({ id: "1", title: "Tides", modified: "2020-05-04T03:02:01Z" });
  await full();
  expect((await full()).counts).toEqual({ ...NOTHING, unchanged: 1 });
  const { id, revisedAt } = await dataset("Tides");
  expect((await publicDocument(id))?.modified).toBe("2020-05-04T03:02:01Z");
  expect(Date.parse(revisedAt)).toBeGreaterThan(Date.now() - 60_000);
});

test("500 records with one fault make one group with field, fix and examples", async () => {
  const portal = misbehavingCkan();
  portal.interfere = editPages(({ results }) =>
    results.forEach((found) => Object.assign(found, { title: "", name: "" })),
  );
  const { full } = await scenario({ count: 500 }, {}, portal);
  const job = await getJob(COMMAND_LINE, await full());
  expect(job).toMatchObject({ status: "failed", remedy: "source" });
  expect(job.errorGroups).toMatchObject([
    { field: "title", count: 500, message: expect.stringContaining("Give it one") },
  ]);
  expect(job.errorGroups[0]?.examples).toHaveLength(5);
});

async function afterADaysChanges(review = "none") {
  const world = await scenario({ count: 10 }, { review });
  await world.full();
  await decide(COMMAND_LINE, "approve", { repositoryId: world.repositoryId });
  const titles = await world.publicTitles();
  world.source.put({ id: "new", title: "Brand new" });
  world.source.put({ id: "record-000001", title: "Renamed" });
  world.source.remove("record-000002");
  return { ...world, titles };
}
const DAYS_COUNTS = { ...NOTHING, added: 1, updated: 1, withdrawn: 1, unchanged: 8 };

test("a dry run reports what the real run then does, and changes nothing", async () => {
  const { harvest, full, datasets, reload } = await afterADaysChanges();
  const before = [await datasets(), await reload()];

  const dry = await harvest({ mode: "full", dryRun: true });
  expect(dry.counts).toEqual(DAYS_COUNTS);
  expect([await datasets(), await reload()]).toEqual(before);

  const real = await full();
  expect(real.counts).toEqual(DAYS_COUNTS);
  const essence = async (job: { id: string }) =>
    (await recordsOf(job)).map(({ outcome, remoteId, title, changes }) => ({
      outcome,
      remoteId,
      title,
      changes,
    }));
  expect(await essence(dry)).toEqual(await essence(real));
  expect((await essence(real)).find((record) => record.outcome === "updated")?.changes).toContainEqual({
    field: "title",
    before: "Bus stops in district 1",
    after: "Renamed",
  });
});

test.each(["none", "all"])(
  "undo puts a run back and pauses the schedule, under review policy %s",
  async (review) => {
    const { full, harvest, publicTitles, titles, reload, repositoryId, dataset } =
      await afterADaysChanges(review);
    const job = await full();
    await decide(COMMAND_LINE, "approve", { repositoryId });
    const added = await dataset("Brand new");

    await undoJob(COMMAND_LINE, job);
    expect(await publicTitles()).toEqual(titles);
    expect(await reload()).toMatchObject({ paused: true, watermark: null, validators: null });
    await expect(undoJob(COMMAND_LINE, job)).rejects.toThrow("already been undone");

    expect((await harvest()).counts).toEqual(DAYS_COUNTS);
    expect((await dataset("Brand new")).id).toBe(added.id);
  },
);

test("only the latest run that changed something can be undone", async () => {
  const { source, full } = await scenario({ count: 3 });
  const first = await full();
  source.put({ id: "later" });
  await full();
  await expect(undoJob(COMMAND_LINE, first)).rejects.toThrow("undo that one first");
});

test("a re-import maps stored originals offline, and a better mapping needs no approval", async () => {
  const { source, full, harvest, datasets, repositoryId } = await scenario({ count: 4 }, { review: "all" });
  await full();
  const [approved, rejected] = await datasets();
  await decide(COMMAND_LINE, "reject", { ids: [rejected!.id] });
  await decide(COMMAND_LINE, "approve", { repositoryId });
  const asked = source.requests.length;

  await db.repository.update({
    where: { id: repositoryId },
    data: { options: JSON.stringify({ defaultTags: ["remapped"] }) },
  });
  expect((await harvest({ reimport: true })).counts).toEqual({ ...NOTHING, updated: 4 });
  expect(source.requests).toHaveLength(asked);
  expect((await publicDocument(approved!.id))?.keywords).toContain("remapped");
  expect((await datasets()).map(({ status, pending }) => pending ?? status)).toEqual([
    "published",
    "rejected",
    "published",
    "published",
  ]);
});

test("a better mapping needs no approval even where the original has drifted", async () => {
  const portal = misbehavingCkan();
  const { full, datasets, repositoryId } = await scenario({ count: 2 }, { review: "all" }, portal);
  await full();
  await decide(COMMAND_LINE, "approve", { repositoryId });

  portal.interfere = editPages(({ results }) =>
    results.forEach((found) => (found.tracking_summary = { total: 99 })),
  );
  expect((await full()).counts).toEqual({ ...NOTHING, unchanged: 2 });
  await db.repository.update({
    where: { id: repositoryId },
    data: { options: JSON.stringify({ defaultTags: ["remapped"] }) },
  });
  expect((await full()).counts).toEqual({ ...NOTHING, updated: 2 });
  expect((await datasets()).map((dataset) => dataset.pending)).toEqual([null, null]);
});

test("a locked field keeps its published value while the others follow the source", async () => {
  const portal = misbehavingCkan();
  const { source, full, dataset } = await scenario({}, { lockedFields: '["title"]' }, portal);
  source.put({ id: "1", title: "Kept" });
  await full();
  portal.interfere = editPages(({ results }) =>
    results.forEach((found) => Object.assign(found, { title: "Ignored", notes: "Followed" })),
  );
  await full();
  expect(await publicDocument((await dataset("Kept")).id)).toMatchObject({
    title: "Kept",
    description: "Followed",
  });
});
