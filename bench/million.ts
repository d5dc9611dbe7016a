import { db } from "@/lib/db";
import { startSource } from "@/test/sources/source";
import { startPortal } from "@/test/support/cli";
import { createRepository } from "@/test/support/fixtures";
import { percentile, seconds, type Measurement } from "./measurement";
import { expectCount, timedHarvest } from "./support/timed-harvest";

/** One harvest of a million packages, then searches over them. */
export async function run(scale: number): Promise<Measurement[]> {
  const count = 1_000_000 * scale;
  const source = await startSource("ckan", { count });
  const repository = await createRepository({ url: source.url, importTables: false });
  const { job, jobSeconds, peakMb } = expectCount(await timedHarvest(repository), "added", count);
  await source.close();

  const tenth = await db.dataset.findFirstOrThrow({ orderBy: { key: "asc" }, skip: count / 10 - 1 });
  const early = count / 10 / ((tenth.createdAt.getTime() - Date.parse(job.startedAt ?? "")) / 1000);

  const portal = await startPortal({}, ["serve", "--no-worker"]);
  async function search(q: string): Promise<{ ms: number; total: number }> {
    let total = 0;
    const took = await seconds(async () => {
      const response = await fetch(`${portal.url}/api/v1/datasets?${new URLSearchParams({ q })}`);
      ({ total } = (await response.json()) as { total: number });
    });
    if (!total) throw new Error(`Nothing was found for ${q}.`);
    return { ms: took * 1000, total };
  }

  const first = await search("district");
  const topics = ["air", "bus", "flood", "land", "school", "soil", "traffic"];
  const queries = [
    ...topics,
    ...topics.flatMap((topic) => [1, 2, 3, 4].map((theme) => `${topic} "theme ${theme}"`)),
  ];
  const results = [];
  for (const q of [
    ...queries,
    ...Array.from({ length: 40 }, (_, index) => String(Math.floor((count * index) / 40) + 7)),
  ])
    results.push(await search(q));
  await portal.stop();

  const most = Math.max(...results.map((result) => result.total));
  return [
    {
      name: `Harvest of ${count} packages`,
      value: count / jobSeconds,
      unit: "records/s",
      target: { atLeast: early * 0.7 },
      note: `its first tenth ran at ${Math.round(early)}`,
    },
    { name: "Peak memory of that harvest", value: peakMb, unit: "MB", target: { atMost: 512 } },
    {
      name: "Search, p95",
      value: percentile(
        results.map((result) => result.ms),
        0.95,
      ),
      unit: "ms",
      target: { atMost: 500 },
      note: `each query once; up to ${most} matches`,
    },
    {
      name: "First search after start-up",
      value: first.ms,
      unit: "ms",
      note: "waits for the facets to load",
    },
  ];
}
