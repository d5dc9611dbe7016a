import Papa from "papaparse";
import { beforeAll, expect, test } from "vitest";
import { db } from "@/lib/db";
import { sayStored } from "@/lib/messages/stored";
import { api, type Caller, createCaller } from "../support/api";
import { useDatabase } from "../support/database";
import { listedCatalog, numbered } from "../support/listed-catalog";

useDatabase();

let ada: Caller;
beforeAll(async () => void (ada = await createCaller("admin")));

const undo = (job) => api(ada, `POST /jobs/${job.id}/undo`);
const read = async (job) => (await api(ada, `GET /jobs/${job.id}`)).body;
const totals = async (id) => (await api(ada, `GET /history?repositoryId=${id}`)).body.totals;

test.each([
  [5, 1, "held"],
  [4, 1, "held"],
  [3, 1, "held"],
  [4, 2, "withdrawn"],
])("what a source loses when it falls from %i records to %i is %s", async (from, to, outcome) => {
  const { harvest } = await listedCatalog(ada, numbered(from));
  expect((await harvest(numbered(to))).counts).toMatchObject({ held: 0, withdrawn: 0, [outcome]: from - to });
});

test("undoing a run ends only the holds that it began", async () => {
  const { harvest, titles } = await listedCatalog(ada, numbered(8));
  const first = await harvest(numbered(2));
  const second = await harvest(numbered(1));
  expect((await undo(second)).status).toBe(200);
  expect(await titles("waiting=held")).toEqual(
    numbered(8)
      .slice(2)
      .map(({ title }) => title),
  );
  await undo(first);
  expect(await titles("waiting=held")).toEqual([]);
});

test("an approved record whose arrival was undone waits when it comes back, changed or not", async () => {
  const { harvest, titles, repositoryId, firstRun } = await listedCatalog(ada, numbered(2), {
    review: "all",
  });
  await api(ada, "POST /datasets/approve", { repositoryId });
  await undo(firstRun);
  const [same, other] = numbered(2);
  await harvest([same, { ...other, modified: "2026-01-01" }]);
  expect([await titles(), await titles("waiting=new")]).toEqual([[], ["Survey 0", "Survey 1"]]);
});

test("where nothing is reviewed, it is published again", async () => {
  const { harvest, titles, firstRun } = await listedCatalog(ada, numbered(2));
  await undo(firstRun);
  const [same, other] = numbered(2);
  await harvest([same, { ...other, modified: "2026-01-01" }]);
  expect(await titles()).toEqual(["Survey 0", "Survey 1"]);
});

test("undoing a record's return and then its withdrawal publishes it again", async () => {
  const { harvest, titles, repositoryId } = await listedCatalog(ada, numbered(3), { review: "all" });
  await api(ada, "POST /datasets/approve", { repositoryId });
  const runs = [await harvest(numbered(2)), await harvest(numbered(3))];
  for (const run of runs.reverse()) expect((await undo(run)).status).toBe(200);
  expect(await titles()).toHaveLength(3);
});

test("a run whose datasets have been re-linked refuses to be undone, and says why", async () => {
  const { harvest, repositoryId } = await listedCatalog(ada, numbered(2));
  const run = await harvest(
    numbered(2).map((record) => ({ ...record, identifier: `new-${record.identifier}` })),
  );
  await api(ada, `POST /repositories/${repositoryId}/relink`);
  expect(await undo(run)).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining("re-linked") },
  });
  expect(await read(run)).toMatchObject({ undoneAt: null, canUndo: false });
});

test("erasing one of a run's datasets does not keep the others from being put back", async () => {
  const { harvest, dataset, titles } = await listedCatalog(ada, numbered(2));
  const run = await harvest(numbered(2).map((record) => ({ ...record, title: `New ${record.title}` })));
  const { id } = await dataset("New Survey 0");
  await api(ada, `POST /datasets/${id}/takedown`, { reason: "Asked to", erase: true });

  expect((await api(ada, `GET /jobs/${run.id}/records`)).body.items.map(({ title }) => title)).toEqual([
    "Erased by a takedown",
    "New Survey 1",
  ]);
  expect((await undo(run)).status).toBe(200);
  expect(await titles()).toEqual(["Survey 1"]);
});

test("a run whose holds were all dismissed has nothing to undo, and does not block the one before", async () => {
  const { harvest, repositoryId, firstRun } = await listedCatalog(ada, numbered(4));
  const run = await harvest(numbered(1));
  await api(ada, "POST /datasets/dismiss-withdrawal", { repositoryId });
  expect((await undo(run)).body.detail).toContain("nothing to undo");
  expect((await undo(firstRun)).status).toBe(200);
});

test("confirmed withdrawals are counted once, with who decided, until the decision is undone", async () => {
  const { harvest, repositoryId, dataset } = await listedCatalog(ada, numbered(43));
  const [first, second] = [await harvest(numbered(2)), await harvest(numbered(2))];
  await api(ada, "POST /datasets/dismiss-withdrawal", { ids: [(await dataset("Survey 2")).id] });
  const decision = (await api(ada, "POST /datasets/confirm-withdrawal", { repositoryId })).body;

  expect((await totals(repositoryId)).withdrawn).toBe(40);
  const by = ada.actor.name;
  const decided = [
    { verdict: "confirmed", by, count: 40 },
    { verdict: "dismissed", by, count: 1 },
  ];
  expect(await read(first)).toMatchObject({
    counts: { withdrawn: 40, held: 1 },
    holds: { waiting: 0, decided },
  });
  expect(await read(second)).toMatchObject({
    counts: { withdrawn: 0, held: 41 },
    holds: { waiting: 0, decided },
  });

  await api(ada, `POST /decisions/${decision.id}/undo`);
  expect((await totals(repositoryId)).withdrawn).toBe(0);
  expect(await read(first)).toMatchObject({ counts: { withdrawn: 0, held: 41 }, holds: { waiting: 40 } });
});

test("a hold that ends because its record is back no longer waits on the run's page", async () => {
  const { harvest } = await listedCatalog(ada, numbered(4));
  const run = await harvest(numbered(1));
  await harvest(numbered(4));
  await harvest(numbered(1));
  expect((await read(run)).holds).toEqual({ waiting: 0, decided: [], lapsed: 3 });
});

test("dry and undone runs are marked, and the figures, the filter and the export agree", async () => {
  const { harvest, repositoryId } = await listedCatalog(ada, numbered(3));
  await harvest(numbered(10), { dryRun: true });
  await undo(await harvest(numbered(5)));

  expect(await totals(repositoryId)).toMatchObject({ added: 3, runs: { succeeded: 3 } });
  expect((await api(ada, `GET /jobs?repositoryId=${repositoryId}&with=added`)).body.total).toBe(1);
  const { text } = await api(ada, `GET /history/export?repositoryId=${repositoryId}`);
  expect(Papa.parse(text.trim(), { header: true }).data).toMatchObject([
    { added: "0", withoutEffect: "Undone: 2 added", undoneAt: expect.stringMatching(/^2/) },
    { added: "0", withoutEffect: "Not applied: 7 added", dryRun: "true" },
    { added: "3", withoutEffect: "" },
  ]);
});

test("two people who undo a run at once leave one true audit entry", async () => {
  const { firstRun } = await listedCatalog(ada, numbered(300));
  await Promise.all([undo(firstRun), undo(firstRun)]);
  const entries = await db.auditEvent.findMany({ where: { action: "job.undo", subjectId: firstRun.id } });
  expect(entries.map(({ summary }) => sayStored(summary))).toEqual([
    "Undid a run of Test catalog, which put back 300 datasets",
  ]);
});
