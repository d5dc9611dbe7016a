import { beforeAll, expect, test } from "vitest";
import { api, type Caller, createCaller } from "../support/api";
import { useDatabase } from "../support/database";
import { listedCatalog, numbered } from "../support/listed-catalog";
import { runDueTasks } from "../support/tasks";

useDatabase();

let ada: Caller, bob: Caller;
beforeAll(async () => void ([ada, bob] = [await createCaller("admin"), await createCaller("admin")]));

const waitingCatalog = (count: number) => listedCatalog(ada, numbered(count), { review: "all" });
const decide = async (who: Caller, action: string, body: object) =>
  (await api(who, `POST /datasets/${action}`, body)).body;
const log = async (query = "limit=1") => (await api(ada, `GET /audit?${query}`)).body;

test("an approval from an old page does not overturn a colleague's rejection", async () => {
  const { list, dataset } = await waitingCatalog(1);
  const { items, asOf } = await list();
  const ids = [items[0].id];
  const etag = (await api(ada, `GET /datasets/${ids[0]}`)).headers.get("etag");
  expect(etag).toBe(items[0].etag);
  await decide(bob, "reject", { ids, reason: "No licence" });

  expect(await api(ada, "POST /datasets/approve", { ids }, { "if-match": etag })).toMatchObject({
    status: 412,
    body: { changes: [{ field: "review", value: `Rejected by ${bob.actor.name}: No licence` }] },
  });
  expect(await decide(ada, "approve", { ids, asOf })).toMatchObject({ total: 1, changed: 0 });
  expect(await decide(ada, "approve", { ids, waiting: "new" })).toMatchObject({ total: 1, changed: 0 });
  expect(await dataset("Survey 0")).toMatchObject({
    status: "rejected",
    rejection: { reason: "No licence" },
  });
});

test("a large approval passes over what a colleague rejects before the worker gets there", async () => {
  const { repositoryId, titles } = await waitingCatalog(1002);
  const last = (await api(ada, `GET /review/datasets?repositoryId=${repositoryId}&offset=1001`)).body
    .items[0];
  const decision = await decide(ada, "approve", { repositoryId });
  const entry = async () => (await log("limit=5")).items.find(({ decisionId }) => decisionId === decision.id);
  expect((await entry()).summary).toBe("Approved 1,000 datasets");

  await decide(bob, "reject", { ids: [last.id] });
  await runDueTasks("decision");
  expect(await titles("status=rejected")).toEqual([last.title]);
  expect(await entry()).toMatchObject({ summary: "Approved 1,001 datasets", datasets: { total: 1001 } });
});

test("a decision that changes nothing leaves no audit entry", async () => {
  const { list, harvest } = await waitingCatalog(2);
  const { items, asOf } = await list();
  await decide(bob, "approve", { ids: [items[0].id] });
  await harvest(
    [items[0], items[1]].map(({ remoteId, title }, place) => ({
      identifier: remoteId,
      title: place ? "Replaced" : title,
    })),
  );
  const { total } = await log();
  for (const action of ["approve", "reject"])
    for (const { id } of items)
      expect(await decide(ada, action, { ids: [id], asOf })).toMatchObject({ changed: 0 });
  expect((await log()).total).toBe(total);
});

test("an entry names each dataset that it changed, and is found by any of them", async () => {
  const { repositoryId, list } = await waitingCatalog(8);
  const [left, ...taken] = (await list()).items.map(({ id, title }) => ({ id, title }));
  await decide(ada, "approve", { repositoryId, except: [left.id] });

  const [entry] = (await log()).items;
  expect(entry).toMatchObject({
    summary: "Approved 7 datasets",
    link: `/repositories/${repositoryId}`,
    datasets: { items: taken.slice(0, 5), total: 7 },
  });
  expect((await api(ada, `GET /audit/${entry.id}/datasets`)).body.items).toEqual(taken);
  expect((await log(`subjectId=${taken[6].id}`)).items).toEqual([entry]);
  expect((await log(`subjectId=${left.id}`)).total).toBe(0);
  expect((await log("q=survey 7")).items[0]).toEqual(entry);
});

