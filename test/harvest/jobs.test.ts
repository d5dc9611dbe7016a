import { expect, onTestFinished, test } from "vitest";
import { configure } from "@/lib/config";
import { db } from "@/lib/db";
import { getJob } from "@/lib/harvest/jobs/get-job";
import { cancelJob } from "@/lib/jobs/cancel-job";
import { jobKey } from "@/lib/jobs/job-task";
import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { sayStored } from "@/lib/messages/stored";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { LeaseLost } from "@/lib/tasks/lease";
import { runWorker } from "@/lib/worker/run-worker";
import { createCaller } from "../support/api";
import { until } from "../support/cli";
import { useDatabase } from "../support/database";
import { misbehavingCkan } from "../support/misbehaving-ckan";
import { NOTHING, scenario } from "../support/scenario";
import { claimTask, expireLease, runClaimed } from "../support/tasks";

useDatabase();

function startWorker() {
  const controller = new AbortController();
  const running = runWorker(controller.signal);
  const stop = () => (controller.abort(), running);
  onTestFinished(stop);
  return stop;
}

function withSettings(settings: Parameters<typeof configure>[0]) {
  configure(settings);
  onTestFinished(() => configure(Object.fromEntries(Object.keys(settings).map((name) => [name, undefined]))));
}

const queue = (repositoryId: string) => queueHarvest(COMMAND_LINE, { repositoryId, mode: "full" });

async function ended({ id }: { id: string }) {
  await until("the job ends", () => db.job.count({ where: { id, activeKey: null } }));
  return getJob(COMMAND_LINE, { id });
}

async function silentSource() {
  const portal = misbehavingCkan();
  portal.interfere = () => undefined;
  return { portal, ...(await scenario({ count: 3 }, {}, portal)) };
}

test.each([13, 0])("a job of %i records ends by itself and frees its source", async (count) => {
  const { repositoryId } = await scenario({ count });
  startWorker();
  expect(await ended(await queue(repositoryId))).toMatchObject({
    status: "succeeded",
    counts: { ...NOTHING, added: count },
  });
  expect((await ended(await queue(repositoryId))).status).toBe("succeeded");
});

test("a source that never answers times out", async () => {
  withSettings({ HARVEST_REQUEST_TIMEOUT_SECONDS: "0.1", HARVEST_RETRIES: "1" });
  const { full, portal } = await silentSource();
  expect(await full()).toMatchObject({ status: "failed", errorCode: "timeout", remedy: "retry" });
  portal.interfere = undefined;
  expect((await full()).status).toBe("succeeded");
});

test("a job that runs past its limit fails", async () => {
  withSettings({ HARVEST_JOB_TIMEOUT_HOURS: String(0.2 / 3600) });
  expect(await (await silentSource()).full()).toMatchObject({ status: "failed", errorCode: "job-timeout" });
});

test("cancel ends a hanging job, cuts its request off and allows the next", async () => {
  const { repositoryId, portal } = await silentSource();
  let connection = "not yet made";
  portal.interfere = (_, __, response) => {
    connection = "open";
    response.on("close", () => (connection = "closed"));
  };
  startWorker();
  const job = await queue(repositoryId);
  await until("the source is asked", () => connection === "open");

  expect((await cancelJob(COMMAND_LINE, job)).status).toBe("cancelled");
  await until("the request is cut off", () => connection === "closed");
  portal.interfere = undefined;
  expect((await ended(await queue(repositoryId))).counts.added).toBe(3);
});

test("one slow source does not block another", async () => {
  const [slow, quick] = [await silentSource(), await scenario({ count: 3 })];
  startWorker();
  const stuck = await queue(slow.repositoryId);
  expect((await ended(await queue(quick.repositoryId))).status).toBe("succeeded");
  expect((await cancelJob(COMMAND_LINE, stuck)).startedAt).not.toBeNull();
});

test("a worker that stops hands its job back, and the next resumes from the checkpoint", async () => {
  const portal = misbehavingCkan();
  const { repositoryId, source } = await scenario({ count: 50, pageSize: 10 }, {}, portal);
  portal.interfere = (answer) => (source.requests.length <= 3 ? answer() : undefined);
  const stop = startWorker();
  const { id } = await queue(repositoryId);
  await until("three pages are stored", () => db.job.count({ where: { id, added: 30 } }));
  await stop();
  expect((await getJob(COMMAND_LINE, { id })).status).toBe("queued");

  portal.interfere = undefined;
  source.requests.length = 0;
  startWorker();
  expect(await ended({ id })).toMatchObject({
    status: "succeeded",
    coverage: "complete",
    counts: { ...NOTHING, added: 50 },
  });
  expect(source.requests.length).toBeLessThan(5);
});

test("a worker that lost its lease can write nothing", async () => {
  const { repositoryId, datasets } = await scenario({ count: 5 });
  const { id } = await queue(repositoryId);
  const frozen = (await claimTask(jobKey(id)))!;
  expect(await claimTask(jobKey(id))).toBeUndefined();
  await expireLease(jobKey(id));
  const successor = (await claimTask(jobKey(id)))!;

  await expect(frozen.confirm(db)).rejects.toThrow(LeaseLost);
  await runClaimed(frozen);
  expect(await datasets()).toEqual([]);

  await runClaimed(successor);
  expect((await ended({ id })).counts).toEqual({ ...NOTHING, added: 5 });
});

test("a job that keeps killing its worker fails after three tries", async () => {
  const { id } = await queue((await scenario()).repositoryId);
  for (let tries = 0; tries < 3; tries++) {
    (await claimTask(jobKey(id)))!.close();
    await expireLease(jobKey(id));
  }
  await runClaimed((await claimTask(jobKey(id)))!);
  expect(await ended({ id })).toMatchObject({ status: "failed", errorCode: "worker-died" });
});

test("429 means wait and go on; 403 means stop and delete nothing", async () => {
  const portal = misbehavingCkan();
  const { source, full } = await scenario({ count: 50, pageSize: 10 }, {}, portal);
  const onThirdRequest = (status: number) => {
    source.requests.length = 0;
    portal.interfere = (answer, _, response) =>
      source.requests.length === 3 ? response.writeHead(status, { "retry-after": "0" }).end() : answer();
  };

  onThirdRequest(429);
  const patient = await getJob(COMMAND_LINE, await full());
  expect(patient).toMatchObject({ status: "succeeded", counts: { added: 50 } });
  expect(patient.log.map((line) => line.message).join()).toMatch(/Trying again/);

  onThirdRequest(403);
  expect(await full()).toMatchObject({
    status: "partial",
    remedy: "settings",
    counts: { ...NOTHING, unchanged: 20 },
  });
  expect(source.requests).toHaveLength(3);
});

test("a repository that keeps failing backs off, and its publisher is told", async () => {
  const publisher = await createCaller("publisher");
  const { source, full, reload } = await scenario(
    { count: 1 },
    { frequency: "hourly", organisationId: publisher.organisationId },
  );
  const gapInHours = async () => {
    await full();
    const { eligibleAt, lastAttemptAt } = await reload();
    return (eligibleAt!.getTime() - lastAttemptAt!.getTime()) / 3_600_000;
  };

  source.failFrom("");
  expect([await gapInHours(), await gapInHours(), await gapInHours(), await gapInHours()]).toEqual([
    0.5, 1, 2, 4,
  ]);
  const told = await db.notification.findMany({ where: { userId: publisher.id } });
  expect(told.map((notification) => sayStored(notification.body)).join()).toContain("4 failures in a row");

  source.recover();
  expect(await gapInHours()).toBe(1);
});
