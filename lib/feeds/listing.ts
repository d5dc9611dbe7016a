import { setImmediate as yieldToOthers } from "node:timers/promises";
import { type PublicDataset, readPublicDatasets } from "@/lib/catalog/public-datasets";
import { dialect, sql } from "@/lib/db";

/** A dataset that is or once was public. */
export interface Listed {
  key: number;
  id: string;
  repositoryId: string;
  live: boolean;
  /** When it last changed here, approval included, in epoch milliseconds. */
  changedAt: number;
}

const ROWS_AT_ONCE = 2000;

/**
 * The catalog's table of contents, in order of id. It holds no documents. Every feed filters, counts and
 * pages on it, which is why a last page costs what a first one does.
 */
class Listing {
  /** The highest CatalogEntry.version taken in. */
  version = 0;
  lastChange = 0;
  readonly entries: Listed[] = [];
  /** Each id maps to itself, so that all of a repository's entries share one string. */
  readonly repositoryIds = new Map<string, string>();
  readonly #byKey: Listed[] = [];
  #sorted = true;
  #reading: Promise<void> | undefined;

  constructor(readonly database: object) {}

  async catchUp(version: number): Promise<void> {
    while (this.version < version) {
      await (this.#reading ??= this.#read().finally(() => (this.#reading = undefined)));
    }
  }

  sorted(): readonly Listed[] {
    if (!this.#sorted) this.entries.sort((a, b) => (a.id < b.id ? -1 : 1));
    this.#sorted = true;
    return this.entries;
  }

  async #read(): Promise<void> {
    const rows = await sql.all<Omit<Listed, "live"> & { live: number; version: number }>(
      `SELECT d."key", d."id", e."repositoryId", e."live", e."changedAt", e."version"
       FROM "CatalogEntry" e JOIN "Dataset" d ON d."key" = e."datasetKey"
       WHERE e."version" > ? ORDER BY e."version" LIMIT ${ROWS_AT_ONCE}`,
      [this.version],
    );
    if (rows.length === 0) throw new Error("The catalog was replaced while a feed was reading it.");

    for (const { key, id, live, changedAt, version, repositoryId: owner } of rows) {
      const repositoryId = this.repositoryIds.get(owner) ?? owner;
      this.repositoryIds.set(repositoryId, repositoryId);
      const entry = { key, id, repositoryId, live: live === 1, changedAt };
      const known = this.#byKey[key];
      if (known) Object.assign(known, entry);
      else {
        this.#sorted &&= id > (this.entries.at(-1)?.id ?? "");
        this.entries.push((this.#byKey[key] = entry));
      }
      this.version = version;
      this.lastChange = Math.max(this.lastChange, changedAt);
    }
    if (rows.length === ROWS_AT_ONCE) await yieldToOthers();
  }
}

export interface Contents {
  version: number;
  lastChange: number;
  /** The repositories that have ever published a dataset. */
  repositoryIds: string[];
  /** In order of id. */
  select(matches: (entry: Listed) => boolean): Listed[];
}

// Next.js loads this module once for each route.
const shared = globalThis as { harvestListing?: Listing };

/** With every change that was committed before this call. */
export async function currentContents(): Promise<Contents> {
  const known = shared.harvestListing;
  const before = known?.version ?? 0;
  const [newest] = await sql.all<{ version: number | null }>(
    `SELECT max("version") AS "version" FROM "CatalogEntry"`,
  );
  const version = newest?.version ?? 0;

  // Versions go back only when a backup has been restored.
  if (
    shared.harvestListing?.database !== dialect() ||
    (version < before && shared.harvestListing === known)
  ) {
    shared.harvestListing = new Listing(dialect());
  }
  const listing = shared.harvestListing;
  await listing.catchUp(version);
  return {
    version: listing.version,
    lastChange: listing.lastChange,
    repositoryIds: [...listing.repositoryIds.keys()],
    select: (matches) => listing.sorted().filter(matches),
  };
}

/** Where a page begins that follows this id. Paging by id skips nothing when the catalog changes. */
export function indexAfter(entries: readonly Listed[], id: string): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((entries[middle]?.id ?? "") <= id) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Leaves out any that have been withdrawn since they were listed. */
export function datasetsOf(entries: readonly Listed[]): Promise<PublicDataset[]> {
  return readPublicDatasets({ keys: entries.map(({ key }) => key) });
}
