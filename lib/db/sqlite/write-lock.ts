import { setTimeout as sleep } from "node:timers/promises";
import { Mutex } from "async-mutex";
import type { Database } from "better-sqlite3";
import { AppError } from "@/lib/model/errors";

const POLL_MS = 1;
const PATIENCE_MS = 60_000;
/** After holding the lock this long, leave a gap in which another process's poll is sure to land. */
const LONG_HOLD_MS = 10;
const GAP_MS = 4;

/**
 * SQLite's one write lock, taken without blocking the event loop. Its own busy handler sleeps in
 * place and backs off, which starves a page's small write behind a harvest's large ones.
 */
export class WriteLock {
  readonly #mutex = new Mutex();
  #restUntil = 0;

  constructor(private readonly connection: Database) {}

  /** Begins a transaction. The returned function ends it and frees the lock. */
  async begin(): Promise<(ending: "COMMIT" | "ROLLBACK") => void> {
    const release = await this.#mutex.acquire();
    try {
      await this.#beginImmediate();
    } catch (error) {
      release();
      throw error;
    }

    const began = performance.now();
    let ended = false;
    return (ending) => {
      if (ended) return;
      ended = true;
      try {
        if (ending === "COMMIT") this.connection.exec("COMMIT");
      } finally {
        // A failed commit can leave the transaction open, and a full disk can have ended it already.
        if (this.connection.inTransaction) this.connection.exec("ROLLBACK");
        const now = performance.now();
        if (now - began > LONG_HOLD_MS) this.#restUntil = now + GAP_MS;
        release();
      }
    };
  }

  async hold<Result>(write: () => Result | Promise<Result>): Promise<Result> {
    const end = await this.begin();
    try {
      const result = await write();
      end("COMMIT");
      return result;
    } finally {
      end("ROLLBACK");
    }
  }

  async #beginImmediate(): Promise<void> {
    const rest = this.#restUntil - performance.now();
    if (rest > 0) await sleep(rest);

    const deadline = performance.now() + PATIENCE_MS;
    while (performance.now() < deadline) {
      try {
        this.connection.exec("BEGIN IMMEDIATE");
        return;
      } catch (error) {
        if (!isBusy(error)) throw error;
        await sleep(POLL_MS);
      }
    }
    throw new AppError("unavailable", "Another process has kept the database locked for a minute.");
  }
}

export function isBusy(error: unknown): boolean {
  return error instanceof Error && "code" in error && String(error.code).startsWith("SQLITE_BUSY");
}