test("an override's entry keeps the old and new values, and saving the same again makes none", async () => {
  const { id } = await (await waitingCatalog(1)).dataset("Survey 0");
  for (const title of ["Better", "Best", "Best", undefined])
    await api(ada, `PUT /datasets/${id}/overrides`, { overrides: { title } });
  expect((await log(`subjectId=${id}`)).items.map(({ details }) => details.title).reverse()).toEqual([
    { from: "Survey 0", to: "Better" },
    { from: "Better", to: "Best" },
    { from: "Best", to: "Survey 0" },
  ]);
});

test("overrides from an old page are refused, with the colleague's", async () => {
  const { id, etag } = await (await waitingCatalog(1)).dataset("Survey 0");
  const save = (who: Caller, overrides: object) =>
    api(who, `PUT /datasets/${id}/overrides`, { overrides }, { "if-match": etag });
  const replies = await Promise.all([save(bob, { rights: "Open" }), save(ada, { title: "Better" })]);
  const [saved, refused] = replies.sort((a, b) => a.status - b.status);
  expect([saved.status, refused.status]).toEqual([200, 412]);
  expect(refused.body.changes).toEqual([
    { field: "overrides", label: "Overrides", value: saved.body.overrides },
  ]);
});

test("undoing a decision that was overturned is refused with the reason", async () => {
  const { repositoryId, list, titles } = await waitingCatalog(1);
  const rejection = await decide(ada, "reject", { repositoryId });
  await decide(bob, "approve", { ids: [(await list()).items[0].id] });
  const { total } = await log();

  expect(await api(ada, `POST /decisions/${rejection.id}/undo`)).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining("decided again") },
  });
  expect([(await log()).total, await titles()]).toEqual([total, ["Survey 0"]]);
});

test("undoing one that was partly overturned says how much it put back", async () => {
  const { repositoryId, list } = await waitingCatalog(3);
  const rejection = await decide(ada, "reject", { repositoryId });
  expect((await log()).items[0]).toMatchObject({ canUndo: true, decisionId: rejection.id });
  await decide(bob, "approve", { ids: [(await list()).items[0].id] });

  expect((await api(ada, `POST /decisions/${rejection.id}/undo`)).body).toMatchObject({
    changed: 3,
    restored: 2,
  });
  expect((await log("limit=3")).items).toMatchObject([
    { summary: "Undid the rejection of 2 datasets", canUndo: false },
    { summary: "Approved 1 dataset", canUndo: true },
    { summary: "Rejected 3 datasets", canUndo: false },
  ]);
});

test("what an undo sends back to the inbox is not approved by a list that never showed it", async () => {
  const { repositoryId, list, titles } = await waitingCatalog(2);
  const rejection = await decide(bob, "reject", { ids: [(await list()).items[0].id] });
  const { asOf } = await list("waiting=new");
  await api(bob, `POST /decisions/${rejection.id}/undo`);
  await decide(ada, "approve", { repositoryId, asOf });
  expect(await titles()).toEqual(["Survey 1"]);
});

test("rejected datasets and rejected changes are listed, and can be approved together", async () => {
  const { repositoryId, harvest, titles } = await waitingCatalog(1);
  await decide(ada, "approve", { repositoryId });
  await harvest([
    { identifier: "survey-0", title: "Changed" },
    { identifier: "other", title: "New" },
  ]);
  await decide(ada, "reject", { repositoryId });
  expect(await titles("waiting=rejected")).toEqual(["Changed", "New"]);

  expect(await decide(ada, "approve", { repositoryId })).toMatchObject({ changed: 0 });
  expect(await decide(ada, "approve", { repositoryId, waiting: "rejected" })).toMatchObject({ changed: 2 });
  expect(await titles("waiting=rejected")).toEqual([]);
});
