import { expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/db";
import { countsOf } from "@/lib/jobs/job-view";
import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { mockRecord } from "../sources/source";
import { killWithChildren, startCli, until } from "../support/cli";
import { useDatabase } from "../support/database";
import { NOTHING } from "../support/scenario";
import { harvesting, PROTOCOLS, type Protocol } from "./protocols";

useDatabase();

const COUNT = 35;
const HELD = 599;

function startWorker() {
  const env = { HARVEST_LEASE_SECONDS: "3", HARVEST_CONCURRENCY: String(PROTOCOLS.length) };
  const worker = startCli(["worker"], env);
  onTestFinished(async () => void (await worker.stop("SIGKILL")));
  return worker;
}

/** A queued harvest whose source falls silent when it comes to its 26th record. */
async function stalling(protocol: Protocol) {
  const state = { isStalled: false };
  const world = await harvesting(protocol, { count: COUNT }, async (ask, _request, response) => {
    const reply = await ask().catch(() => undefined);
    if (reply && reply.status !== HELD)
      return response.writeHead(reply.status, reply.headers).end(reply.body);
    state.isStalled = true;
  });
  world.source.failFrom(mockRecord(25).id, HELD);
  const { id } = await queueHarvest(COMMAND_LINE, { repositoryId: world.repositoryId, mode: "full" });
  return { ...world, name: protocol.name, state, job: () => db.job.findUniqueOrThrow({ where: { id } }) };
}

test("after a worker is killed in the middle of every protocol, the next loses and doubles nothing", async () => {
  const harvests = [];
  for (const protocol of PROTOCOLS) harvests.push(await stalling(protocol));

  const killed = startWorker();
  for (const { name, state } of harvests) await until(`${name} stalls`, () => state.isStalled, 60_000);
  await until("some pages are stored", () => db.dataset.count());
  await killWithChildren(killed);

  for (const { source } of harvests) source.recover();
  startWorker();
  for (const { name, job, repositoryId, publicTitles, sourceTitles, full } of harvests) {
    await until(`${name} ends`, async () => (await job()).endedAt, 60_000);
    const ended = await job();
    // What a stand-in has that is no dataset counts as often as in a run that nothing disturbs.
    const { skipped } = countsOf(ended).skipped > 0 ? (await full()).counts : NOTHING;
    expect
      .soft([ended.status, countsOf(ended)], name)
      .toEqual(["succeeded", { ...NOTHING, added: COUNT, skipped }]);
    expect.soft(ended.attempt, name).toBeGreaterThan(1);
    expect.soft(await db.revision.count({ where: { dataset: { repositoryId } } }), name).toBe(COUNT);
    expect.soft(await publicTitles(), name).toEqual(sourceTitles());
  }
});
