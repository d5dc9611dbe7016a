import { beforeAll, expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/db";
import { startSource } from "@/test/sources/source";
import { api, type Caller, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository, harvestNow } from "@/test/support/fixtures";

useDatabase();

let admin: Caller;
beforeAll(async () => void (admin = await createCaller("admin")));

async function harvested(count: number) {
  const source = await startSource("ckan");
  onTestFinished(() => source.close());
  for (let id = 0; id < count; id++) source.put({ id: `r${id}`, title: `Record ${id}` });
  const { id, organisationId } = await createRepository({ url: source.url });
  const run = (request = {}) => harvestNow({ id }, { mode: "full", ...request });
  const view = async () => (await api(admin, `GET /repositories/${id}`)).body;
  return { source, id, organisationId, run, view, first: await run() };
}

test("a source that falls from 32 records to 2 is not healthy until the holds are decided", async () => {
  const { source, id, organisationId, run, view } = await harvested(32);
  const list = async (status: string) =>
    (await api(admin, `GET /repositories?organisationId=${organisationId}&status=${status}`)).body;
  for (let gone = 2; gone < 32; gone++) source.remove(`r${gone}`);

  await run({ dryRun: true });
  expect(await view()).toMatchObject({ status: "healthy", held: 0 });

  await run();
  await run({ reimport: true });
  expect(await view()).toMatchObject({ status: "held", held: 30 });
  expect(await list("healthy")).toMatchObject({ total: 0, statuses: { held: 1 }, all: 1 });

  await api(admin, `PATCH /repositories/${id}`, { paused: true });
  expect(await list("held")).toMatchObject({
    items: [{ status: "paused", held: 30 }],
    statuses: { paused: 1, held: 1 },
    all: 1,
  });

  await api(admin, `PATCH /repositories/${id}`, { paused: false });
  await api(admin, "POST /datasets/confirm-withdrawal", { repositoryId: id });
  expect(await view()).toMatchObject({ status: "healthy", held: 0, datasets: 2 });
});

test("a dataset that was taken down is neither counted nor judged", async () => {
  const { id, view } = await harvested(3);
  const dataset = await db.dataset.findFirstOrThrow({ where: { repositoryId: id } });
  const { status } = await api(admin, `POST /datasets/${dataset.id}/takedown`, { reason: "Personal data" });
  expect(status).toBeLessThan(300);

  expect((await view()).datasets).toBe(2);
  expect((await api(admin, `GET /repositories/${id}/quality`)).body.datasets).toBe(2);
});

test("a re-import or a dry run does not make a failing source look well", async () => {
  const { source, run, view, first } = await harvested(3);
  source.failFrom("", 403);
  const failed = await run();
  await run({ reimport: true });
  await run({ dryRun: true });

  expect(await view()).toMatchObject({
    status: "failed",
    lastError: { jobId: failed.id },
    lastSuccessAt: first.endedAt,
    recentRuns: [
      { status: "succeeded", reimport: true },
      { id: failed.id, reimport: false },
      { id: first.id },
    ],
  });
});

test("an undone run is marked, and is no longer when the datasets were last harvested", async () => {
  const { source, id, run, view, first } = await harvested(3);
  source.put({ id: "new", title: "Added" });
  await api(admin, `POST /jobs/${(await run()).id}/undo`);

  expect(await view()).toMatchObject({
    datasets: 3,
    lastSuccessAt: first.endedAt,
    recentRuns: [{ undone: true }, { undone: false }],
  });
  const dataset = await db.dataset.findFirstOrThrow({ where: { repositoryId: id, remoteId: "r0" } });
  expect((await api(null, `GET /datasets/${dataset.id}`)).body.provenance.lastHarvestedAt).toBe(
    first.endedAt,
  );
});
