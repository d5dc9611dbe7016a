import { afterEach, describe, expect, onTestFinished, test } from "vitest";
import { runImports } from "@/lib/datastore/run-imports";
import { db } from "@/lib/db";
import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { enqueue } from "@/lib/notifications/outbox";
import { runWorker } from "@/lib/worker/run-worker";
import { api, createCaller } from "../support/api";
import { until } from "../support/cli";
import { useDatabase } from "../support/database";
import { createRepository, seedDatasets } from "../support/fixtures";
import { scenario } from "../support/scenario";
import { serveInTest } from "../support/serve-in-test";

useDatabase();
afterEach(() => db.task.deleteMany());

/** Each way of giving a host one task returns a test of whether that task has succeeded. */
const KINDS: Record<string, (url: string) => Promise<() => Promise<unknown>>> = {
  async harvest(url) {
    const { id } = await queueHarvest(COMMAND_LINE, {
      repositoryId: (await createRepository({ url })).id,
      mode: "full",
    });
    return () => db.job.count({ where: { id, status: "succeeded" } });
  },
  async download(url) {
    const distributions = [{ downloadUrl: `${url}/a.csv` }];
    const [dataset] = await seedDatasets(await createRepository(), [{ title: "Seats", distributions }]);
    return () => db.dataTable.count({ where: { datasetKey: dataset!.key, current: { not: null } } });
  },
};

function startWorker() {
  const stopping = new AbortController();
  const running = Promise.all([runWorker(stopping.signal), runImports(stopping.signal)]);
  onTestFinished(async () => void (stopping.abort(), await running));
}

const silentHost = () => serveInTest(() => undefined);

// A silent request is given up after two minutes, and the healthy task is waited for half a minute.
describe.each(Object.entries(KINDS))("a healthy %s", (kind, give) => {
  const healthyUrl = async () =>
    kind === "harvest" ? (await scenario({ count: 1 })).source.url : (await serveInTest(() => "a\n1\n")).url;

  test.each([
    [1, 12],
    [10, 2],
  ])("is not held up by %i silent hosts with %i tasks each", async (hosts, tasks) => {
    const silent = await Promise.all(Array.from({ length: hosts }, silentHost));
    for (const { url } of silent) for (let task = 0; task < tasks; task++) await give(`${url}/${task}`);
    startWorker();
    await until(
      "the silent hosts have their slots",
      () => silent.flatMap((host) => host.requests).length >= 4,
    );
    const hasSucceeded = await give(await healthyUrl());
    expect(await until("it succeeds", hasSucceeded)).toBe(1);
  });
});

test("a webhook that never answers takes no more than its share of the calls", async () => {
  const admin = await createCaller("admin");
  const [silent, healthy] = [await silentHost(), await serveInTest(() => "ok")];
  for (const [{ url }, calls] of [
    [silent, 30],
    [healthy, 1],
  ] as const) {
    const { body } = await api(admin, "POST /webhooks", { url, kinds: ["job-failed"] });
    await enqueue(db, Array(calls).fill({ channel: "webhook", webhookId: body.id, body: "{}" }));
  }
  startWorker();
  await until("the healthy one is called", () => healthy.requests.length);
  expect(silent.requests.length).toBeLessThanOrEqual(3);
});
