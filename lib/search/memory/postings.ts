import { sql } from "@/lib/db";
import { textIndex } from "@/lib/db/text-index";
import type { Phrase } from "../text/parse-query";
import type { CatalogMemory } from "./catalog-memory";

interface Posting {
  version: number;
  keys: Promise<Int32Array>;
}

/** Four bytes each. */
const MOST_KEYS = 8_000_000;
const MOST_PHRASES = 5000;

/**
 * Remembers which datasets hold the phrases last searched for. When the catalog changes, the text index
 * is asked only about the keys that changed, so a common word stays cheap during a harvest.
 */
export class Postings {
  /** Least recently used first. */
  private readonly known = new Map<string, Posting & { length: number }>();
  private keyCount = 0;

  constructor(private readonly memory: CatalogMemory) {}

  /** May include datasets that are no longer public. */
  async keysWith(phrase: Phrase): Promise<Int32Array> {
    const name = phrase.join(" ");
    const { version } = this.memory;
    const before = this.forget(name);
    const keys = before?.version === version ? before.keys : this.read(phrase, before);
    const posting = { version, keys, length: 0 };
    this.known.set(name, posting);

    try {
      const found = await keys;
      if (this.known.get(name) === posting) this.keyCount += posting.length = found.length;
      return found;
    } catch (error) {
      this.forget(name);
      throw error;
    } finally {
      this.trim();
    }
  }

  private async read(phrase: Phrase, before: Posting | undefined): Promise<Int32Array> {
    const range = this.memory.changedSince(before?.version ?? 0);
    const earlier = (await before?.keys) ?? new Int32Array(0);
    const found = await textIndex().find(sql, phrase, range);

    const keys = new Int32Array(earlier.length + found.length);
    let length = 0;
    for (let index = 0; index < earlier.length; index++) {
      const key = earlier[index]!;
      if (key < range.first || key > range.last) keys[length++] = key;
    }
    keys.set(found, length);
    return keys.slice(0, length + found.length);
  }

  private forget(name: string): Posting | undefined {
    const posting = this.known.get(name);
    this.known.delete(name);
    this.keyCount -= posting?.length ?? 0;
    return posting;
  }

  private trim(): void {
    for (const name of this.known.keys()) {
      if (this.keyCount <= MOST_KEYS && this.known.size <= MOST_PHRASES) return;
      this.forget(name);
    }
  }
}
