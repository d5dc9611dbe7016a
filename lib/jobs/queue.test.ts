import { expect, test } from "vitest";
import { db, type Prisma } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { nextEligible } from "@/lib/model/repository/frequency";
import { useDatabase } from "@/test/support/database";
import { createRepository } from "@/test/support/fixtures";
import { cancelJob } from "./cancel-job";
import { queueDue } from "./queue-due";
import { queueHarvest } from "./queue-harvest";

useDatabase();

const jobsOf = ({ id }: { id: string }) => db.job.count({ where: { repositoryId: id } });

test.each([
  ["hourly", "2024-01-31T11:00"],
  ["daily", "2024-02-01T10:00"],
  ["weekly", "2024-02-07T10:00"],
  ["twice-monthly", "2024-02-15T10:00"],
  ["monthly", "2024-02-29T10:00"],
  ["once", undefined],
] as const)("%s is next eligible at %s", (frequency, expected) => {
  expect(nextEligible(frequency, new Date("2024-01-31T10:00Z"))?.toISOString().slice(0, 16)).toBe(expected);
});

test("backing off never exceeds a week, nor shortens a longer gap", () => {
  const days = (frequency: "hourly" | "twice-monthly") =>
    nextEligible(frequency, new Date(0), 5000)!.getTime() / 86_400_000;
  expect([days("hourly"), days("twice-monthly")]).toEqual([7, 15]);
});

test("a double click makes one job", async () => {
  const repository = await createRepository();
  const clicks = [1, 2, 3, 4].map(() =>
    queueHarvest(COMMAND_LINE, { repositoryId: repository.id, mode: "regular" }),
  );
  const outcomes = await Promise.allSettled(clicks);
  expect(outcomes.filter((outcome) => outcome.status === "fulfilled")).toHaveLength(1);
  expect(await jobsOf(repository)).toBe(1);
});

test("queueing accepts a repository, but a dry run does not", async () => {
  const { id } = await createRepository({ state: "pending" });
  const state = async () => (await db.repository.findUniqueOrThrow({ where: { id } })).state;
  await cancelJob(
    COMMAND_LINE,
    await queueHarvest(COMMAND_LINE, { repositoryId: id, mode: "full", dryRun: true }),
  );
  expect(await state()).toBe("pending");
  await queueHarvest(COMMAND_LINE, { repositoryId: id, mode: "full" });
  expect(await state()).toBe("accepted");
});

test("ticks on several nodes queue only what is due, and only once", async () => {
  const past = new Date(Date.now() - 1000);
  const cases: [Partial<Prisma.RepositoryUncheckedCreateInput>, number][] = [
    [{ eligibleAt: past }, 1],
    [{ eligibleAt: new Date(Date.now() + 60_000) }, 0],
    [{ eligibleAt: null }, 0],
    [{ eligibleAt: past, paused: true }, 0],
    [{ eligibleAt: past, state: "pending" }, 0],
    [{ eligibleAt: past, state: "rejected" }, 0],
    [{ eligibleAt: past, deletedAt: past }, 0],
  ];
  const repositories = await Promise.all(cases.map(([fields]) => createRepository(fields)));
  await Promise.all([queueDue(), queueDue(), queueDue()]);
  expect(await Promise.all(repositories.map(jobsOf))).toEqual(cases.map(([, jobs]) => jobs));
});

test.each([
  ["daily", 2],
  ["once", 1],
])("after a run, a %s repository waits out its gap", async (frequency, jobsInTheEnd) => {
  const repository = await createRepository({ frequency });
  await cancelJob(
    COMMAND_LINE,
    await queueHarvest(COMMAND_LINE, { repositoryId: repository.id, mode: "regular" }),
  );
  await queueDue(new Date(Date.now() + 23 * 3_600_000));
  expect(await jobsOf(repository)).toBe(1);
  await queueDue(new Date(Date.now() + 25 * 3_600_000));
  expect(await jobsOf(repository)).toBe(jobsInTheEnd);
});
