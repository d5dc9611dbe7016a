import { expect, test } from "vitest";
import { readOriginal } from "@/lib/catalog/original";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { deleteRevisions } from "@/lib/catalog/revision-content";
import { db, dialect, sql, transaction } from "@/lib/db";
import { listJobRecords } from "@/lib/harvest/jobs/list-job-records";
import { undoJob } from "@/lib/harvest/jobs/undo-job";
import { COMMAND_LINE as ADMIN } from "@/lib/model/account/actor";
import { decide, undoDecision } from "@/lib/review/decide";
import { getStaffDataset } from "@/lib/review/staff-datasets";
import { takeDown } from "@/lib/review/take-down";
import { api, createCaller } from "../support/api";
import { useDatabase } from "../support/database";
import { editPages, misbehavingCkan } from "../support/misbehaving-ckan";
import { NOTHING, scenario } from "../support/scenario";

useDatabase();

const [UNCHANGED, UPDATED] = [
  { ...NOTHING, unchanged: 1 },
  { ...NOTHING, updated: 1 },
];
const day = (number: number) => `2024-05-${10 + number}T08:00:00Z`;

async function approvedPackage(fields = {}) {
  const portal = misbehavingCkan();
  const world = await scenario({}, { review: "all", ...fields }, portal);
  const approve = () => decide(ADMIN, "approve", { repositoryId: world.repositoryId });
  world.source.put({ id: "1", title: "Tides", modified: day(0) });
  await world.full();
  const approval = await approve();
  const { id } = await world.dataset("Tides");
  return {
    ...world,
    id,
    approve,
    approval,
    async harvestWith(edit: (found) => unknown) {
      portal.interfere = editPages(({ results }) => results.forEach(edit));
      return (await world.full()).counts;
    },
    async harvestOn(number: number) {
      world.source.put({ id: "1", modified: day(number) });
      return world.full();
    },
    detail: () => getStaffDataset(ADMIN, { id }),
    revisions: () => db.revision.findMany({ where: { dataset: { id } }, orderBy: { id: "asc" } }),
    shown: async () => (await readPublicDatasets({ ids: [id] }))[0]?.document,
    original: async (search = "") => api(null, `GET /datasets/${id}/original${search}`),
  };
}

test.each<[string, (found) => unknown]>([
  ["the order of keywords and extras", (found) => [found.tags.reverse(), found.extras.reverse()]],
  ["a counter", (found) => Object.assign(found, { num_followers: 9, stats: { views: 7 } })],
  ["a counter among the extras", (found) => found.extras.push({ key: "view_count", value: "12" })],
  ["its organisation's count", (found) => (found.organization.package_count = 812)],
  ["tags made anew", (found) => found.tags.forEach((tag) => (tag.id += "-new"))],
  ["a resource's bookkeeping", (found) => (found.resources[0].datastore_active = true)],
  ["the time of a request", (found) => (found.served = { at: "2026-02-03T04:05:06Z" })],
])("%s makes no revision", async (_what, edit) => {
  const { harvestWith, revisions } = await approvedPackage();
  expect(await harvestWith(edit)).toEqual(UNCHANGED);
  expect(await revisions()).toHaveLength(1);
});

test("a change that no mapping reads waits for review, which shows it, and only then goes out", async () => {
  const { harvestWith, detail, original, approve, revisions } = await approvedPackage();
  const addNote = (note) => (found) => (found.organization.internal = { note });
  expect(await harvestWith(addNote("Call Erika"))).toEqual(UPDATED);
  const first = await detail();
  expect(first).toMatchObject({ pending: "changed", changes: [] });
  expect(first.originalChanges).toEqual({
    items: [{ path: "organization / internal / note", after: "Call Erika" }],
    total: 1,
  });
  expect((await original()).text).not.toContain("Erika");

  await harvestWith(addNote("Call Max"));
  expect((await detail()).etag).not.toBe(first.etag);
  await approve();
  expect((await original()).text).toContain("Call Max");
  const statuses = (await revisions()).map(async ({ id }) => (await original(`?revisionId=${id}`)).status);
  expect(await Promise.all(statuses)).toEqual([403, 404, 200]);
});

test("new dates carry no other change past review, and going back to what is public needs none", async () => {
  const { source, harvestWith, detail, original } = await approvedPackage();
  source.put({ id: "1", modified: day(1) });
  await harvestWith((found) => (found.organization.internal = "Call Erika"));
  expect((await detail()).pending).toBe("changed");
  expect((await original()).text).not.toContain("Erika");
  await harvestWith((found) => found.tags.reverse());
  expect((await detail()).pending).toBeNull();
});

test("a better mapping carries no other change past review", async () => {
  const { harvestWith, detail, repositoryId } = await approvedPackage();
  await db.repository.update({ where: { id: repositoryId }, data: { options: '{"defaultTags":["new"]}' } });
  await harvestWith((found) => (found.organization.internal = "Call Erika"));
  expect((await detail()).pending).toBe("changed");
});

