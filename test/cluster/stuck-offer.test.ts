import { createPostgresBackend, Queue, Worker } from "bullmq";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/lib/db";
import { jobKey } from "@/lib/jobs/job-task";
import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { openInstall } from "@/lib/operations/install/open-install";
import { queueName } from "@/lib/tasks/broker";
import { startCli, until } from "../support/cli";
import { newInstall, useDatabaseOf } from "../support/installs";
import { scenario } from "../support/scenario";
import { startPostgres, type Server } from "../support/servers";

let postgres: Server;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres.stop());

test("a job runs although a worker under a clock a year ahead took its offer and died", async () => {
  const install = await newInstall(postgres.url);
  await useDatabaseOf(install);
  await openInstall();
  const { repositoryId } = await scenario({ count: 2 });
  const { id } = await queueHarvest(COMMAND_LINE, { repositoryId, mode: "full" });

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 365 * 86_400_000 });
  const connection = { connectionString: install.DATABASE_URL, migrate: true };
  const queue = new Queue(queueName("harvest"), { connection }, createPostgresBackend);
  const task = await db.task.update({ where: { key: jobKey(id) }, data: { offered: true } });
  await queue.add("harvest", {}, { jobId: task.id });
  const dying = new Worker(queueName("harvest"), null, { connection }, createPostgresBackend);
  expect(await dying.getNextJob("its lock")).toMatchObject({ id: task.id });
  await Promise.all([dying.close(true), queue.close()]);
  vi.useRealTimers();

  const worker = startCli(["worker"], install);
  onTestFinished(async () => void (await worker.stop()));
  await until("the job ends", () => db.job.count({ where: { id, status: "succeeded" } }), 60_000);
});
