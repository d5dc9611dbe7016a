import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { db, query } from "@/lib/db";
import { countsOf } from "@/lib/jobs/job-view";
import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { startCli, until, killWithChildren } from "../support/cli";
import { useDatabase } from "../support/database";
import { misbehavingCkan } from "../support/misbehaving-ckan";
import { NOTHING, scenario } from "../support/scenario";

useDatabase();

const RECORDS = 5000;
const PAGE = 100;
const KILLS = 20;

/** How many records come before the page that a request asks for. */
const startsAfter = (url: URL) => Number(/record-(\d+)/.exec(url.search)?.[1] ?? -1) + 1;

const contents = (repositoryId: string) =>
  query
    .selectFrom("Dataset")
    .innerJoin("Revision", "Revision.datasetKey", "Dataset.key")
    .leftJoin("CatalogEntry", "CatalogEntry.datasetKey", "Dataset.key")
    .select(["remoteId", "originalHash", "title", "verdict", "live"])
    .where("Dataset.repositoryId", "=", repositoryId)
    .orderBy("remoteId")
    .execute();

test(
  "a worker killed at 20 random points of a 5,000-record harvest gives the undisturbed result",
  { timeout: 300_000 },
  async () => {
    const undisturbed = await scenario({ count: RECORDS, pageSize: PAGE });
    await undisturbed.full();
    const expected = await contents(undisturbed.repositoryId);

    const portal = misbehavingCkan();
    const { repositoryId } = await scenario({ count: RECORDS, pageSize: PAGE }, {}, portal);
    const { id } = await queueHarvest(COMMAND_LINE, { repositoryId, mode: "full" });
    const job = () => db.job.findUniqueOrThrow({ where: { id } });
    const startWorker = () => {
      const worker = startCli(["worker"], { HARVEST_LEASE_SECONDS: "0.5" });
      onTestFinished(async () => void (await worker.stop("SIGKILL")));
      return worker;
    };

    for (const delayMs of fc.sample(fc.noBias(fc.nat(40)), { seed: 9, numRuns: KILLS })) {
      // Two pages a life keep the job from ending early. The kill lands before, inside or after the second one's commit.
      const before = (await job()).added;
      portal.interfere = (answer, url) => (startsAfter(url) < before + 2 * PAGE ? answer() : undefined);
      const worker = startWorker();
      await until("a page is stored", async () => (await job()).added > before);
      await sleep(delayMs);
      await killWithChildren(worker);

      const { added, status } = await job();
      expect(status).toBe("running");
      expect(await contents(repositoryId)).toEqual(expected.slice(0, added));
    }

    portal.interfere = undefined;
    const worker = startWorker();
    await until("the job ends", async () => (await job()).endedAt, 60_000);
    expect(await worker.stop()).toBe(0);

    const ended = await job();
    expect([ended.status, countsOf(ended)]).toEqual(["succeeded", { ...NOTHING, added: RECORDS }]);
    expect(ended.attempt).toBeGreaterThan(KILLS);
    expect(await contents(repositoryId)).toEqual(expected);
    expect(await db.jobRecord.count({ where: { jobId: id } })).toBe(RECORDS);
  },
);
