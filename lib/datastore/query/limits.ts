import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";

/** What one public query may ask for. docs/datastore-api.md lists these beside the settings. */
export const LIMITS = {
  /** Levels of lists and objects in a request, or of brackets in a search. */
  nesting: 32,
  /** Columns, calculations and tests in a statement. */
  parts: 50_000,
  values: 10_000,
  joins: 4,
  /** A reply that is held in memory whole. Downloads have no such limit. */
  replyCharacters: 64 * 1024 * 1024,
  /** Callers who may wait for each place that the concurrency setting gives. */
  waitingPerPlace: 32,
  /** A download may compute for this many times a query's time limit. */
  downloadTimeFactor: 30,
  /** Column summaries are a courtesy, and get less time than a query. */
  summarySeconds: 5,
  /** Downloads that are computed at a time, for each query that may run. */
  downloadsPerQuery: 3,
  /** A download is spooled once it has waited this long for its reader, in all. */
  slowReaderMs: 1000,
  /** All spools together may take this many times the memory limit on disk. */
  spoolFactor: 8,
  /** Large sorts spill to disk, up to this many times the memory limit. */
  spillFactor: 32,
} as const;

export function tooDeep(): AppError {
  return new AppError("invalid", message("queries.tooDeep", { most: LIMITS.nesting }));
}

/** Run this before anything that walks a request recursively, zod included. */
export function checkNesting(value: unknown, depth = 0): void {
  if (typeof value !== "object" || value === null) return;
  if (depth >= LIMITS.nesting) throw tooDeep();
  for (const child of Object.values(value)) checkNesting(child, depth + 1);
}
