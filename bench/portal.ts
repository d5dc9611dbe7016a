import { createReadStream, createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { config } from "@/lib/config";
import { db } from "@/lib/db";
import { findChromium } from "@/scripts/chromium";
import { startSource } from "@/test/sources/source";
import { createCaller } from "@/test/support/api";
import { runCli, startPortal, until } from "@/test/support/cli";
import { createRepository, harvestNow, seedDatasets } from "@/test/support/fixtures";
import { serve } from "@/test/support/serve";
import { percentile, seconds, type Measurement } from "./measurement";

const USERS = 20;

type Call = (path: string, body?: object) => Promise<Response>;

export async function run(scale: number): Promise<Measurement[]> {
  const { token } = await createCaller("admin");
  const source = await startSource("ckan", { count: 10_000 * scale });
  await harvestNow(await createRepository({ url: source.url }));
  await source.close();

  const help = await medianOf(7, () => seconds(() => runCli(["--help"])));
  const ready = await medianOf(3, async () => {
    const start = performance.now();
    const starting = await startPortal({});
    await fetch(`${starting.url}/api/health`);
    const took = (performance.now() - start) / 1000;
    await starting.stop();
    return took;
  });

  const portal = await startPortal({});
  const call: Call = (path, body) =>
    fetch(portal.url + path, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  try {
    await until("a worker reports", () => db.worker.count());
    return [
      { name: "CLI --help", value: help * 1000, unit: "ms", target: { atMost: 300 } },
      { name: "serve, to its first answer", value: ready, unit: "s", target: { atMost: 3 } },
      await clickToRunning(call),
      ...(await scriptSizes(portal.url)),
      ...(await underLoad(call, scale)),
    ];
  } finally {
    await portal.stop();
  }
}

async function medianOf(rounds: number, measure: () => Promise<number>): Promise<number> {
  const values: number[] = [];
  for (let round = 0; round < rounds; round++) values.push(await measure());
  return percentile(values, 0.5);
}

async function queue(call: Call, url: string): Promise<string> {
  const { id } = await createRepository({ url });
  return ((await (await call(`/api/v1/repositories/${id}/jobs`, { mode: "full" })).json()) as { id: string })
    .id;
}

async function clickToRunning(call: Call): Promise<Measurement> {
  const source = await startSource("ckan");
  const times: number[] = [];
  for (let round = 0; round < 10; round++) {
    await sleep(300 + round * 37);
    const clicked = Date.now();
    const id = await queue(call, source.url);
    const started = await until(
      "the job starts",
      async () => (await db.job.findUnique({ where: { id } }))?.startedAt,
    );
    times.push(started.getTime() - clicked);
  }
  await source.close();
  return {
    name: "Queue to job running, slowest of 10",
    value: Math.max(...times),
    unit: "ms",
    target: { atMost: 1000 },
  };
}

async function publishCsv(url: string): Promise<{ id: string; key: number }> {
  const [dataset] = await seedDatasets(await createRepository(), [
    { title: url, distributions: [{ downloadUrl: url, format: "CSV" }] },
  ]);
  if (!dataset) throw new Error("The dataset was not stored.");
  return dataset;
}

const imported = (datasetKey: number): Promise<number> =>
  db.dataTable.count({ where: { datasetKey, current: { not: null } } });

/** What a browser really downloads, lazy chunks included. */
async function scriptSizes(url: string): Promise<Measurement[]> {
  const files = await serve(() => "day,mm\n2024-01-01,1.5\n");
  const withTable = await publishCsv(`${files.url}/rain.csv`);
  await until("the table is imported", () => imported(withTable.key));
  await files.close();
  const plain = await db.dataset.findFirstOrThrow({ orderBy: { key: "asc" } });

  const browser = await chromium.launch({ executablePath: findChromium() });
  const pages = {
    "search page": "/?q=soil",
    "dataset page": `/datasets/${plain.id}`,
    "dataset page with a table": `/datasets/${withTable.id}`,
  };
  const measurements: Measurement[] = [];
  for (const [name, path] of Object.entries(pages)) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 3000 } });
    await page.goto(url + path, { waitUntil: "networkidle" });
    // On a busy machine the network falls idle before the explorer has asked for its own chunks.
    if (path.endsWith(withTable.id)) await page.getByRole("region", { name: "Rows" }).waitFor();
    const sizes = await page.evaluate(
      `performance.getEntriesByType("resource").filter((entry) => /\\.js/.test(entry.name)).map((entry) => entry.encodedBodySize)`,
    );
    const value = (sizes as number[]).reduce((sum, size) => sum + size, 0) / 1000;
    measurements.push({
      name: `JavaScript on the ${name}`,
      value,
      unit: "KB",
      target: { atMost: 200 },
      note: "compressed",
    });
  }
  await browser.close();
  return measurements;
}

