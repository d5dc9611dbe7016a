import { LRUCache } from "lru-cache";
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
  private readonly known = new LRUCache<string, Posting>({ max: MOST_PHRASES, maxSize: MOST_KEYS });

  constructor(private readonly memory: CatalogMemory) {}

  /** May include datasets that are no longer public. */
  async keysWith(phrase: Phrase): Promise<Int32Array> {
    const name = phrase.join(" ");
    const { version } = this.memory;
    const before = this.known.get(name);
    if (before?.version === version) return before.keys;

    // Kept at once, so that searches for it meanwhile share the reading. Its size is known only afterwards.
    const posting = { version, keys: this.read(phrase, before) };
    this.known.set(name, posting, { size: 1 });
    try {
      const keys = await posting.keys;
      if (this.known.peek(name) === posting) this.known.set(name, { ...posting }, { size: keys.length + 1 });
      return keys;
    } catch (error) {
      this.known.delete(name);
      throw error;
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
}
