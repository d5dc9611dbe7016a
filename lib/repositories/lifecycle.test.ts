import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import { db } from "@/lib/db";
import { queueDue } from "@/lib/jobs/queue-due";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";

useDatabase();

const source = { url: "https://catalog.example.org/data", protocol: "ckan" };
const LAST_RUN = new Date("2025-03-01T00:00:00Z");
let admin: Caller;
let publisher: Caller;

beforeAll(async () => {
  admin = await createCaller("admin");
});
// An organisation may have a source only once, so each test has its own.
beforeEach(async () => {
  publisher = await createCaller("publisher");
});

const harvested = (fields = {}) =>
  createRepository({
    organisationId: publisher.organisationId,
    watermark: LAST_RUN,
    validators: "{}",
    lastAttemptAt: LAST_RUN,
    ...fields,
  });
const stored = ({ id }: { id: string }) => db.repository.findUniqueOrThrow({ where: { id } });
const noticesOf = async (caller: Caller, about: { id: string }) =>
  (await api(caller, "GET /notifications?limit=1000")).body.items.filter(({ link }) =>
    link.endsWith(about.id),
  );

describe("registering", () => {
  test("a new repository waits for review, unscheduled, and administrators hear of it", async () => {
    const { status, body } = await api(publisher, "POST /repositories", {
      ...source,
      url: "  catalog.example.org/data ",
    });

    expect(status).toBe(201);
    expect(body).toMatchObject({
      ...source,
      name: "catalog.example.org",
      frequency: "daily",
      review: "all",
      status: "pending",
      eligibleAt: null,
      organisationId: publisher.organisationId,
    });
    expect(await queueDue(new Date("2999-01-01"))).toBe(0);
    expect(await noticesOf(admin, body)).toMatchObject([{ kind: "repository-submitted" }]);
  });

  test.each([
    [{ url: "ftp://example.org" }, "url"],
    [{ url: "javascript:alert(1)" }, "url"],
    [{ url: "not a url" }, "url"],
    [{ protocol: "direct" }, "protocol"],
    [{ frequency: "often" }, "frequency"],
    [{ options: { pageSize: 0 } }, "options.pageSize"],
    [{ options: { incldueGroups: ["a"] } }, "options"],
    [{ userAgent: "a\r\nHost: b" }, "userAgent"],
  ])("%j is refused beside its field", async (fields, field) => {
    const { status, body } = await api(publisher, "POST /repositories", { ...source, ...fields });
    expect([status, body.errors[0].field]).toEqual([400, field]);
  });

  test.each([{ review: "new" }, { lockedFields: ["title"] }])(
    "only an administrator sets %j",
    async (fields) => {
      const { id } = await harvested();
      expect((await api(publisher, "POST /repositories", { ...source, ...fields })).status).toBe(403);
      expect((await api(publisher, `PATCH /repositories/${id}`, fields)).status).toBe(403);
      expect((await api(admin, `PATCH /repositories/${id}`, fields)).body).toMatchObject(fields);
    },
  );
});

