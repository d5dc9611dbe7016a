import { randomUUID } from "node:crypto";
import { chunks } from "@/lib/catalog/in-batches";
import { transaction } from "@/lib/db";
import { createCaller } from "@/test/support/api";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import type { Measurement } from "./measurement";
import { sampleDataset, seededRandom } from "./search-corpus";
import { apiLatencies } from "./support/api-latency";

const REPOSITORIES = 1000;
const DATASETS = 100_000;
const RUNS = 100_000;
const HOUR = 3_600_000;

async function seedRuns(repositoryId: string, count: number): Promise<void> {
  const report = JSON.stringify({
    log: Array(5).fill({ at: new Date(), message: "Stored a page of records." }),
  });
  const runs = Array.from({ length: count }, (_, age) => ({
    id: randomUUID(),
    repositoryId,
    repositoryName: "Catalog",
    protocol: "ckan",
    mode: "regular",
    trigger: "schedule",
    startedBy: "Scheduler",
    status: age % 9 === 8 ? "failed" : "succeeded",
    settings: "{}",
    report,
    queuedAt: new Date(Date.now() - age * HOUR),
  }));
  for (const batch of chunks(runs)) await transaction((tx) => tx.sql.insert("Job", batch));
}

/** The first repository holds half of everything, as a national catalog among local ones would. Returns its id. */
async function seed(scale: number): Promise<string> {
  const random = seededRandom(4);
  const count = Math.ceil(REPOSITORIES * scale);
  const ids: string[] = [];
  for (let index = 0; index < count; index++) {
    const share = (total: number): number => Math.ceil((total * scale) / 2 / (index === 0 ? 1 : count));
    const repository = await createRepository({ name: `Catalog ${index}`, review: "all" });
    await seedDatasets(
      repository,
      Array.from({ length: share(DATASETS) }, (_, number) => sampleDataset(number, random)),
    );
    await seedRuns(repository.id, share(RUNS));
    ids.push(repository.id);
  }
  return ids[0] ?? "";
}

export async function run(scale: number): Promise<Measurement[]> {
  const largest = await seed(scale);
  const admin = await createCaller("admin");
  const paths = {
    "Repository list, with the largest on the page": "/repositories",
    "Repository list, searched and sorted": "/repositories?q=catalog+7&sort=eligible",
    "The largest repository": `/repositories/${largest}`,
    "Its quality report": `/repositories/${largest}/quality`,
    "Its datasets with one gap": `/review/datasets?repositoryId=${largest}&gap=contact`,
  };
  return apiLatencies(paths, { authorization: `Bearer ${admin.token}` });
}
