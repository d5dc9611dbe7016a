import { setTimeout as sleep } from "node:timers/promises";
import { Mutex } from "async-mutex";
import type { Database } from "better-sqlite3";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";

export type Ending = "COMMIT" | "ROLLBACK";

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
  #began = 0;
  #restUntil = 0;

  constructor(private readonly connection: Database) {}

  async begin(): Promise<void> {
    await this.#mutex.acquire();
    try {
      await this.#beginImmediate();
      this.#began = performance.now();
    } catch (error) {
      this.#mutex.release();
      throw error;
    }
  }

  /** Ends the transaction and frees the lock. */
  end(ending: Ending): void {
    try {
      if (ending === "COMMIT") this.connection.exec("COMMIT");
    } finally {
      // A failed commit can leave the transaction open, and a full disk can have ended it already.
      if (this.connection.inTransaction) this.connection.exec("ROLLBACK");
      const now = performance.now();
      if (now - this.#began > LONG_HOLD_MS) this.#restUntil = now + GAP_MS;
      this.#mutex.release();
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
    throw new AppError("unavailable", message("db.locked"));
  }
}

export function isBusy(error: unknown): boolean {
  return error instanceof Error && "code" in error && String(error.code).startsWith("SQLITE_BUSY");
}
