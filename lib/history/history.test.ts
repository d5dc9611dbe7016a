import Papa from "papaparse";
import { expect, onTestFinished, test, vi } from "vitest";
import { db, type Prisma } from "@/lib/db";
import { undoJob } from "@/lib/harvest/jobs/undo-job";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { decide } from "@/lib/review/decide";
import { updateSettings } from "@/lib/site/settings";
import { api, createCaller } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { createRepository } from "@/test/support/fixtures";
import { scenario } from "@/test/support/scenario";
import { applyRetention } from "./apply-retention";

useDatabase();

async function publisherWithRuns(runs: Partial<Prisma.JobCreateManyInput>[], name = "Parks") {
  const publisher = await createCaller("publisher");
  const { id } = await createRepository({
    organisationId: publisher.organisationId,
    name,
    eligibleAt: new Date(0),
  });
  const run = {
    repositoryId: id,
    repositoryName: name,
    protocol: "ckan",
    mode: "regular",
    trigger: "manual",
    startedBy: "Test",
    settings: "{}",
    status: "succeeded",
  };
  await db.job.createMany({ data: runs.map((fields) => ({ ...run, ...fields })) });
  return { id, get: (path: string) => api(publisher, `GET ${path}`) };
}

test("the dashboard counts by day in UTC, and each figure agrees with the list behind it", async () => {
  const { id, get } = await publisherWithRuns([
    { queuedAt: "2026-03-01T00:00:00Z", added: 10, durationMs: 100 },
    { queuedAt: "2026-03-01T23:59:59.999Z", status: "failed", durationMs: 300 },
    { queuedAt: "2026-03-03T12:00:00Z", status: "partial", updated: 2, withdrawn: 1, durationMs: 50 },
    { queuedAt: "2026-03-03T13:00:00Z", dryRun: true, added: 500, durationMs: 50 },
    { queuedAt: "2026-03-03T14:00:00Z", status: "cancelled" },
    { queuedAt: "2026-03-04T00:00:00Z", status: "queued" },
  ]);
  const period = "from=2026-03-01&to=2026-03-03";
  expect((await get(`/history?${period}`)).body).toMatchObject({
    totals: { added: 10, updated: 2, withdrawn: 1, averageMs: 125 },
    successRate: 0.5,
    days: [
      { day: "2026-03-01", runs: { succeeded: 1, failed: 1 }, averageMs: 200 },
      { day: "2026-03-02", runs: { succeeded: 0 }, averageMs: null },
      { day: "2026-03-03", runs: { succeeded: 1, partial: 1, cancelled: 1 }, added: 0 },
    ],
    failing: [{ id, failed: 1, partial: 1 }],
    overdue: [{ id }],
    queue: { running: 0, queued: 1 },
  });

  for (const [filter, total] of Object.entries({
    "": 5,
    "status=failed": 1,
    "with=added": 1,
    "protocol=csw": 0,
  })) {
    const { runs } = (await get(`/history?${period}&${filter}`)).body.totals;
    expect(Object.values<number>(runs).reduce((sum, count) => sum + count)).toBe(total);
    expect((await get(`/jobs?${period}&${filter}`)).body.total).toBe(total);
  }
  expect((await get("/history?from=2026-03-02&to=2026-03-01")).status).toBe(400);
});

test("the export has every run once, however many share a moment, and no live formula", async () => {
  const { get } = await publisherWithRuns(Array(2100).fill({ queuedAt: new Date() }), "=HYPERLINK(\n1)");
  const { data } = Papa.parse<Record<string, string>>((await get("/history/export")).text, {
    header: true,
    skipEmptyLines: true,
  });
  expect([data.length, new Set(data.map((row) => row.id)).size]).toEqual([2100, 2100]);
  expect(data[0]).toMatchObject({ repositoryName: "'=HYPERLINK(\n1)", status: "succeeded", added: "0" });
});

test("retention removes old detail, but no summary and no published or latest revision", async () => {
  const { source, full, repositoryId, publicTitles } = await scenario({}, { review: "all" });
  const jobs = [];
  for (const title of ["Replaced", "Published", "Never judged", "Waiting"]) {
    source.put({ id: "1", title });
    jobs.push(await full());
    if (jobs.length <= 2) await decide(COMMAND_LINE, "approve", { repositoryId });
  }
  const kept = async () =>
    (await db.revision.findMany({ where: { dataset: { repositoryId } }, orderBy: { id: "asc" } })).map(
      ({ title }) => title,
    );
  const details = () => db.jobRecord.count({ where: { job: { repositoryId } } });
  const afterDays = async (days: number) => {
    vi.setSystemTime(vi.getRealSystemTime() + days * 86_400_000);
    await applyRetention(new AbortController().signal);
  };
  onTestFinished(() => void vi.useRealTimers());

  await updateSettings(COMMAND_LINE, { retention: { revisionDays: 10, recordDays: 20 } });
  await afterDays(9);
  expect([(await kept()).length, await details()]).toEqual([4, 4]);

  await afterDays(11);
  expect([await kept(), await details()]).toEqual([["Published", "Waiting"], 4]);
  await expect(undoJob(COMMAND_LINE, jobs[3]!)).rejects.toThrow("no longer kept");

  await afterDays(21);
  expect([await details(), await publicTitles()]).toEqual([0, ["Published"]]);
  expect(await db.job.count({ where: { repositoryId, status: "succeeded", prunedAt: { not: null } } })).toBe(
    4,
  );
});
