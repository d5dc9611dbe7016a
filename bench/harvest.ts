import { db } from "@/lib/db";
import { queueHarvest } from "@/lib/jobs/queue-harvest";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { startSource } from "@/test/sources/source";
import { startCli, until } from "@/test/support/cli";
import { createRepository } from "@/test/support/fixtures";
import { percentile, type Measurement } from "./measurement";
import { replayingSource } from "./support/replaying-source";
import { baselineSeconds, expectCount, timedHarvest } from "./support/timed-harvest";

const ROUNDS = 3;
const LATENCY_MS = 200;

const median = (values: number[]): number => percentile(values, 0.5);

export async function run(scale: number): Promise<Measurement[]> {
  return [
    ...(await againstTheFloor(30_000 * scale)),
    ...(await nothingChanged(100_000 * scale)),
    ...(await slowSources()),
  ];
}

async function againstTheFloor(count: number): Promise<Measurement[]> {
  const source = await replayingSource("ckan", { count });
  await timedHarvest(await createRepository({ url: source.url }), "--dry-run");
  const urls = source.requests.map(String);

  const [floors, firsts, agains]: [number[], number[], number[]] = [[], [], []];
  const reviewed: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const waiting = await createRepository({ url: source.url, review: "all" });
    reviewed.push(count / expectCount(await timedHarvest(waiting), "added", count).seconds);
    const repository = await createRepository({ url: source.url });
    floors.push(count / (await baselineSeconds("floor.ts", { urls })));
    firsts.push(count / expectCount(await timedHarvest(repository), "added", count).seconds);
    agains.push(count / expectCount(await timedHarvest(repository, "--full"), "unchanged", count).seconds);
  }
  await source.close();

  const floor = median(floors);
  const unit = "records/s";
  return [
    { name: "The floor: fetch, parse, insert with FTS5", value: floor, unit },
    {
      name: `First harvest of ${count} CKAN packages`,
      value: median(firsts),
      unit,
      target: { atLeast: floor / 3 },
      note: "published and searchable; CLI start included",
    },
    {
      name: "The same under the default review policy",
      value: median(reviewed),
      unit,
      note: "waiting for approval",
    },
    {
      name: "Full re-harvest, nothing changed",
      value: median(agains),
      unit,
      target: { atLeast: (floor * 2) / 3 },
      note: "CLI start included",
    },
  ];
}

async function nothingChanged(count: number): Promise<Measurement[]> {
  const source = await startSource("ckan", { count });
  const repository = await createRepository({ url: source.url });
  expectCount(await timedHarvest(repository), "added", count);

  const [inWorker, inCommand]: [number[], number[]] = [[], []];
  for (let round = 0; round < 3; round++) inCommand.push((await timedHarvest(repository)).jobSeconds * 1000);
  const worker = startCli(["worker"]);
  for (let round = 0; round < 7; round++) {
    const { id } = await queueHarvest(COMMAND_LINE, { repositoryId: repository.id, mode: "regular" });
    const job = await until("the job succeeds", () =>
      db.job.findFirst({ where: { id, status: "succeeded" } }),
    );
    inWorker.push(job.durationMs ?? Number.NaN);
  }
  await Promise.all([worker.stop(), source.close()]);

  const name = `Regular harvest, nothing changed, ${count} stored`;
  return [
    {
      name: `${name}, in a worker`,
      value: median(inWorker),
      unit: "ms",
      target: { atMost: 100 },
      note: "job time",
    },
    {
      name: `${name}, by the CLI`,
      value: median(inCommand),
      unit: "ms",
      target: { atMost: 100 },
      note: "job time, with cold code",
    },
  ];
}

async function slowSources(): Promise<Measurement[]> {
  async function harvest(
    protocol: string,
    count: number,
    latencyMs: number,
  ): Promise<{ seconds: number; requests: number }> {
    const source = await replayingSource(protocol, { count });
    await timedHarvest(await createRepository({ url: source.url, protocol }), "--dry-run");
    source.requests.length = 0;
    source.latencyMs = latencyMs;
    const { jobSeconds } = expectCount(
      await timedHarvest(await createRepository({ url: source.url, protocol })),
      "added",
      count,
    );
    await source.close();
    return { seconds: jobSeconds, requests: source.requests.length };
  }

  const [quick, paged, files] = [
    await harvest("ckan", 10_000, 0),
    await harvest("ckan", 10_000, LATENCY_MS),
    await harvest("waf", 80, LATENCY_MS),
  ];
  const waiting = (requests: number): number => (requests * LATENCY_MS) / 1000;
  return [
    {
      name: "10,000 packages, 200 ms latency",
      value: paged.seconds,
      unit: "s",
      target: { atMost: waiting(paged.requests) + quick.seconds / 2 },
      note: `the latency alone is ${waiting(paged.requests)} s; with none it takes ${quick.seconds} s`,
    },
    {
      name: "80 files in a web folder, 200 ms latency",
      value: files.seconds,
      unit: "s",
      target: { atMost: waiting(files.requests) / 3 },
      note: `one at a time would wait ${waiting(files.requests)} s; the host cap is 4`,
    },
  ];
}
