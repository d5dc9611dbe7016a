import { randomUUID } from "node:crypto";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { config } from "@/lib/config";
import { FairShare } from "@/lib/shares/fair-share";
import { localFolder } from "@/lib/storage/local-files";
import { TABLES } from "../layout";
import { LIMITS } from "./limits";

const MEGABYTES_PER_THREAD = 128;
const DAY = 24 * 60 * 60 * 1000;

/** One per process, so that the limits hold across all its routes. */
export interface Engine {
  database: DuckDBInstance;
  /** Downloads queue apart, so that long ones never keep a page waiting. */
  shares: Record<"queries" | "downloads", FairShare>;
  /** What has been computed ahead of slow readers. */
  spooledBytes: number;
}

// Next.js may load this module more than once.
const shared = globalThis as { harvestQueryEngine?: Promise<Engine> };

export function engine(): Promise<Engine> {
  return (shared.harvestQueryEngine ??= openEngine().catch((error: unknown) => {
    shared.harvestQueryEngine = undefined;
    throw error;
  }));
}

/** Holds what large sorts spill, Parquet downloads while they are written, and spools. */
export function scratchFolder(): string {
  return join(config().HARVEST_DATA_DIR, "query-scratch");
}

async function openEngine(): Promise<Engine> {
  const { HARVEST_QUERY_MEMORY_MB: memory, HARVEST_QUERY_CONCURRENCY: places } = config();
  await sweepScratch();

  const database = await DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    allow_community_extensions: "false",
    memory_limit: `${memory}MiB`,
    // Each thread needs room to work, so a machine with many cores must not use them all on little memory.
    threads: String(Math.min(availableParallelism(), Math.ceil(memory / MEGABYTES_PER_THREAD))),
    temp_directory: join(scratchFolder(), randomUUID()),
    max_temp_directory_size: `${memory * LIMITS.spillFactor}MiB`,
  });
  const setup = await database.connect();
  await setup.run("SET allowed_directories = [$1, $2]", [localFolder(TABLES), scratchFolder()]);
  await setup.run(`
    SET enable_external_access = false;
    -- Together these make a division by zero empty, as it is in DKAN.
    SET GLOBAL error_on_division_by_zero = false;
    SET GLOBAL ieee_floating_point_ops = false;
    -- A sorted page finds its rows first, and reads their other columns afterwards.
    SET GLOBAL late_materialization_max_rows = 1000;
    SET lock_configuration = true;
  `);
  setup.closeSync();
  const shares = {
    queries: shareOf("queries", places),
    downloads: shareOf("downloads", places * LIMITS.downloadsPerQuery),
  };
  return { database, shares, spooledBytes: 0 };
}

function shareOf(of: keyof Engine["shares"], places: number): FairShare {
  const queue = { length: places * LIMITS.waitingPerPlace, seconds: config().HARVEST_QUERY_TIMEOUT_SECONDS };
  return new FairShare({ of, places, queue });
}

/** Clears what a crashed process left behind. Anything recent may be another node's. */
async function sweepScratch(): Promise<void> {
  await mkdir(scratchFolder(), { recursive: true });
  for (const name of await readdir(scratchFolder())) {
    const path = join(scratchFolder(), name);
    const status = await stat(path).catch(() => undefined);
    if (status && status.mtimeMs < Date.now() - DAY) await rm(path, { recursive: true, force: true });
  }
}
