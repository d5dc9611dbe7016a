import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { findLink, issueLink } from "@/lib/accounts/links";
import { enforceRateLimit } from "@/lib/accounts/sign-in/rate-limit";
import { actorOfSession, startSession } from "@/lib/accounts/sign-in/sessions";
import { configure } from "@/lib/config";
import { askedFor, queueTables, tableKey } from "@/lib/datastore/pipeline/queue";
import { db, dialect, transaction } from "@/lib/db";
import { jobKey } from "@/lib/jobs/job-task";
import { queueDue } from "@/lib/jobs/queue-due";
import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { sendDigestIfDue } from "@/lib/notifications/digest";
import { enqueue } from "@/lib/notifications/outbox";
import { leaseEnd } from "@/lib/tasks/lease";
import { runScheduler } from "@/lib/worker/scheduler";
import { api, createCaller } from "@/test/support/api";
import { until } from "@/test/support/cli";
import { useDatabase } from "@/test/support/database";
import { createRepository } from "@/test/support/fixtures";
import { scenario } from "@/test/support/scenario";
import { claimTask } from "@/test/support/tasks";
import { correctFutureTimes } from "./future-times";
import { health } from "./health";
import { openInstall } from "./install/open-install";

useDatabase();
afterEach(() => void vi.useRealTimers());

const YEAR = 365 * 86_400_000;
const setClock = (now: number) => vi.useFakeTimers({ toFake: ["Date"], now, shouldAdvanceTime: true });

/** Does something under a clock that is a year ahead, puts the clock right, and starts again. */
async function aYearAhead<Result>(work: () => Promise<Result>) {
  setClock(Date.now() + YEAR);
  const result = await work();
  vi.useRealTimers();
  await openInstall();
  return result;
}

test("a repository is due again, lists everything, and shows the state of its real last run", async () => {
  const world = await scenario({ count: 2 }, { frequency: "hourly", review: "none" });
  await aYearAhead(() => world.harvest());
  expect(await world.reload()).toMatchObject({ watermark: null, lastCompleteAt: null });
  expect((await world.reload()).lastSuccessAt!.getTime()).toBeLessThanOrEqual(Date.now());

  world.source.put({ id: "new", title: "Added since" });
  await world.harvest();
  expect(await world.publicTitles()).toContain("Added since");

  await aYearAhead(() => world.harvest());
  world.source.failFrom("record-000000");
  await world.full();
  const { body } = await api(await createCaller("admin"), `GET /repositories/${world.repositoryId}`);
  expect(body.status).toBe("failed");

  await aYearAhead(() => world.harvest());
  await queueDue();
  expect(await db.job.count({ where: { activeKey: world.repositoryId } })).toBe(1);
});

test("a dead worker's job, table, host slot and heartbeat do not outlast it by a year", async () => {
  const { job, table } = await aYearAhead(async () => {
    const job = await queueHarvest(COMMAND_LINE, {
      repositoryId: (await createRepository()).id,
      mode: "full",
    });
    (await claimTask(jobKey(job.id)))!.close();
    await db.job.update({ where: { id: job.id }, data: { status: "running", startedAt: new Date() } });
    const table = await db.dataTable.create({ data: { title: "t", url: "http://127.0.0.1/t.csv" } });
    await transaction((tx) => queueTables(tx, {}, askedFor("check", "A test")));
    (await claimTask(tableKey(table.id)))!.close();
    await db.hostSlot.create({ data: { host: "h", slot: 0, freeAt: leaseEnd() } });
    await db.worker.create({ data: { id: "dead", seenAt: new Date() } });
    return { job, table };
  });

  (await claimTask(jobKey(job.id)))!.close();
  expect((await db.job.findUnique({ where: { id: job.id } }))!.startedAt!.getTime()).toBeLessThanOrEqual(
    Date.now(),
  );
  (await until("the table is free", () => claimTask(tableKey(table.id)), 1000)).close();
  expect(await db.hostSlot.count({ where: { host: "h", freeAt: { lte: new Date() } } })).toBe(1);
  expect((await health()).worker).toEqual({ alive: false, count: 0, lastSeenAt: null });
});

test("datasets can be decided, the digest and mail go out, and nobody is locked out or in", async () => {
  const admin = await createCaller("admin");
  const world = await scenario({ count: 2 }, { review: "all" });
  const guess = () => enforceRateLimit("guesses", { limit: 1, seconds: 3600 });
  const { session, link } = await aYearAhead(async () => {
    await world.harvest();
    await sendDigestIfDue();
    await guess();
    await enqueue(db, [{ channel: "webhook", webhookId: "any", body: "" }]);
    return { session: await startSession(admin.id), link: await issueLink(db, "forgotten", admin.id) };
  });

  await guess();
  await sendDigestIfDue();
  expect(await db.notification.count({ where: { userId: admin.id, kind: "digest" } })).toBe(2);
  expect(await db.task.count({ where: { kind: "delivery", dueAt: { lte: new Date() } } })).toBe(1);
  expect(await actorOfSession(session)).toBeUndefined();
  expect(await findLink(link.url.split("token=")[1]!)).toBeNull();
  await api(admin, "POST /datasets/approve", { repositoryId: world.repositoryId });
  expect(await world.publicTitles()).toHaveLength(2);
});

test("times that are rightly ahead stay, and so does everything under a clock that was reset", async () => {
  const { id } = await createCaller("admin");
  await (await scenario({ count: 1 }, { frequency: "monthly" })).harvest();
  const job = await queueHarvest(COMMAND_LINE, { repositoryId: (await createRepository()).id, mode: "full" });
  (await claimTask(jobKey(job.id)))!.close();
  await Promise.all([startSession(id), issueLink(db, "invitation", id), sendDigestIfDue()]);
  await enforceRateLimit("recent", { limit: 1, seconds: 3600 });

  const everything = () =>
    dialect().snapshot(async (sql) => {
      const rows = [];
      for (const { name } of await sql.tables()) rows.push(await sql.all(`SELECT * FROM "${name}"`));
      return rows;
    });
  const before = await everything();
  await correctFutureTimes();
  await correctFutureTimes(new Date(0));
  expect(await everything()).toEqual(before);
});

test("a running scheduler goes on when the clock is put back", async () => {
  configure({ HARVEST_SCHEDULER_SECONDS: "1" });
  const stop = new AbortController();
  setClock(Date.now() + YEAR);
  const scheduler = runScheduler(stop.signal);
  onTestFinished(() => (stop.abort(), scheduler));
  const queuedFor = async () => {
    const { id } = await createRepository({ frequency: "hourly", eligibleAt: new Date() });
    await until("it is queued", () => db.job.count({ where: { repositoryId: id } }), 10_000);
  };
  await queuedFor();
  vi.useRealTimers();
  await queuedFor();
  await queuedFor();
});
