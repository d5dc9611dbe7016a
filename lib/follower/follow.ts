import { setImmediate as nextTurn } from "node:timers/promises";
import type { SelectQueryBuilder } from "kysely";
import { z } from "zod";
import { dialect, type Models, query, type Tables } from "@/lib/db";
import { wakeTask } from "@/lib/tasks/queue-tasks";
import type { TaskKind } from "@/lib/tasks/task";

/** About ten milliseconds of work, after which others get their turn. */
const CHANGES_AT_ONCE = 1000;

export type Changes = SelectQueryBuilder<Tables, "CatalogEntry", { datasetKey: number; version: number }>;

/** Something that is kept in step with the public catalog. Entries are numbered in commit order. */
export interface Consumer {
  /** Its cursor: the highest CatalogEntry.version that it has taken in. */
  readonly version: number;
  /** Adds the columns that it needs to this query for the next changes, takes them in, and says how many. */
  take(changes: Changes): Promise<number>;
}

/** Gives a consumer the next changes, and says whether there were any. */
export async function advance(consumer: Consumer): Promise<boolean> {
  const changes = query
    .selectFrom("CatalogEntry")
    .select(["CatalogEntry.datasetKey", "CatalogEntry.version"])
    .where("CatalogEntry.version", ">", consumer.version)
    .orderBy("CatalogEntry.version")
    .limit(CHANGES_AT_ONCE);
  const taken = await consumer.take(changes);
  if (taken === CHANGES_AT_ONCE) await nextTurn();
  return taken > 0;
}

interface Followed {
  consumer: Consumer;
  database: object;
  advancing?: Promise<boolean>;
}

// Next.js loads a module once for pages and once for each route, and one copy of each consumer is enough.
const shared = globalThis as { harvestConsumers?: Map<string, Followed> };

/** For a consumer in this process's memory. Each call gives it with every change committed before the call. */
export function followInMemory<Kept extends Consumer>(name: string, create: () => Kept): () => Promise<Kept> {
  const all = (shared.harvestConsumers ??= new Map<string, Followed>());
  return async function current() {
    let followed = all.get(name);
    if (followed?.database !== dialect())
      all.set(name, (followed = { consumer: create(), database: dialect() }));
    const kept = followed;
    const known = kept.consumer.version;
    const newest = await newestVersion();
    // Versions go back only when a backup has been restored.
    if (newest < known) {
      if (all.get(name) === kept) all.delete(name);
      return current();
    }
    while (kept.consumer.version < newest) {
      kept.advancing ??= advance(kept.consumer).finally(() => (kept.advancing = undefined));
      if (!(await kept.advancing)) throw new Error(`The catalog was replaced while ${name} was reading it.`);
    }
    return kept.consumer as Kept;
  };
}

async function newestVersion(): Promise<number> {
  const newest = await query
    .selectFrom("CatalogEntry")
    .select(({ fn }) => fn.max("version").as("version"))
    .executeTakeFirst();
  return newest?.version ?? 0;
}

/** Advances the consumers that keep their cursors in the database. */
export const FOLLOW: TaskKind<null> = { id: "follow", input: z.null() };

export function wakeFollower(models: Models): Promise<void> {
  return wakeTask(models, FOLLOW, { key: "catalog", input: null });
}
