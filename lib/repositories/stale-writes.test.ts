import { beforeAll, expect, test } from "vitest";
import { db } from "@/lib/db";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";

useDatabase();

let admin: Caller;
let colleague: Caller;
beforeAll(async () => {
  admin = await createCaller("admin");
  colleague = await createCaller("admin");
});

async function opened(fields = {}) {
  const row = await createRepository(fields);
  const path = `/repositories/${row.id}`;
  const { etag } = (await api(admin, `GET ${path}`)).body;
  return { ...row, path, etag, seen: { "if-match": etag } };
}
const stored = (id: string) => db.repository.findUniqueOrThrow({ where: { id }, include: { jobs: true } });
const countLive = (repositoryId: string) => db.dataset.count({ where: { repositoryId, withdrawnAt: null } });

test.each([
  ["PATCH ", { name: "Mine" }],
  ["PATCH ", { paused: true }],
  ["DELETE ", undefined],
  ["POST /reject", { reason: "Not open data" }],
  ["POST /jobs", { mode: "full" }],
  ["POST /jobs", { dryRun: true }],
  ["POST /transfer", {}],
])("%s %j is refused after a colleague's edit, and goes through once that is seen", async (line, body) => {
  const { id, path, seen } = await opened({ state: "pending" });
  const heir = await createCaller("publisher");
  const send = (headers: Record<string, string>) =>
    api(admin, line.replace(" ", ` ${path}`), { ...body, organisationId: heir.organisationId }, headers);
  await api(colleague, `PATCH ${path}`, { url: "https://new.example.org", review: "all" });
  const before = await stored(id);

  const refused = await send(seen);
  expect(refused.body).toMatchObject({
    status: 412,
    changes: [
      { field: "url", value: "https://new.example.org" },
      { field: "review", value: "New and changed datasets wait for approval" },
    ],
  });
  expect(await stored(id)).toEqual(before);
  expect((await send({ "if-match": refused.headers.get("etag")! })).status).toBeLessThan(300);
});

test("a colleague's verdict, transfer and credentials are shown, without the secret", async () => {
  const { path, seen } = await opened({ state: "pending" });
  const heir = (await api(admin, "POST /organisations", { name: "Successor" })).body;
  await api(colleague, `PATCH ${path}`, { credentials: { type: "bearer", token: "hush" } });
  await api(colleague, `POST ${path}/reject`, { reason: "A test server" });
  await api(colleague, `POST ${path}/transfer`, { organisationId: heir.id });

  const { body } = await api(admin, `POST ${path}/jobs`, {}, seen);
  expect(body.changes.map(({ value }: { value: unknown }) => value)).toEqual([
    "Saved, encrypted",
    "Successor",
    "Rejected",
    "A test server",
  ]);
});

test("a run does not make a page stale, and another organisation learns nothing from a refusal", async () => {
  const { id, path, seen } = await opened();
  await db.repository.update({
    where: { id },
    data: { failures: 2, lastAttemptAt: new Date(), settingsVersion: 3 },
  });
  expect((await api(admin, `PATCH ${path}`, { name: "Mine" }, seen)).status).toBe(200);
  expect((await api(await createCaller("publisher"), `PATCH ${path}`, {}, seen)).status).toBe(404);
});

test("of two edits at once from the same page, one is refused", async () => {
  const { path, seen } = await opened();
  const replies = await Promise.all(["A", "B"].map((name) => api(admin, `PATCH ${path}`, { name }, seen)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 412]);
});

test.each([
  ["restore", {}],
  ["settle", { fate: "kept" }],
])("an old page's %s does not bring back what a colleague withdrew", async (action, body) => {
  const repository = await opened({ deletedAt: new Date() });
  await seedDatasets(repository, [{ title: "Trees" }]);
  await api(colleague, `POST ${repository.path}/settle`, { fate: "withdrawn" });

  expect((await api(admin, `POST ${repository.path}/${action}`, body, repository.seen)).status).toBe(412);
  expect(await countLive(repository.id)).toBe(0);
});

test.each([
  ["kept", "withdrawn"],
  ["withdrawn", "kept"],
])("when %s and %s are decided at once, the datasets follow the one that stands", async (...fates) => {
  const repository = await opened({ deletedAt: new Date() });
  await seedDatasets(repository, [{ title: "Trees" }]);
  const replies = await Promise.all(
    fates.map((fate) => api(admin, `POST ${repository.path}/settle`, { fate }, repository.seen)),
  );

  expect(replies.map(({ status }) => status).sort()).toEqual([200, 412]);
  const { datasetsFate } = await stored(repository.id);
  expect(await countLive(repository.id)).toBe(datasetsFate === "kept" ? 1 : 0);
});

test("a bulk action passes over a repository that changed after it was ticked", async () => {
  const [moved, same] = [await opened({ state: "pending" }), await opened({ state: "pending" })];
  await api(colleague, `PATCH ${moved.path}`, { url: "https://unreviewed.example.org" });
  const queue = (...ticked: (typeof moved)[]) =>
    api(admin, "POST /repositories/bulk", {
      action: "harvest",
      ids: ticked.map(({ id }) => id),
      etags: ticked.map(({ etag }) => etag),
    });

  expect((await queue(moved)).status).toBe(412);
  expect((await queue(moved, same)).body).toEqual({
    done: 1,
    refused: [{ id: moved.id, message: expect.stringContaining("(URL)") }],
  });
  expect(await stored(moved.id)).toMatchObject({ state: "pending", jobs: [] });
});

test("definitions that were exported before a colleague's edit are not applied", async () => {
  const { id, path } = await opened();
  const exported = await api(admin, "GET /repository-definitions");
  const apply = (etag: string) =>
    api(admin, "PUT /repository-definitions", exported.body, { "if-match": etag });
  await api(colleague, `PATCH ${path}`, { review: "all" });

  const refused = await apply(exported.headers.get("etag")!);
  expect([refused.status, (await stored(id)).review]).toEqual([412, "all"]);

  const applied = await apply(refused.headers.get("etag")!);
  expect([applied.headers.get("etag"), (await stored(id)).review]).toEqual([
    exported.headers.get("etag"),
    "none",
  ]);
});

test("a write that changes nothing is not in the audit log", async () => {
  const { id, path } = await opened();
  for (const [line, body] of [
    [`PATCH ${path}`, { credentials: { type: "bearer", token: "hush" } }],
    [`POST ${path}/reject`, { reason: "A test server" }],
    [`DELETE ${path}`, undefined],
    [`POST ${path}/settle`, { fate: "kept" }],
  ] as const) {
    await api(admin, line, body);
    await api(admin, line, body);
  }
  expect(await db.auditEvent.count({ where: { subjectId: id } })).toBe(4);
});
