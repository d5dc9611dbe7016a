import { db } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { type Changes, type Consumer, followInMemory } from "@/lib/follower/follow";
import { Facts } from "../facts";
import { CatalogMemory } from "./catalog-memory";
import { Postings } from "./postings";

export interface Catalog {
  memory: CatalogMemory;
  postings: Postings;
}

/** A repository's new name has no version to announce it. */
const REPOSITORIES_KEPT_MS = 1000;

class FollowedCatalog implements Catalog, Consumer {
  readonly memory = new CatalogMemory();
  readonly postings = new Postings(this.memory);
  repositoriesReadAt = 0;

  get version(): number {
    return this.memory.version;
  }

  async take(changes: Changes): Promise<number> {
    const rows = await changes.select(["repositoryId", "live", "hasTable", "facts"]).execute();
    // Datasets may have changed together with their repository's name, as when an organisation is renamed.
    if (rows.length > 0) await this.readRepositories([...new Set(rows.map((row) => row.repositoryId))]);
    for (const { datasetKey: key, version, repositoryId, live, hasTable, facts } of rows) {
      const parsed = live ? parseJsonColumn(Facts, facts) : undefined;
      this.memory.put({ key, version, repositoryId, hasTable, facts: parsed });
    }
    return rows.length;
  }

  async readRepositories(ids?: string[]): Promise<void> {
    if (!ids) this.repositoriesReadAt = Date.now();
    const select = { id: true, name: true, protocol: true };
    const repositories = await db.repository.findMany({ select, where: ids && { id: { in: ids } } });
    for (const repository of repositories) this.memory.putRepository(repository);
  }
}

const followed = followInMemory("search", () => new FollowedCatalog());

/** The catalog in memory, with every change that was committed before this call. */
export async function currentCatalog(): Promise<Catalog> {
  const catalog = await followed();
  // In either direction, since the clock may be set back.
  if (Math.abs(Date.now() - catalog.repositoriesReadAt) > REPOSITORIES_KEPT_MS)
    await catalog.readRepositories();
  return catalog;
}
