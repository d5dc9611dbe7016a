import { setImmediate as yieldToOthers } from "node:timers/promises";
import { dialect, sql } from "@/lib/db";
import type { Facts } from "../facts";
import { CatalogMemory, type RepositoryLabel } from "./catalog-memory";
import { Postings } from "./postings";

export interface Catalog {
  memory: CatalogMemory;
  postings: Postings;
}

interface Follower extends Catalog {
  database: object;
  repositoriesReadAt: number;
  reading?: Promise<void>;
}

interface EntryRow {
  datasetKey: number;
  version: number;
  repositoryId: string;
  live: number;
  hasTable: number;
  facts: string;
}

/** About ten milliseconds of work, after which other requests get their turn. */
const ENTRIES_AT_ONCE = 1000;
/** A repository's new name has no version to announce it. */
const REPOSITORIES_KEPT_MS = 1000;

// Next.js loads this module once for pages and once for routes, and one copy of the catalog is enough.
const shared = globalThis as { harvestSearch?: Follower };

/** The catalog in memory, with every change that was committed before this call. */
export async function currentCatalog(): Promise<Catalog> {
  const follower = shared.harvestSearch?.database === dialect() ? shared.harvestSearch : startOver();
  const { memory } = follower;
  const known = memory.version;
  const [newest] = await sql.all<{ version: number | null }>(
    `SELECT max("version") AS "version" FROM "CatalogEntry"`,
  );
  const version = newest?.version ?? 0;

  // Versions go back only when a backup has been restored.
  if (version < known) {
    if (shared.harvestSearch === follower) startOver();
    return currentCatalog();
  }

  if (Date.now() - follower.repositoriesReadAt > REPOSITORIES_KEPT_MS) await readRepositories(follower);
  while (memory.version < version) {
    await (follower.reading ??= readEntries(follower).finally(() => (follower.reading = undefined)));
  }
  return follower;
}

function startOver(): Follower {
  const memory = new CatalogMemory();
  const follower = { database: dialect(), memory, postings: new Postings(memory), repositoriesReadAt: 0 };
  return (shared.harvestSearch = follower);
}

async function readRepositories(follower: Follower): Promise<void> {
  follower.repositoriesReadAt = Date.now();
  const repositories = await sql.all<RepositoryLabel>(`SELECT "id", "name", "protocol" FROM "Repository"`);
  for (const repository of repositories) follower.memory.putRepository(repository);
}

async function readEntries(follower: Follower): Promise<void> {
  const { memory } = follower;
  const rows = await sql.all<EntryRow>(
    `SELECT "datasetKey", "version", "repositoryId", "live", "facts",
       (SELECT count(*) FROM "DataTable"
        WHERE "DataTable"."datasetKey" = "CatalogEntry"."datasetKey" AND "current" IS NOT NULL) AS "hasTable"
     FROM "CatalogEntry" WHERE "version" > ? ORDER BY "version" LIMIT ${ENTRIES_AT_ONCE}`,
    [memory.version],
  );
  if (rows.length === 0) throw new Error("The catalog was replaced while search was reading it.");
  if (rows.some((row) => !memory.repositories.has(row.repositoryId))) await readRepositories(follower);

  for (const { datasetKey: key, version, repositoryId, live, hasTable, facts } of rows) {
    const parsed = live ? (JSON.parse(facts) as Facts) : undefined;
    memory.put({ key, version, repositoryId, hasTable: hasTable > 0, facts: parsed });
  }
  if (rows.length === ENTRIES_AT_ONCE) await yieldToOthers();
}
