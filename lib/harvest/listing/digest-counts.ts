/** Three words of a digest, then its count. A count of 0 marks a free slot. */
const SLOT = 4;
const COUNT = 3;

/**
 * A count for each of millions of digests, known by their first 72 bits. It is a hash table outside V8's
 * heap, which grows to several times what it holds: as a Map, a million would cost hundreds of MB.
 */
export class DigestCounts {
  size = 0;
  #slots = new Uint32Array(1024 * SLOT);

  get(digest: string): number {
    return this.#slots[this.#find(wordAt(digest, 0), wordAt(digest, 4), wordAt(digest, 8)) + COUNT] ?? 0;
  }

  /** Sets a count, unless it is higher already. */
  raise(digest: string, count: number): void {
    this.#put(wordAt(digest, 0), wordAt(digest, 4), wordAt(digest, 8), count);
  }

  set(digest: string, count: number): void {
    this.#put(wordAt(digest, 0), wordAt(digest, 4), wordAt(digest, 8), count, false);
  }

  /** As `DigestCounts.from` takes them. `keep` gives the count to store, and 0 leaves a digest out. */
  toBytes(keep: (digest: string, count: number) => number): Uint8Array<ArrayBuffer> {
    const bytes = Buffer.alloc(this.size * SLOT * 4);
    let length = 0;
    for (let at = 0; at < this.#slots.length; at += SLOT) {
      const count = this.#slots[at + COUNT];
      if (!count) continue;
      for (let word = 0; word < COUNT; word++)
        bytes.writeUInt32BE(this.#slots[at + word] ?? 0, length + word * 4);
      const kept = keep(bytes.toString("latin1", length, length + COUNT * 4), count);
      if (kept) length = bytes.writeUInt32BE(kept, length + COUNT * 4);
    }
    return bytes.subarray(0, length);
  }

  static from(stored: Uint8Array): DigestCounts {
    const bytes = Buffer.from(stored.buffer, stored.byteOffset, stored.length);
    const counts = new DigestCounts();
    while (counts.#slots.length * 4 < bytes.length * 2) counts.#grow();
    for (let at = 0; at < bytes.length; at += SLOT * 4)
      counts.set(bytes.toString("latin1", at, at + COUNT * 4), bytes.readUInt32BE(at + COUNT * 4));
    return counts;
  }

  raiseAll(other: DigestCounts): void {
    // Entries come in slot order, and would pile up in one run of a smaller table.
    while (this.#slots.length < other.#slots.length) this.#grow();
    this.#raiseSlots(other.#slots);
  }

  #raiseSlots(slots: Uint32Array): void {
    for (let at = 0; at < slots.length; at += SLOT)
      this.#put(slots[at] ?? 0, slots[at + 1] ?? 0, slots[at + 2] ?? 0, slots[at + COUNT] ?? 0);
  }

  #put(first: number, second: number, third: number, count: number, onlyRaises = true): void {
    if (count === 0) return;
    const slots = this.#slots;
    const at = this.#find(first, second, third);
    const known = slots[at + COUNT] ?? 0;
    slots.set([first, second, third, onlyRaises ? Math.max(count, known) : count], at);
    if (known === 0 && ++this.size * SLOT > slots.length * 0.6) this.#grow();
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Uint32Array(old.length * 2);
    this.size = 0;
    this.#raiseSlots(old);
  }

  /** Where a digest is, or else the free slot where it belongs. */
  #find(first: number, second: number, third: number): number {
    const slots = this.#slots;
    const mask = slots.length - SLOT;
    // Each character holds only six bits, so the words are mixed to fill the gaps.
    let at = (first ^ (Math.imul(second, 0x9e3779b1) >>> 4)) & mask;
    while (slots[at + COUNT] && (slots[at] !== first || slots[at + 1] !== second || slots[at + 2] !== third))
      at = (at + SLOT) & mask;
    return at;
  }
}

/** Four characters of a digest in base 64. */
function wordAt(digest: string, start: number): number {
  let word = 0;
  for (let at = start; at < start + 4; at++) word = (word << 8) | digest.charCodeAt(at);
  return word;
}
