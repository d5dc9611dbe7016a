import { beforeAll, expect, test } from "vitest";
import { configure } from "@/lib/config";
import { cancelJob } from "@/lib/jobs/cancel-job";
import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { editRepository } from "@/lib/repositories/change/update-repository";
import { useDatabase } from "../support/database";
import { harvesting, type Protocol, PROTOCOLS } from "./protocols";

useDatabase();
beforeAll(() => configure({ HARVEST_RETRIES: "0" }));

const WEEK = 7 * 24;

async function weekly(protocol: Protocol = PROTOCOLS[0]!) {
  const world = await harvesting(protocol, { count: 3 });
  const edit = (change: object) => editRepository(COMMAND_LINE, { id: world.repositoryId, ...change });
  await edit({ frequency: "weekly" });
  const hoursToWait = async () => {
    const { eligibleAt } = await world.reload();
    return eligibleAt && Math.max(0, Math.round((eligibleAt.getTime() - Date.now()) / 1_800_000) / 2);
  };
  return { ...world, edit, hoursToWait, afterARun: async () => (await world.full(), hoursToWait()) };
}

test.each(PROTOCOLS)(
  "$name is tried again within the hour, then less often, and weekly once it is well",
  async (protocol) => {
    const { source, afterARun } = await weekly(protocol);
    expect(await afterARun()).toBe(WEEK);
    source.failFrom("", 503);
    expect([await afterARun(), await afterARun(), await afterARun()]).toEqual([0.5, 1, 2]);
    source.recover();
    expect(await afterARun()).toBe(WEEK);
  },
);

test.each([{ credentials: { type: "bearer", token: "new" } }, { options: { pageSize: 5 } }, { delayMs: 10 }])(
  "a failing repository is due at once after %j, and a healthy one is not",
  async (change) => {
    const [failing, healthy] = [await weekly(), await weekly()];
    failing.source.failFrom("", 401);
    for (const { afterARun, edit } of [failing, healthy]) {
      await afterARun();
      await edit(change);
      await edit({ name: "Renamed", frequency: "daily" });
    }
    expect([await failing.hoursToWait(), await healthy.hoursToWait()]).toEqual([0, 24]);
  },
);

test("a run that a person cancelled waits its period, whatever failed before", async () => {
  const { source, afterARun, hoursToWait, edit, repositoryId } = await weekly();
  source.failFrom("", 503);
  expect(await afterARun()).toBe(0.5);
  await cancelJob(COMMAND_LINE, await queueHarvest(COMMAND_LINE, { repositoryId, mode: "regular" }));
  await edit({ name: "Renamed" });
  expect(await hoursToWait()).toBe(WEEK);
  await edit({ frequency: "daily" });
  expect(await hoursToWait()).toBe(24);
});

test("a repository that is harvested once is tried until that has happened", async () => {
  const { source, afterARun, edit } = await weekly();
  await edit({ frequency: "once" });
  source.failFrom("", 503);
  expect(await afterARun()).toBe(0.5);
  source.recover();
  expect(await afterARun()).toBeNull();
});