describe("editing", () => {
  test.each([
    { url: "https://catalog.example.org/v2" },
    { protocol: "csw" },
    { options: { query: "water" } },
  ])(
    "a publisher's %j cancels the live job, forgets the watermark and goes back to review",
    async (change) => {
      const repository = await harvested();
      const job = (await api(admin, `POST /repositories/${repository.id}/jobs`, {})).body;

      const { body } = await api(publisher, `PATCH /repositories/${repository.id}`, change);

      expect(body).toMatchObject({ ...change, status: "pending", liveJob: null, eligibleAt: null });
      expect(await stored(repository)).toMatchObject({
        watermark: null,
        validators: null,
        settingsVersion: 1,
      });
      expect((await api(admin, `GET /jobs/${job.id}`)).body.status).toBe("cancelled");
      expect(await noticesOf(admin, repository)).toHaveLength(1);
    },
  );

  test("a new query parameter among the credentials goes back to review, and a new value for one does not", async () => {
    const repository = await harvested();
    const path = `/repositories/${repository.id}`;
    const send = (caller: Caller, parameters: object) =>
      api(caller, `PATCH ${path}`, { credentials: { type: "query", parameters } });
    await send(admin, { key: "old" });
    await db.repository.update({ where: { id: repository.id }, data: { memory: "{}", watermark: LAST_RUN } });

    await send(publisher, { key: "new" });
    expect(await stored(repository)).toMatchObject({ state: "accepted", memory: "{}", watermark: null });
    await send(publisher, { key: "new", fq: "private:true" });
    expect(await stored(repository)).toMatchObject({ state: "pending", memory: null });
  });

  test("an edit made after the administrator loaded the repository is not accepted unseen", async () => {
    const path = `/repositories/${(await harvested({ state: "pending" })).id}`;
    const { settingsVersion } = (await api(admin, `GET ${path}`)).body;
    const edited = (await api(publisher, `PATCH ${path}`, { url: source.url })).body;

    expect((await api(admin, `POST ${path}/jobs`, { settingsVersion })).status).toBe(409);
    expect((await api(admin, `POST ${path}/jobs`, { settingsVersion: edited.settingsVersion })).status).toBe(
      202,
    );
  });

  test("an administrator's change of source needs no review", async () => {
    const repository = await harvested();
    await api(admin, `PATCH /repositories/${repository.id}`, { url: source.url });
    expect(await stored(repository)).toMatchObject({ state: "accepted", watermark: null });
  });

  test("sending a repository back with a new name and frequency only reschedules it", async () => {
    const repository = await harvested();
    const view = (await api(publisher, `GET /repositories/${repository.id}`)).body;

    const change = { ...view, name: "Renamed", frequency: "weekly", options: { pageSize: 500, query: "" } };
    const { body } = await api(publisher, `PATCH /repositories/${repository.id}`, change);

    expect(body).toMatchObject({
      name: "Renamed",
      state: "accepted",
      eligibleAt: "2025-03-08T00:00:00.000Z",
    });
    expect(await stored(repository)).toMatchObject({ watermark: LAST_RUN, options: "{}" });
  });

  test("a rejection reaches the publisher, and an edit answers it but a pause does not", async () => {
    const repository = await harvested();
    const path = `/repositories/${repository.id}`;
    await api(admin, `POST ${path}/reject`, { reason: "Give it a proper name." });

    expect(await noticesOf(publisher, repository)).toMatchObject([{ body: "Give it a proper name." }]);
    expect((await api(publisher, `PATCH ${path}`, { paused: true })).body).toMatchObject({
      status: "rejected",
      rejectionReason: "Give it a proper name.",
    });
    expect((await api(publisher, `PATCH ${path}`, { name: "Proper" })).body).toMatchObject({
      status: "pending",
      rejectionReason: null,
    });
  });

  test("a transfer moves it out of the old organisation's sight", async () => {
    const [{ id }, heir] = [await harvested(), await createCaller("publisher")];
    await api(admin, `POST /repositories/${id}/transfer`, { organisationId: heir.organisationId });
    expect((await api(publisher, `GET /repositories/${id}`)).status).toBe(404);
    expect((await api(heir, `GET /repositories/${id}`)).status).toBe(200);
  });

  test("a bulk action passes over what it may not or cannot do", async () => {
    const [mine, gone, foreign] = [
      await harvested(),
      await harvested({ deletedAt: LAST_RUN }),
      await createRepository(),
    ];
    const ids = [foreign.id, gone.id, mine.id];

    const { body } = await api(publisher, "POST /repositories/bulk", { ids, action: "pause" });

    expect(body).toMatchObject({ done: 1, refused: [{ id: foreign.id }, { id: gone.id }] });
    expect([(await stored(mine)).paused, (await stored(foreign)).paused]).toEqual([true, false]);
    expect((await api(publisher, "POST /repositories/bulk", { ids, action: "harvest" })).status).toBe(403);
    expect((await api(admin, "POST /repositories/bulk", { ids, action: "full-harvest" })).body.done).toBe(2);
  });
});

describe("deleting", () => {
  async function deletedWithDatasets() {
    const repository = await harvested();
    const ids = (await seedDatasets(repository, [{ title: "Trees" }, { title: "Wells" }])).map(
      ({ id }) => id,
    );
    const path = `/repositories/${repository.id}`;
    await api(admin, `POST ${path}/jobs`, {});
    await api(publisher, `DELETE ${path}`);
    return { repository, path, countPublic: async () => (await readPublicDatasets({ ids })).length };
  }

  test("datasets stay public until withdrawn, and restoring brings the same ones back", async () => {
    const { repository, path, countPublic } = await deletedWithDatasets();
    expect((await api(admin, `GET ${path}`)).body).toMatchObject({
      status: "deleted",
      liveJob: null,
      datasetsFate: null,
    });
    expect(await countPublic()).toBe(2);

    await api(admin, `POST ${path}/settle`, { fate: "withdrawn" });
    expect(await countPublic()).toBe(0);

    expect((await api(admin, `POST ${path}/restore`)).body).toMatchObject({
      state: "accepted",
      deletedAt: null,
      datasets: 2,
    });
    expect(await countPublic()).toBe(2);
    expect(await stored(repository)).toMatchObject({ watermark: null, validators: null, datasetsFate: null });
  });

  test("a publisher's restoring goes to review, and cannot overturn a withdrawal", async () => {
    const { path, countPublic } = await deletedWithDatasets();
    await api(admin, `POST ${path}/settle`, { fate: "withdrawn" });
    expect((await api(publisher, `POST ${path}/restore`)).status).toBe(403);
    expect(await countPublic()).toBe(0);

    await api(admin, `POST ${path}/settle`, { fate: "kept" });
    expect((await api(publisher, `POST ${path}/restore`)).body.status).toBe("pending");
    expect(await countPublic()).toBe(2);
  });

  test("a live repository's datasets cannot be withdrawn this way", async () => {
    const { id } = await harvested();
    expect((await api(admin, `POST /repositories/${id}/settle`, { fate: "withdrawn" })).status).toBe(409);
  });
});
