import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { getHeapStatistics } from "node:v8";
import Database from "better-sqlite3";
import { config } from "./config";
import { message } from "./messages/message";
import { SourceError, wordsOf } from "./model/errors";

const MB = 2 ** 20;
/** Each document may hold this part of the budget whatever the others do, so small ones never spill. */
const OWN_SHARE = 1 / 16;
const MOST_OF_HEAP = getHeapStatistics().heap_size_limit / 6;
/** Stored with their IRIs written out, statements take more room than in a terse document. */
const MAX_GROWTH = 4;

/** What the documents that this process is reading hold in memory. */
let heldByAll = 0;

interface SpillFile {
  database: Database.Database;
  insert: Database.Statement<[string, string]>;
  select: Database.Statement<[string], string>;
}

/**
 * Room for one document while it is read. Its reader says what it holds in memory, and once that is too
 * much, moves it here: texts by key, in a file that is opened only then. It must be closed.
 */
export class Spill {
  #held = 0;
  #written = 0;
  #read = 0;
  #file: SpillFile | undefined;

  hold(bytes: number): void {
    this.#held += bytes;
    heldByAll += bytes;
  }

  /** Whether the reader must `put` what it holds, and `release` it. */
  get mustSpill(): boolean {
    const budget = Math.min(config().HARVEST_DOCUMENT_MEMORY_MB * MB, MOST_OF_HEAP);
    return this.#held > budget * OWN_SHARE && (this.isUsed || heldByAll > budget);
  }

  get isUsed(): boolean {
    return this.#file !== undefined;
  }

  /** How many characters `get` has given so far. */
  get read(): number {
    return this.#read;
  }

  release(): void {
    this.hold(-this.#held);
  }

  put(key: string, text: string): void {
    const limit = config().HARVEST_MAX_STREAM_MB * MAX_GROWTH;
    if ((this.#written += key.length + text.length) > limit * MB)
      throw new SourceError("too-large", message("http.scratch.tooLarge", { limit }), { remedy: "source" });
    try {
      (this.#file ??= openFile()).insert.run(key, text);
    } catch (cause) {
      throw new SourceError("scratch", message("http.scratch.failed", { cause: wordsOf(cause) }), { cause });
    }
  }

  /** Everything that was put under a key, oldest first. */
  *get(key: string): Generator<string> {
    for (const text of this.#file?.select.iterate(key) ?? []) {
      this.#read += text.length;
      yield text;
    }
  }

  close(): void {
    this.release();
    this.#file?.database.close();
  }
}

/** In the data folder, because /tmp is often memory. Unlinked at once, so that not even a kill leaves it behind. */
function openFile(): SpillFile {
  const folder = config().HARVEST_DATA_DIR;
  const path = join(folder, `scratch-${randomUUID()}`);
  mkdirSync(folder, { recursive: true });
  const database = new Database(path);
  rmSync(path);
  // Nothing here outlives the process, so one transaction stays open and nothing is flushed.
  database.unsafeMode().exec(`
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA page_size = 16384; PRAGMA cache_size = -32768;
    BEGIN; CREATE TABLE texts (key TEXT, text TEXT); CREATE INDEX by_key ON texts (key);`);
  return {
    database,
    insert: database.prepare("INSERT INTO texts VALUES (?, ?)"),
    select: database.prepare<[string], string>("SELECT text FROM texts WHERE key = ? ORDER BY rowid").pluck(),
  };
}
