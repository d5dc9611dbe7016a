import { existsSync, mkdirSync, rmSync } from "node:fs";
import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { unlessAborted } from "@/lib/model/unless-aborted";
import type { OpenFile } from "./store";

/** However small they are, since each is looked up in the database now and then. */
const MOST_FILES = 10_000;
const FETCHES_AT_ONCE = 8;

interface Entry {
  bytes: number;
  readers: number;
  state: "arriving" | "whole" | "failed";
  /** To go as soon as nobody reads it. */
  isUnwanted: boolean;
  arrived: Promise<void>;
}

/** Writes a file to `draft`, after calling `makeRoom` with its size. */
type Fill = (draft: string, makeRoom: (bytes: number) => void) => Promise<void>;

/**
 * One process's copies of stored files. Those used longest ago make room for new ones, but one that is held
 * stays, even beyond the capacity. A key's content never changes, so a copy is never stale.
 */
export class FileCache {
  /** In the order of their last use. */
  private readonly entries = new Map<string, Entry>();
  private readonly inTurn = pLimit(FETCHES_AT_ONCE);
  private bytes = 0;

  constructor(
    readonly folder: string,
    private readonly capacity: () => number,
    private readonly open: (key: string) => Promise<OpenFile>,
  ) {}

  pathOf(key: string): string {
    return join(this.folder, encodeURIComponent(key));
  }

  has(key: string): boolean {
    return this.entries.get(key)?.state === "whole";
  }

  keys(): string[] {
    return [...this.entries.keys()];
  }

  /** The whole file is at `pathOf(key)` until the function that this returns is called. */
  hold(key: string, signal?: AbortSignal): Promise<() => void> {
    return this.enter(key, signal, (draft, makeRoom) =>
      this.inTurn(async () => {
        const { bytes, pieces } = await this.open(key);
        makeRoom(bytes);
        await writeFile(draft, pieces);
      }),
    );
  }

  /** Takes over a file that has just been stored, so that it need not be fetched. */
  async adopt(key: string, file: string, bytes: number): Promise<void> {
    const release = await this.enter(
      key,
      undefined,
      (draft, makeRoom) => (makeRoom(bytes), rename(file, draft)),
    );
    release();
  }

  forget(key: string): void {
    const entry = this.entries.get(key);
    if (!entry) return;
    entry.isUnwanted = true;
    this.settle(key, entry);
  }

  private async enter(key: string, signal: AbortSignal | undefined, fill: Fill): Promise<() => void> {
    signal?.throwIfAborted();
    const known = this.entries.get(key);
    // An operator may have emptied the folder.
    if (known?.state === "whole" && !existsSync(this.pathOf(key))) this.drop(key, known);
    const entry = this.entries.get(key) ?? this.begin(key, fill);
    this.entries.delete(key);
    this.entries.set(key, entry);

    entry.readers++;
    let isHeld = true;
    const release = (): void => {
      if (isHeld) entry.readers--;
      isHeld = false;
      this.settle(key, entry);
    };
    try {
      await unlessAborted(signal, () => entry.arrived);
      return release;
    } catch (error) {
      release();
      throw error;
    }
  }

  /** The file goes on arriving if its first reader gives up, since others may be waiting for it. */
  private begin(key: string, fill: Fill): Entry {
    const entry: Entry = {
      bytes: 0,
      readers: 0,
      state: "arriving",
      isUnwanted: false,
      arrived: Promise.resolve(),
    };
    const makeRoom = (bytes: number): void => {
      this.bytes += entry.bytes = bytes;
      this.trim();
    };
    const arrive = async (): Promise<void> => {
      // An encoded key has no "#".
      const draft = `${this.pathOf(key)}#draft`;
      try {
        mkdirSync(this.folder, { recursive: true, mode: 0o700 });
        await fill(draft, makeRoom);
        await rename(draft, this.pathOf(key));
        entry.state = "whole";
      } catch (error) {
        entry.state = "failed";
        rmSync(draft, { force: true });
        throw error;
      } finally {
        this.settle(key, entry);
      }
    };
    entry.arrived = arrive();
    return entry;
  }

  private settle(key: string, entry: Entry): void {
    if (entry.state === "failed" || (entry.isUnwanted && isIdle(entry))) this.drop(key, entry);
    this.trim();
  }

  private trim(): void {
    for (const [key, entry] of this.entries) {
      if (this.bytes <= this.capacity() && this.entries.size <= MOST_FILES) return;
      if (isIdle(entry)) this.drop(key, entry);
    }
  }

  /** Synchronous, so that it cannot overtake a new copy of the same file. */
  private drop(key: string, entry: Entry): void {
    if (this.entries.get(key) !== entry) return;
    this.entries.delete(key);
    this.bytes -= entry.bytes;
    rmSync(this.pathOf(key), { force: true });
  }
}

function isIdle({ readers, state }: Entry): boolean {
  return readers === 0 && state === "whole";
}