async function writeCsv(rows: number): Promise<string> {
  const file = join(config().HARVEST_DATA_DIR, "large.csv");
  function* chunks(): Generator<string> {
    yield "id,station,day,level,valid,note\n";
    for (let start = 0; start < rows; start += 10_000) {
      const line = (row: number): string =>
        `${row},Station ${row % 997},2024-0${(row % 9) + 1}-1${row % 10},${(row % 5000) / 8},${row % 3 === 0},"Reading ${row}, unchecked"\n`;
      yield Array.from({ length: 10_000 }, (_, index) => line(start + index)).join("");
    }
  }
  await pipeline(chunks, createWriteStream(file));
  return file;
}

async function underLoad(call: Call, scale: number): Promise<Measurement[]> {
  const csv = await writeCsv(8_000_000 * scale);
  const files = await serve((_, response) => createReadStream(csv).pipe(response));
  const source = await startSource("ckan", { count: 600_000 * scale });
  const ids = (await db.dataset.findMany({ take: 200, select: { id: true } })).map(({ id }) => id);
  const words = ["soil", "bus stops", "flood", "air quality", "district 12", ""];
  const pick = <Item>(items: Item[], turn: number): Item => items[turn % items.length] as Item;
  const paths = (turn: number): string[] => [
    `/?q=${pick(words, turn)}`,
    `/datasets/${pick(ids, turn)}`,
    `/api/v1/datasets?q=${pick(words, turn + 1)}`,
    `/api/v1/datasets/${pick(ids, turn + 7)}`,
    "/api/v1/repositories",
    "/api/v1/jobs",
    "/api/3/action/package_search?q=soil&rows=10",
  ];
  for (const path of paths(0)) await (await call(path)).arrayBuffer();

  const jobId = await queue(call, source.url);
  const measurements: Measurement[] = [];
  for (const pauseMs of [1000, 0]) {
    const table = await publishCsv(`${files.url}/${pauseMs}.csv`);
    const times: number[] = [];
    let errors = 0;
    const deadline = Date.now() + 15_000 * scale;
    const user = async (_: unknown, number: number): Promise<void> => {
      for (let turn = number; Date.now() < deadline; turn++) {
        await sleep(2 * pauseMs * Math.random());
        const start = performance.now();
        const response = await call(pick(paths(turn), turn));
        await response.arrayBuffer();
        times.push(performance.now() - start);
        if (!response.ok) errors++;
      }
    };
    await Promise.all(Array.from({ length: USERS }, user));

    const { status, added } = await db.job.findUniqueOrThrow({ where: { id: jobId } });
    if (status !== "running") throw new Error(`The harvest was ${status} before the load ended.`);
    const name = `${USERS} users during a harvest and an import, ${pauseMs ? "a second between clicks" : "no pause"}`;
    const note = `${times.length} requests; ${added} harvested; the import had ${(await imported(table.key)) ? "ended" : "not ended"}`;
    measurements.push(
      { name: `${name}, p95`, value: percentile(times, 0.95), unit: "ms", target: { atMost: 300 }, note },
      { name: `${name}, errors`, value: errors, unit: "", target: { atMost: 0 } },
    );
  }
  await call(`/api/v1/jobs/${jobId}/cancel`, {});
  await Promise.all([source.close(), files.close()]);
  return measurements;
}
