import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { configure } from "@/lib/config";
import { closeDatabase, db, sql } from "@/lib/db";
import { countsOf } from "@/lib/jobs/job-view";
import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { startCli, until } from "../support/cli";
import { newFolder } from "../support/installs";
import { misbehavingCkan } from "../support/misbehaving-ckan";
import { createPostgresDatabase } from "../support/postgres-database";
import { startS3, TEST_SECRET, type S3 } from "../support/s3";
import { NOTHING, scenario } from "../support/scenario";
import { startPostgres, startRedis, type Server } from "../support/servers";

let postgres: Server;
let redis: Server;
let s3: S3;
beforeAll(
  async () => void ([postgres, redis, s3] = await Promise.all([startPostgres(), startRedis(), startS3()])),
);
afterAll(() => Promise.all([postgres.stop(), redis.stop(), s3.stop()]));

/** Three workers that share no folder. They start together, so they also race to migrate and to mark the bucket. */
async function startCluster(queue: string, settings: Record<string, string>) {
  const database = await createPostgresDatabase(postgres.url);
  configure({
    HARVEST_STORAGE_URL: s3.newPrefix(),
    HARVEST_SECRET: TEST_SECRET,
    DATABASE_URL: database.url,
    REDIS_URL: queue === "Redis" ? redis.url : undefined,
  });
  onTestFinished(closeDatabase);
  const startWorker = () => {
    const worker = startCli(["worker"], {
      HARVEST_DATA_DIR: newFolder(),
      HARVEST_LOG_LEVEL: "warn",
      ...settings,
    });
    onTestFinished(async () => void (await worker.stop("SIGKILL")));
    return worker;
  };
  const workers = [startWorker(), startWorker(), startWorker()];
  await until("three workers report", async () => (await db.worker.count().catch(() => 0)) === 3, 90_000);
  return { workers, startWorker };
}

const liveJobs = () => db.job.count({ where: { activeKey: { not: null } } }).catch(() => Infinity);

test.each(["PostgreSQL", "Redis"])(
  "with the queue on %s, every job ends once through kills, freezes and restarts",
  async (queue) => {
    const { workers, startWorker } = await startCluster(queue, {
      HARVEST_LEASE_SECONDS: "4",
      HARVEST_CONCURRENCY: "3",
    });
    const worlds = [];
    for (let count = 0; count < 50; count++)
      worlds.push(await scenario({ count: 120, pageSize: 10, latencyMs: 250 }));
    for (const { repositoryId } of worlds) await queueHarvest(COMMAND_LINE, { repositoryId, mode: "full" });

    // Each fault waits for more of the work to be done, so that all of them land in the middle of it.
    const stored = () => db.dataset.count().catch(() => 0);
    async function afterProgress(fault: () => unknown) {
      const before = await stored();
      await until(
        "the harvests move on",
        async () => (await sleep(100), await stored()) > before + 200,
        90_000,
      );
      expect(await liveJobs()).toBeGreaterThan(0);
      await fault();
    }

    await afterProgress(async () => {
      await workers[0]!.stop("SIGKILL");
      workers[0] = startWorker();
    });
    await afterProgress(async () => {
      workers[1]!.child.kill("SIGSTOP");
      await sleep(6000);
      workers[1]!.child.kill("SIGCONT");
    });
    await afterProgress(() => redis.crashAndRestart());
    await afterProgress(() => postgres.crashAndRestart());
    await afterProgress(async () => {
      expect(await workers[2]!.stop("SIGTERM")).toBe(0);
      workers[2] = startWorker();
    });
    await until("every job has ended", async () => (await sleep(200), await liveJobs()) === 0, 180_000);

    const jobs = await db.job.findMany();
    expect(jobs.map((job) => [job.status, job.error, countsOf(job)])).toEqual(
      Array(50).fill(["succeeded", null, { ...NOTHING, added: 120 }]),
    );
    expect(jobs.filter((job) => job.attempt > 1).length).toBeGreaterThanOrEqual(3);
    expect(workers.map((worker) => worker.child.exitCode)).toEqual([null, null, null]);
    for (const { datasets, source } of worlds) {
      expect((await datasets()).map(({ title, status }) => [title, status])).toEqual(
        source.records.map(({ title }) => [title, "published"]),
      );
    }
    for (const table of ["Revision", "CatalogEntry", "TextIndex", "JobRecord"]) {
      expect(await sql.all(`SELECT count(*) AS "rows" FROM "${table}"`), table).toEqual([{ rows: 6000 }]);
    }
  },
);

test("the cap on requests to one host holds across workers", async () => {
  await startCluster("PostgreSQL", { HARVEST_HOST_CONCURRENCY: "2", HARVEST_CONCURRENCY: "2" });
  const portal = misbehavingCkan();
  let [open, most] = [0, 0];
  portal.interfere = async (answer) => {
    most = Math.max(most, ++open);
    await sleep(60);
    open--;
    return answer();
  };
  const { source } = await scenario({ count: 60, pageSize: 10 }, {}, portal);
  for (let count = 0; count < 6; count++) {
    const { repositoryId } = await scenario({}, { url: source.url });
    await queueHarvest(COMMAND_LINE, { repositoryId, mode: "full" });
  }
  await until("every job has ended", async () => (await liveJobs()) === 0);
  expect([most, await db.dataset.count()]).toEqual([2, 360]);
});
