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
  const phrases = topics.flatMap((topic) => [1, 2, 3, 4].map((theme) => `${topic} "theme ${theme}"`));
  // The small numbers name offices and topics, and so each stands in many datasets.
  const numbers = Array.from({ length: 30 }, (_, index) => [
    12 + index,
    Math.floor((count * index) / 30) + 500,
  ]);
  async function searchEach(name: string, queries: string[]): Promise<Measurement> {
    const results = [];
    for (const q of queries) results.push(await search(q));
    const times = results.map((result) => result.ms);
    const note = `each query once; up to ${Math.max(...results.map((result) => result.total))} matches`;
    return { name: `Search for ${name}, p95`, value: percentile(times, 0.95), unit: "ms", note };
  }
  const rare = await searchEach("words in under a tenth of the datasets", numbers.flat().map(String));
  const common = await searchEach("commoner words and phrases", [...topics, ...phrases]);
  await portal.stop();

  return [
    {
      name: `Harvest of ${count} packages`,
      value: count / jobSeconds,
      unit: "records/s",
      target: { atLeast: early * 0.7 },
      note: `its first tenth ran at ${Math.round(early)}`,
    },
    { name: "Peak memory of that harvest", value: peakMb, unit: "MB", target: { atMost: 512 } },
    { ...rare, target: { atMost: 500 } },
    common,
    {
      name: "First search after start-up",
      value: first.ms,
      unit: "ms",
      note: "waits for the facets to load",
    },
  ];
}
