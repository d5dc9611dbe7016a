import { setTimeout as sleep } from "node:timers/promises";
import { withQuery, type Query } from "@/lib/client/api";
import type { SearchResults } from "@/lib/model/search/search";
import { startSource } from "@/test/sources/source";
import { cliJson, startPortal } from "@/test/support/cli";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { percentile, seconds, type Measurement } from "./measurement";
import { sampleDataset, seededRandom, wordOf } from "./search-corpus";

const DATASETS = 100_000;
const REPOSITORIES = 1000;
const HARVESTED_MEANWHILE = 30_000;
const SAMPLES = 60;
const USERS = 20;
const PAUSE_MS = 500;

const random = seededRandom(9);
const below = (limit: number): number => Math.floor(random() * limit);

/** Each call gives another query, so that the portal's memory of recent answers is of no help. */
const SEARCHES: Record<string, (turn: number) => Query> = {
  "the empty query": (turn) => ({ offset: turn }),
  "the commonest words": (turn) => ({ q: wordOf(turn % 10), offset: turn }),
  "words in under a tenth of the datasets": () => ({ q: wordOf(100 + below(5000)) }),
  "phrases of common words": (turn) => ({ q: `"${wordOf(turn % 8)} ${wordOf(Math.floor(turn / 8) % 30)}"` }),
  "words, facets, dates and an area": () => ({
    q: wordOf(below(30)),
    format: "CSV",
    keyword: wordOf(below(10)),
    from: 2010 + below(10),
    bbox: [below(180) - 180, -60, below(180), 70].join(),
    sort: "title",
  }),
};

async function seed(count: number): Promise<void> {
  const each = Math.ceil(count / REPOSITORIES);
  for (let first = 1; first <= count; first += each) {
    const repository = await createRepository({ name: `Catalog ${first}`, importTables: false });
    await seedDatasets(
      repository,
      Array.from({ length: each }, (_, index) => sampleDataset(first + index, random)),
    );
  }
}

async function read(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response.text();
}

const millisecondsFor = async (url: string): Promise<number> => 1000 * (await seconds(() => read(url)));

async function oneAfterAnother(urlOf: (turn: number) => string): Promise<number[]> {
  const times: number[] = [];
  for (let turn = 0; turn < SAMPLES; turn++) times.push(await millisecondsFor(urlOf(turn)));
  return times;
}

async function duringHarvest(count: number, urlOf: (turn: number) => string): Promise<number[]> {
  const source = await startSource("ckan", { count, pageSize: 250 });
  const times: number[] = [];
  let isHarvesting = true;
  async function user(): Promise<void> {
    while (isHarvesting) {
      await sleep(random() * 2 * PAUSE_MS);
      times.push(await millisecondsFor(urlOf(times.length)));
    }
  }
  try {
    const { id } = await createRepository({ url: source.url });
    const harvest = cliJson(["harvest", id]).finally(() => (isHarvesting = false));
    await Promise.all([harvest, ...Array.from({ length: USERS }, user)]);
    return times;
  } finally {
    await source.close();
  }
}

/** Times searches and pages over HTTP, against the built portal on the empty database that is configured. */
export async function run(scale: number): Promise<Measurement[]> {
  const count = Math.round(DATASETS * scale);
  await seed(count);
  const portal = await startPortal({}, ["serve", "--no-worker"]);
  const api = (query: Query): string => withQuery(`${portal.url}/api/v1/datasets`, query);
  const searches = Object.values(SEARCHES);
  const mixed = (turn: number): Query => searches[turn % searches.length]?.(SAMPLES + turn) ?? {};
  const p95 = (name: string, times: number[], atMost: number, note?: string): Measurement => ({
    name: `${name}, p95`,
    value: percentile(times, 0.95),
    unit: "ms",
    target: { atMost: scale > 1 ? 500 : atMost },
    note,
  });

  try {
    const results: Measurement[] = [
      {
        name: `First search after start-up, ${count} datasets`,
        value: await millisecondsFor(api({})),
        unit: "ms",
      },
    ];
    for (const [name, queryOf] of Object.entries(SEARCHES)) {
      results.push(p95(`Search API, ${name}`, await oneAfterAnother((turn) => api(queryOf(turn))), 100));
    }

    const { items } = JSON.parse(await read(api({ limit: SAMPLES }))) as SearchResults;
    const searchPage = (turn: number): string => withQuery(`${portal.url}/`, mixed(turn));
    const datasetPage = (turn: number): string => `${portal.url}/datasets/${items[turn % items.length]?.id}`;
    results.push(p95("Search page", await oneAfterAnother(searchPage), 100));
    results.push(p95("Dataset page", await oneAfterAnother(datasetPage), 200));

    const busy = await duringHarvest(Math.ceil(HARVESTED_MEANWHILE * Math.min(scale, 1)), (turn) =>
      api(mixed(turn)),
    );
    const note = `${USERS} users who pause ${PAUSE_MS} ms on average; ${busy.length} searches`;
    return [...results, p95("Search API during a full-speed harvest", busy, 300, note)];
  } finally {
    await portal.stop();
  }
}
