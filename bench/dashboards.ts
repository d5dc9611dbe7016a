import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { encode } from "next-auth/jwt";
import { startSession } from "@/lib/accounts/sign-in/sessions";
import { cookieKey, sessionCookieName } from "@/lib/api/session-cookie";
import { db, transaction } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import type { DecisionView } from "@/lib/model/dataset/review";
import { startSource } from "@/test/sources/source";
import { createCaller } from "@/test/support/api";
import { startPortal } from "@/test/support/cli";
import { createRepository, harvestNow, seedDatasets } from "@/test/support/fixtures";
import { percentile, seconds, type Measurement } from "./measurement";
import { sampleDataset, seededRandom } from "./search-corpus";

const REPOSITORIES = 1000;
const DATASETS = 100_000;
const RUNS = 100_000;
const SAMPLES = 20;
const PERIOD_MS = 100 * 86_400_000;

type Read = (path: string, body?: object) => Promise<string>;

/** One national catalog holds half of the datasets, and all of them wait for approval. */
async function seed(scale: number): Promise<{ repositoryId: string; jobId: string }> {
  const source = await startSource("ckan", { count: (DATASETS * scale) / 2 });
  const largest = await createRepository({
    name: "Catalog 0",
    url: source.url,
    review: "all",
    importTables: false,
  });
  const { id: jobId } = await harvestNow(largest);
  await source.close();

  const random = seededRandom(4);
  const ids = [largest.id];
  while (ids.length < REPOSITORIES * scale) {
    const repository = await createRepository({
      name: `Catalog ${ids.length}`,
      review: "all",
      importTables: false,
    });
    await seedDatasets(
      repository,
      Array.from({ length: DATASETS / REPOSITORIES / 2 }, (_, number) =>
        sampleDataset(ids.length * 1000 + number, random),
      ),
    );
    ids.push(repository.id);
  }

  // The other runs are copies of the real one, spread over a hundred days.
  const real = await db.job.findUniqueOrThrow({ where: { id: jobId } });
  const count = RUNS * scale;
  const runs = Array.from({ length: count }, (_, index) => ({
    ...real,
    id: randomUUID(),
    repositoryId: ids[index % ids.length] ?? "",
    status: index % 9 === 8 ? "failed" : "succeeded",
    queuedAt: new Date(real.queuedAt.getTime() - PERIOD_MS * (1 - index / count)),
  }));
  for (const batch of chunks(runs, 2000)) await transaction((tx) => tx.sql.insert("Job", batch));
  return { repositoryId: largest.id, jobId };
}

export async function run(scale: number): Promise<Measurement[]> {
  const { repositoryId, jobId } = await seed(scale);
  const { id, token } = await createCaller("admin");
  const cookie = `${sessionCookieName()}=${await encode({ token: { sub: await startSession(id) }, secret: cookieKey() })}`;
  const portal = await startPortal({});
  const read: Read = async (path, body) => {
    const response = await fetch(portal.url + path, {
      method: body ? "POST" : "GET",
      headers: { cookie, authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
      redirect: "error",
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}.`);
    return response.text();
  };

  const year = new Date(Date.now() - 365 * 86_400_000).toISOString().slice(0, 10);
  const paths = [
    ...[
      "/repositories",
      "/repositories/{largest}",
      "/jobs/{job}",
      "/history",
      "/approvals",
      "/datastore/status",
      "/admin/audit",
    ],
    ...[
      "/repositories",
      "/repositories?q=catalog+7&sort=eligible",
      "/repositories/{largest}/quality",
      "/jobs",
      "/jobs?status=failed&offset=5000",
      "/jobs/{job}",
      "/jobs/{job}/records",
      "/history",
      `/history?from=${year}`,
      "/history/choices",
      "/review/summary",
      "/review/datasets?waiting=new",
      "/review/datasets?waiting=new&q=soil",
      "/review/datasets?repositoryId={largest}&gap=contact",
      "/tables",
      "/audit",
    ].map((path) => `/api/v1${path}`),
  ];

  try {
    const measurements: Measurement[] = [];
    for (const path of paths) {
      const url = path.replace("{largest}", repositoryId).replace("{job}", jobId);
      const times: number[] = [];
      for (let turn = 0; turn < SAMPLES; turn++) times.push(1000 * (await seconds(() => read(url))));
      measurements.push({
        name: `${path.replace(year, "{a year ago}")}, p95`,
        value: percentile(times, 0.95),
        unit: "ms",
        target: { atMost: 200 },
      });
    }
    return [...measurements, ...(await approveAll(read))];
  } finally {
    await portal.stop();
  }
}

async function approveAll(read: Read): Promise<Measurement[]> {
  const start = performance.now();
  let decision = JSON.parse(await read("/api/v1/datasets/approve", { waiting: "new" })) as DecisionView;
  const [reads, writes]: [number[], number[]] = [[], []];
  while (!decision.finished) {
    reads.push(1000 * (await seconds(() => read("/api/v1/datasets?q=soil"))));
    writes.push(1000 * (await seconds(() => read("/api/v1/organisations", { name: randomUUID() }))));
    await sleep(100);
    decision = JSON.parse(await read(`/api/v1/decisions/${decision.id}`)) as DecisionView;
  }
  const target = { atMost: 300 };
  return [
    { name: `Approving ${decision.changed} datasets`, value: (performance.now() - start) / 1000, unit: "s" },
    { name: "Someone else's search meanwhile, p95", value: percentile(reads, 0.95), unit: "ms", target },
    { name: "Someone else's write meanwhile, p95", value: percentile(writes, 0.95), unit: "ms", target },
  ];
}
