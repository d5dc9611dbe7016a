import { beforeAll, expect, test } from "vitest";
import { db } from "@/lib/db";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";

useDatabase();

let publisher: Caller;
let clock = Date.UTC(2025, 0, 1);
const ids: Record<string, string> = {};

async function add(name: string, fields: object, ...runs: object[]) {
  const { id } = await createRepository({ name, organisationId: publisher.organisationId, ...fields });
  ids[name] = id;
  for (const run of runs) {
    const isLive = "status" in run && (run.status === "queued" || run.status === "running");
    await db.job.create({
      data: {
        repositoryId: id,
        repositoryName: name,
        protocol: "ckan",
        mode: "full",
        trigger: "manual",
        startedBy: "Test",
        settings: "{}",
        queuedAt: new Date((clock += 1000)),
        activeKey: isLive ? id : null,
        ...run,
      },
    });
  }
}

const list = async (query = "") => (await api(publisher, `GET /repositories?${query}`)).body;
const names = async (query: string) => (await list(query)).items.map(({ name }: { name: string }) => name);

beforeAll(async () => {
  publisher = await createCaller("publisher");
  const [succeeded, failed] = [
    { status: "succeeded" },
    { status: "failed", error: "Refused.", remedy: "settings" },
  ];
  await add("Zürich 10", {}, failed, ...Array(12).fill(succeeded), { ...failed, dryRun: true });
  await add("zürich 9", { failures: 2, protocol: "csw" }, succeeded, failed, { status: "cancelled" });
  await add("Busy", {}, { status: "running" });
  await add("First in line", {}, { status: "queued" });
  await add("Second in line", {}, { status: "queued" });
  await add("Resting", { paused: true, eligibleAt: new Date() }, succeeded);
  await add("Gone", { deletedAt: new Date() });
  await add("By hand", { protocol: "direct" });
  await createRepository({ name: "Someone else's" });
});

test("statuses are counted, and deleted, hidden and foreign repositories are left out", async () => {
  expect(await list()).toMatchObject({
    total: 6,
    statuses: { healthy: 1, failed: 1, running: 1, queued: 2, paused: 1, deleted: 1 },
  });
  expect(await names("status=deleted")).toEqual(["Gone"]);
  expect((await api(publisher, `GET /repositories/${ids["By hand"]}`)).status).toBe(404);
});

test("search ignores case and accents, and names sort as people would", async () => {
  expect(await names("q=ZURICH")).toEqual(["zürich 9", "Zürich 10"]);
  expect(await names("q=zurich&protocol=csw")).toEqual(["zürich 9"]);
  expect(await names("q=%25")).toEqual([]);
  expect(await names("limit=2&offset=1")).toEqual(["First in line", "Resting"]);
});

test("a row has its last ten real runs, its last error and its place in the queue", async () => {
  const [failing, healthy] = (await list("q=zurich")).items;
  expect(healthy.recentRuns.map(({ status }: { status: string }) => status)).toEqual(
    Array(10).fill("succeeded"),
  );
  expect(healthy.lastError).toBeNull();
  expect(failing).toMatchObject({
    failures: 2,
    lastError: { message: "Refused.", remedy: "settings" },
    recentRuns: [{ status: "cancelled" }, { status: "failed" }, { status: "succeeded" }],
  });
  expect((await list("status=queued")).items).toMatchObject([
    { liveJob: { jobsAhead: 0 } },
    { liveJob: { jobsAhead: 1 } },
  ]);
  expect((await list("status=paused")).items).toMatchObject([{ eligibleAt: null }]);
});

test("a publisher without an organisation sees an empty list", async () => {
  const loner = await createCaller("publisher");
  await db.membership.deleteMany({ where: { userId: loner.id } });
  expect((await api(loner, "GET /repositories")).body).toEqual({ items: [], total: 0, statuses: {}, all: 0 });
});

test("each gap in the quality report counts the datasets that the staff list shows for it", async () => {
  const id = ids.Resting!;
  const [, , gone] = await seedDatasets({ id, review: "all" }, [
    { title: "Described", description: "Text", keywords: ["a"] },
    { title: "Tagged", keywords: ["a"] },
    { title: "Gone" },
  ]);
  await db.dataset.update({ where: { id: gone!.id }, data: { withdrawnAt: new Date() } });

  const report = (await api(publisher, `GET /repositories/${id}/quality`)).body;

  expect(report).toMatchObject({ datasets: 2, score: 25 });
  expect(report.checks.slice(-2)).toMatchObject([
    { id: "description", failing: 1 },
    { id: "keywords", failing: 0 },
  ]);
  for (const check of report.checks) {
    expect((await api(publisher, `GET /review/datasets?repositoryId=${id}&gap=${check.id}`)).body.total).toBe(
      check.failing,
    );
  }
  expect((await api(publisher, `GET /repositories/${ids.Busy}/quality`)).body.score).toBeNull();
});
