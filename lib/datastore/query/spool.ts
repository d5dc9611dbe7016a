import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { type FileHandle, open, rm, statfs } from "node:fs/promises";
import { join } from "node:path";
import { config } from "@/lib/config";
import { log } from "@/lib/log";
import type { Pieces } from "@/lib/shares/stream-reply";
import { engine, scratchFolder } from "./engine";
import { LIMITS } from "./limits";

const PIECE_BYTES = 128 * 1024;

/**
 * Passes a query's pieces on. Once their reader has proved slow, the rest is computed ahead into a file, so
 * that the query ends and its place and memory go to others. What finds no room there waits for the reader.
 */
export async function* spoolForSlowReader(pieces: Pieces): Pieces {
  let spool: Spool | undefined;
  let patienceMs: number = LIMITS.slowReaderMs;
  let timer: NodeJS.Timeout | undefined;
  try {
    while (!spool) {
      const next = await pieces.next();
      if (next.done) return;
      const offeredAt = performance.now();
      timer = setTimeout(() => (spool = new Spool(pieces)), Math.max(1, patienceMs));
      yield next.value;
      clearTimeout(timer);
      patienceMs -= performance.now() - offeredAt;
    }
    yield* spool.read();
    yield* pieces;
  } finally {
    clearTimeout(timer);
    await Promise.all([spool?.discard(), pieces.return(undefined)]);
  }
}

/** A file that is read while it is written. */
class Spool {
  readonly #progress = new EventEmitter();
  readonly #filled: Promise<void>;
  #file: FileHandle | undefined;
  #written = 0;
  #isFilling = true;
  /** The piece that found no room, and the query's failure. Each follows what was written. */
  #unwritten: Buffer | undefined;
  #failure: unknown;

  constructor(pieces: Pieces) {
    this.#filled = this.#fill(pieces)
      .catch((error: unknown) => log().warn({ err: error }, "A slow download could not be spooled."))
      .finally(() => {
        this.#isFilling = false;
        this.#progress.emit("progress");
      });
  }

  async *read(): Pieces {
    for (let position = 0; this.#isFilling || position < this.#written;) {
      if (!this.#file || position === this.#written) {
        await once(this.#progress, "progress");
        continue;
      }
      const buffer = Buffer.allocUnsafe(Math.min(PIECE_BYTES, this.#written - position));
      const { bytesRead } = await this.#file.read({ buffer, position });
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
    if (this.#failure) throw this.#failure;
    if (this.#unwritten) yield this.#unwritten;
  }

  async discard(): Promise<void> {
    this.#isFilling = false;
    await this.#filled;
    (await engine()).spooledBytes -= this.#written;
    await this.#file?.close();
  }

  async #fill(pieces: Pieces): Promise<void> {
    const all = await engine();
    const disk = await statfs(scratchFolder());
    const allowance = config().HARVEST_QUERY_MEMORY_MB * LIMITS.spoolFactor * 2 ** 20;
    const room = Math.min(allowance, (disk.bavail * disk.bsize) / 2);

    const path = join(scratchFolder(), randomUUID());
    this.#file = await open(path, "a+");
    // It lives on while it is open, and so not even a crash leaves it behind.
    await rm(path);

    while (this.#isFilling && all.spooledBytes < room) {
      const next = await pieces.next().catch((error: unknown) => void (this.#failure = error));
      if (!next || next.done) return;
      this.#unwritten = Buffer.from(next.value);
      await this.#file.appendFile(this.#unwritten);
      this.#written += this.#unwritten.length;
      all.spooledBytes += this.#unwritten.length;
      this.#unwritten = undefined;
      this.#progress.emit("progress");
    }
  }
}
