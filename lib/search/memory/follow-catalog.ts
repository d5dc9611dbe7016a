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
    if (rows.some((row) => !this.memory.repositories.has(row.repositoryId))) await this.readRepositories();
    for (const { datasetKey: key, version, repositoryId, live, hasTable, facts } of rows) {
      const parsed = live ? parseJsonColumn(Facts, facts) : undefined;
      this.memory.put({ key, version, repositoryId, hasTable, facts: parsed });
    }
    return rows.length;
  }

  async readRepositories(): Promise<void> {
    this.repositoriesReadAt = Date.now();
    const repositories = await db.repository.findMany({ select: { id: true, name: true, protocol: true } });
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
