import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";

/** DuckDB spills to disk beyond this, so a file's size does not decide the worker's memory. */
const MEMORY_LIMIT = "640MB";
const MOST_THREADS = 4;

export interface Engine {
  all<Row>(statement: string): Promise<Row[]>;
}

export interface EngineOptions {
  /** Takes what is spilled. */
  folder: string;
  signal: AbortSignal;
  /** Told now and then how much of the running statement is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** Runs some work on a DuckDB of its own, which gives its memory back afterwards. */
export async function withEngine<Result>(
  { folder, signal, onProgress }: EngineOptions,
  work: (engine: Engine) => Promise<Result>,
): Promise<Result> {
  const { DuckDBInstance } = await import("@duckdb/node-api");
  const instance = await DuckDBInstance.create(":memory:", {
    threads: String(Math.min(MOST_THREADS, availableParallelism())),
    memory_limit: MEMORY_LIMIT,
    temp_directory: join(folder, "spill"),
    autoinstall_known_extensions: "false",
    enable_external_file_cache: "false",
  });
  const connection = await instance.connect();
  const watch = setInterval(() => {
    if (signal.aborted) connection.interrupt();
    else if (connection.progress.percentage > 0) onProgress?.(connection.progress.percentage / 100);
  }, 200);

  try {
    await connection.run(
      "SET TimeZone = 'UTC'; SET enable_progress_bar_print = false; SET enable_progress_bar = true",
    );
    return await work({ all: (statement) => readAll(connection, statement, signal) });
  } finally {
    clearInterval(watch);
    connection.closeSync();
    instance.closeSync();
  }
}

async function readAll<Row>(
  connection: DuckDBConnection,
  statement: string,
  signal: AbortSignal,
): Promise<Row[]> {
  signal.throwIfAborted();
  try {
    return (await connection.runAndReadAll(statement)).getRowObjectsJS() as Row[];
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  }
}
