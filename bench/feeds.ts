import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { servePortal } from "@/test/feeds/portal";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { percentile, seconds, type Measurement } from "./measurement";
import { sampleDataset, seededRandom } from "./search-corpus";

const DATASETS = 100_000;
const SEEDED_AT_ONCE = 1000;
const SAMPLES = 15;
const MEMORY_SAMPLES = 10;

/** A paged feed: its first page, and how to find the one after a page. */
interface Feed {
  first: string;
  next(page: string, url: string, count: number): string | undefined;
}

const hydra = (extension: string): Feed => ({
  first: `/catalog.${extension}`,
  next: (page) => /hydra:nextPage[>" :]+http:\/\/[^/]+([^"<]+)/.exec(page)?.[1],
});

const CKAN = "/api/3/action/package_search?sort=id+asc&rows=100&start=";
const CSW =
  "/csw?request=GetRecords&resultType=results&outputSchema=csw:IsoRecord&elementSetName=full&maxRecords=100&startPosition=";
const FEEDS: Record<string, Feed> = {
  Turtle: hydra("ttl"),
  "RDF/XML": hydra("rdf"),
  "JSON-LD": hydra("jsonld"),
  "OAI-PMH": {
    first: "/oai?verb=ListRecords&metadataPrefix=oai_dc",
    next: (page) =>
      /<resumptionToken[^>]*>([\w-]+)</
        .exec(page)?.[1]
        ?.replace(/^/, "/oai?verb=ListRecords&resumptionToken="),
  },
  "CSW, generated ISO": {
    first: `${CSW}1`,
    next: (page) => /nextRecord="([1-9]\d*)"/.exec(page)?.[1]?.replace(/^/, CSW),
  },
  "OGC API Records": {
    first: "/ogc/collections/catalog/items?limit=100",
    next: (page) => /"rel":"next"[^}]*"href":"http:\/\/[^/]+([^"]+)/.exec(page)?.[1],
  },
  "CKAN package_search": {
    first: `${CKAN}0`,
    next(_page, url, count) {
      const start = Number(url.slice(CKAN.length)) + 100;
      return start < count ? CKAN + start : undefined;
    },
  },
};

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc") as () => void;

function megabytesInUse(): number {
  // Buffers that the first pass finds dead are counted until the second.
  collectGarbage();
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

/** Times an export, leaving out the pauses in which it measures the memory that is still held. */
async function exportOf(
  name: string,
  count: number,
  parts: AsyncIterator<void>,
  partsExpected: number,
): Promise<Measurement[]> {
  const before = megabytesInUse();
  let [most, paused, seen] = [before, 0, 0];
  const took = await seconds(async () => {
    while (!(await parts.next()).done) {
      if (++seen % Math.ceil(partsExpected / MEMORY_SAMPLES) > 0) continue;
      paused += await seconds(async () => (most = Math.max(most, megabytesInUse())));
    }
  });
  return [
    { name: `${name}, export of ${count} datasets`, value: count / (took - paused), unit: "datasets/s" },
    { name: `${name}, growth of live memory`, value: most - before, unit: "MB", target: { atMost: 32 } },
  ];
}

/** Exports a seeded catalog through each feed's route handler, over loopback. */
export async function run(scale: number): Promise<Measurement[]> {
  const count = Math.ceil((DATASETS * scale) / SEEDED_AT_ONCE) * SEEDED_AT_ONCE;
  const random = seededRandom(7);
  for (let first = 0; first < count; first += SEEDED_AT_ONCE) {
    const drafts = Array.from({ length: SEEDED_AT_ONCE }, (_, index) =>
      sampleDataset(first + index + 1, random),
    );
    await seedDatasets(await createRepository({ name: `Catalog ${first}`, importTables: false }), drafts);
  }

  const portal = await servePortal();
  const open = async (path: string): Promise<Response> => {
    const response = await fetch(portal.url + path);
    if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
    return response;
  };
  const millisecondsFor = async (path: string): Promise<number> =>
    1000 * (await seconds(async () => (await open(path)).arrayBuffer()));

  try {
    const before = megabytesInUse();
    const results: Measurement[] = [
      {
        name: "First feed request after start-up",
        value: await millisecondsFor("/oai?verb=Identify"),
        unit: "ms",
      },
      { name: `Feeds' index of ${count} datasets`, value: megabytesInUse() - before, unit: "MB" },
    ];

    async function* lines(): AsyncGenerator<void> {
      let listed = 0;
      for await (const chunk of (await open("/data.json")).body as unknown as AsyncIterable<Uint8Array>) {
        for (let at = chunk.indexOf(10); at !== -1; at = chunk.indexOf(10, at + 1))
          if (++listed % 100 === 0) yield;
      }
      if (listed < count) throw new Error(`data.json held only ${listed} lines.`);
    }
    results.push(...(await exportOf("data.json", count, lines(), count / 100)));

    for (const [name, feed] of Object.entries(FEEDS)) {
      let last = feed.first;
      async function* pages(): AsyncGenerator<void> {
        for (
          let path: string | undefined = feed.first;
          path;
          path = feed.next(await (await open(path)).text(), path, count)
        ) {
          last = path;
          yield;
        }
      }
      results.push(...(await exportOf(name, count, pages(), count / 100)));
      if (last === feed.first) throw new Error(`${name} gave no next page.`);

      const times = { first: [] as number[], last: [] as number[] };
      for (let turn = 0; turn < SAMPLES; turn++) {
        times.first.push(await millisecondsFor(feed.first));
        times.last.push(await millisecondsFor(last));
      }
      const first = percentile(times.first, 0.5);
      results.push({
        name: `${name}, last page`,
        value: percentile(times.last, 0.5),
        unit: "ms",
        target: { atMost: first * 1.5 },
        note: `Median of ${SAMPLES}; the first page took ${first.toFixed(1)} ms`,
      });
    }
    return results;
  } finally {
    await portal.close();
  }
}
