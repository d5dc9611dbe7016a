import { LRUCache } from "lru-cache";
import { type Changes, type Consumer, followInMemory } from "@/lib/follower/follow";

/** A dataset that is or once was public. */
export interface Listed {
  key: number;
  id: string;
  repositoryId: string;
  live: boolean;
  /** When it last changed here, approval included, in epoch milliseconds. */
  changedAt: number;
}

/**
 * The catalog's table of contents, in order of id. It holds no documents. Every feed filters, counts and
 * pages on it, which is why a last page costs what a first one does.
 */
export class Listing implements Consumer {
  version = 0;
  lastChange = 0;
  readonly entries: Listed[] = [];
  /** Each id maps to itself, so that all of a repository's entries share one string. */
  readonly repositoryIds = new Map<string, string>();
  readonly byKey: Listed[] = [];
  /** By name, lists that were lately asked for. They expire, since a repository changes with no new version. */
  readonly selections = new LRUCache<string, { version: number; entries: readonly Listed[] }>({
    max: 8,
    ttl: 60_000,
  });
  #sorted = true;

  sorted(): readonly Listed[] {
    if (!this.#sorted) this.entries.sort((a, b) => (a.id < b.id ? -1 : 1));
    this.#sorted = true;
    return this.entries;
  }

  async take(changes: Changes): Promise<number> {
    const rows = await changes
      .innerJoin("Dataset", "Dataset.key", "datasetKey")
      .select(["Dataset.id", "CatalogEntry.repositoryId", "live", "changedAt"])
      .execute();
    for (const { datasetKey: key, id, live, changedAt: time, version, repositoryId: owner } of rows) {
      const changedAt = time.getTime();
      const repositoryId = this.repositoryIds.get(owner) ?? owner;
      this.repositoryIds.set(repositoryId, repositoryId);
      const entry = { key, id, repositoryId, live, changedAt };
      const known = this.byKey[key];
      if (known) Object.assign(known, entry);
      else {
        this.#sorted &&= id > (this.entries.at(-1)?.id ?? "");
        this.entries.push((this.byKey[key] = entry));
      }
      this.version = version;
      this.lastChange = Math.max(this.lastChange, changedAt);
    }
    return rows.length;
  }
}

export const currentListing = followInMemory("feeds", () => new Listing());
