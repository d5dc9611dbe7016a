import { afterAll, beforeAll, expect, it } from "vitest";
import { db } from "@/lib/db";
import { GRANTS } from "@/lib/model/account/permissions";
import { startSource } from "../sources/source";
import { api, type Caller, createCaller } from "../support/api";
import { useDatabase } from "../support/database";
import { createRepository, harvestNow, seedDatasets } from "../support/fixtures";

// A role that exists only here, to show that a row in the table is all that one needs.
const DECIDES = ["job.queue", "job.undo", "dataset.decide", "dataset.override", "dataset.take-down"];
const REVIEWER = { ...GRANTS.publisher, asMember: [...GRANTS.publisher.asMember, ...DECIDES] };

useDatabase();

let admin: Caller, reviewer: Caller;
/** The reviewer decides in the first, publishes in the second, and is no member of the third. */
let own: string, joined: string, foreign: string;

beforeAll(async () => {
  Object.assign(GRANTS, { reviewer: REVIEWER });
  [admin, reviewer] = [await createCaller("admin"), await createCaller("publisher")];
  own = reviewer.organisationId;
  joined = (await createCaller("publisher")).organisationId;
  foreign = (await createCaller("publisher")).organisationId;
  await db.membership.updateMany({ where: { userId: reviewer.id }, data: { role: "reviewer" } });
  await api(admin, `PATCH /users/${reviewer.id}`, { organisationIds: [own, joined] });
});
afterAll(() => void delete GRANTS.reviewer);

async function waitingIn(organisationId: string, draft = {}, review = "all") {
  const repository = await createRepository({ organisationId, review });
  return (await seedDatasets(repository, [{ title: "Wards", ...draft }]))[0]!;
}
const statusOf = async (line: string, body?: object) => (await api(reviewer, line, body)).status;
const stateOf = async ({ id }: { id: string }) => (await api(admin, `GET /review/datasets/${id}`)).body;

it("keeps a member's role when they join another organisation", async () => {
  const memberships = await db.membership.findMany({ where: { userId: reviewer.id } });
  expect(Object.fromEntries(memberships.map((one) => [one.organisationId, one.role]))).toEqual({
    [own]: "reviewer",
    [joined]: "publisher",
  });
});

it.each([
  ["approve", (id) => ["POST /datasets/approve", { ids: [id] }], 200],
  ["override", (id) => [`PUT /datasets/${id}/overrides`, { overrides: { title: "Better" } }], 200],
  ["take down", (id) => [`POST /datasets/${id}/takedown`, { reason: "Personal data" }], 200],
  ["see the copies of", (id) => [`GET /review/datasets/${id}/copies`], 200],
  ["re-link", (_id, repositoryId) => [`POST /repositories/${repositoryId}/relink`], 200],
  ["harvest", (_id, repositoryId) => [`POST /repositories/${repositoryId}/jobs`, { mode: "full" }], 202],
])("lets a member %s datasets only where their role says so", async (_what, request, allowed) => {
  const statuses = [];
  for (const organisationId of [own, joined, foreign]) {
    const { id, repositoryId } = await waitingIn(organisationId);
    statuses.push(await statusOf(...request(id, repositoryId)));
  }
  expect(statuses).toEqual([allowed, 404, 404]);
});

it("counts and decides only their own when they name no repository", async () => {
  await api(admin, "POST /datasets/approve", { waiting: "new" });
  const datasets = [await waitingIn(own), await waitingIn(joined), await waitingIn(foreign)];
  await createRepository({ organisationId: foreign, state: "pending" });
  expect((await api(reviewer, "GET /review/summary")).body).toMatchObject({
    repositories: 0,
    new: 1,
    byRepository: [{ id: datasets[0]!.repositoryId }],
  });

  expect((await api(reviewer, "POST /datasets/approve", { waiting: "new" })).body.total).toBe(1);
  const states = await Promise.all(datasets.map(stateOf));
  expect(states.map(({ status }) => status)).toEqual(["published", "pending", "pending"]);
});

it("shows and undoes a decision only while all that it covers is theirs", async () => {
  const approve = async (...datasets) =>
    (await api(admin, "POST /datasets/approve", { ids: datasets.map(({ id }) => id) })).body.id;
  const moved = await waitingIn(own);
  const decisions = [
    await approve(await waitingIn(own)),
    await approve(await waitingIn(own), await waitingIn(foreign)),
    await approve(moved),
  ];
  const { organisationId } = await createCaller("publisher");
  const transfer = await api(admin, `POST /repositories/${moved.repositoryId}/transfer`, { organisationId });
  expect(transfer.status).toBe(200);

  const statuses = [];
  for (const id of decisions)
    statuses.push([await statusOf(`GET /decisions/${id}`), await statusOf(`POST /decisions/${id}/undo`)]);
  expect(statuses).toEqual([
    [200, 200],
    [404, 404],
    [404, 404],
  ]);
});

it("undoes only their own runs", async () => {
  const source = await startSource("ckan");
  source.put({ id: "one", title: "Wards" });
  const statuses = [];
  for (const organisationId of [own, joined]) {
    const { id } = await harvestNow(await createRepository({ organisationId, url: source.url }));
    statuses.push([
      (await api(reviewer, `GET /jobs/${id}`)).body.canUndo,
      await statusOf(`POST /jobs/${id}/undo`),
    ]);
  }
  await source.close();
  expect(statuses).toEqual([
    [true, 200],
    [false, 404],
  ]);
});

it("leaves another organisation's copy of a dataset alone", async () => {
  const same = { identifiers: ["https://doi.org/10.1234/wards"] };
  const [mine, theirs] = [await waitingIn(own, same, "none"), await waitingIn(foreign, same, "none")];
  expect((await api(admin, `GET /review/datasets/${mine.id}/copies`)).body.total).toBe(1);
  expect((await api(reviewer, `GET /review/datasets/${mine.id}/copies`)).body.total).toBe(0);

  const takedown = `POST /datasets/${mine.id}/takedown`;
  expect(await statusOf(takedown, { reason: "Wrong", copies: [theirs.id] })).toBe(400);
  expect(await statusOf(takedown, { reason: "Wrong" })).toBe(200);
  expect([(await stateOf(mine)).takenDown, (await stateOf(theirs)).takenDown]).toEqual([true, false]);
});

it("leaves erasure, and accepting a repository, to administrators", async () => {
  const dataset = await waitingIn(own);
  expect(await statusOf(`POST /datasets/${dataset.id}/takedown`, { reason: "Wrong", erase: true })).toBe(403);
  const { id } = await createRepository({ organisationId: own, state: "pending" });
  for (const dryRun of [false, true])
    expect(await statusOf(`POST /repositories/${id}/jobs`, { mode: "full", dryRun })).toBe(403);
});