test("a mapped time or order is no noise", async () => {
  const { harvestWith, detail, approve } = await approvedPackage();
  await harvestWith((found) => found.resources.reverse());
  expect((await detail()).pending).toBe("changed");
  const ending = (value) => (found) => found.extras.push({ key: "temporal_end", value });
  await harvestWith(ending("2024-01-01T10:00:00Z"));
  await approve();
  await harvestWith(ending("2024-01-01T11:00:00Z"));
  expect((await detail()).pending).toBe("changed");
});

test("a change to a locked field alone makes no revision, and one beside a lock does", async () => {
  const { harvestWith } = await approvedPackage({ lockedFields: '["description"]' });
  expect(await harvestWith((found) => (found.notes = "Ignored"))).toEqual(UNCHANGED);
  expect(await harvestWith((found) => (found.organization.internal = "Note"))).toEqual(UPDATED);
});

test("changes of dates keep a few bytes each, and all of their history", async () => {
  const { id, harvestOn, revisions, detail } = await approvedPackage();
  const originals = [];
  let job;
  for (let number = 1; number <= 4; number++) {
    originals.push(await readOriginal((await revisions()).at(-1)!.id));
    job = await harvestOn(number);
  }
  expect((await detail()).pending).toBeNull();

  const found = (await api(null, "GET /datasets?q=tides&limit=100")).body.items;
  expect(found).toContainEqual(expect.objectContaining({ id, modified: day(4) }));

  const earlier = (await revisions()).slice(0, -1);
  for (const { document, original } of earlier) expect(document.length + original.length).toBeLessThan(200);
  expect(await Promise.all(earlier.map((revision) => readOriginal(revision.id)))).toEqual(originals);
  for (const caller of [null, await createCaller("admin")]) {
    const { body } = await api(caller, `GET /datasets/${id}/revisions/${earlier[1]!.id}`);
    expect(body.changes).toEqual([{ field: "modified", before: day(0), after: day(1) }]);
  }
  expect((await listJobRecords(ADMIN, { id: job!.id, limit: 5, offset: 0 })).items).toMatchObject([
    { changes: [{ field: "modified", before: day(3), after: day(4) }] },
  ]);
});

test("undoing changes of dates brings back each whole revision", async () => {
  const { harvestOn, shown, original } = await approvedPackage();
  const before = [await shown(), (await original()).text];
  const [first, second] = [await harvestOn(1), await harvestOn(2)];
  await undoJob(ADMIN, second);
  expect((await shown())?.modified).toBe(day(1));
  await undoJob(ADMIN, first);
  expect([await shown(), (await original()).text]).toEqual(before);
  expect((await harvestOn(3)).counts).toEqual(UPDATED);
});

test("undoing an approval after changes of dates publishes what it replaced", async () => {
  const { source, full, harvestOn, approve, shown } = await approvedPackage();
  await harvestOn(1);
  source.put({ id: "1", title: "Currents", modified: day(2) });
  await full();
  await harvestOn(3);
  const approval = await approve();
  await harvestOn(4);
  await undoDecision(ADMIN, approval);
  expect(await shown()).toMatchObject({ title: "Tides", modified: day(1) });
});

test("deleting a revision loses no other, and an erasure leaves no patch", async () => {
  const { id, harvestOn, revisions } = await approvedPackage();
  for (const number of [1, 2, 3]) await harvestOn(number);
  const [first, , third] = await revisions();
  const original = await readOriginal(first!.id);
  await transaction((tx) => deleteRevisions(tx, [third!]));
  expect(await readOriginal(first!.id)).toEqual(original);
  await takeDown(ADMIN, { id, reason: "Personal data", erase: true });
  expect(await revisions()).toMatchObject([{ title: "Erased by a takedown", baseId: null }]);
});

test("a change of dates takes under 1 KB of the database", async () => {
  const { source, full } = await scenario({}, { review: "none" });
  const RECORDS = 100;
  const harvestOn = async (number: number) => {
    for (let id = 0; id < RECORDS; id++) source.put({ id: String(id), modified: day(number) });
    await full();
    // PostgreSQL frees room later, when it vacuums.
    const [{ bytes }] = await sql.all<{ bytes: number }>(
      dialect().provider === "sqlite"
        ? "SELECT sum(pgsize) AS bytes FROM dbstat WHERE name = 'Revision'"
        : 'SELECT sum(pg_column_size(document) + pg_column_size(original)) AS bytes FROM "Revision"',
    );
    return Number(bytes);
  };
  const before = await harvestOn(0);
  await harvestOn(1);
  expect(((await harvestOn(2)) - before) / RECORDS / 2).toBeLessThan(1000);
});
