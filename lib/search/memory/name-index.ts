import { grown } from "./grown";

/** A name's digest, and a number under 256 that says how the dataset uses it. */
export type NameUse = [digest: number, tag: number];

/**
 * The names that each dataset uses, and the datasets that use each name. It is a chained hash table in typed
 * arrays, because a Map of lists would take five times the memory.
 */
export class NameIndex {
  // By place. Place 0 is never used, so it ends a chain.
  private digests = new Float64Array(0);
  private tags = new Uint8Array(0);
  /** 0 once the dataset has given the name up. Such a place stays a gap until the next start-up. */
  private keys = new Int32Array(0);
  private next = new Int32Array(0);
  private used = 1;
  /** By bucket: the first place of its chain. */
  private heads = new Int32Array(16);
  /** By key: the first of its places, which lie side by side. */
  private starts = new Int32Array(0);

  of(key: number): NameUse[] {
    const uses: NameUse[] = [];
    for (let place = this.starts[key] ?? 0; this.keys[place] === key; place++) {
      uses.push([this.digests[place]!, this.tags[place]!]);
    }
    return uses;
  }

  forEachUser(digest: number, visit: (key: number, tag: number) => void): void {
    for (let place = this.heads[this.bucketOf(digest)]!; place > 0; place = this.next[place]!) {
      if (this.digests[place] === digest && this.keys[place]) visit(this.keys[place]!, this.tags[place]!);
    }
  }

  set(key: number, uses: readonly NameUse[]): void {
    const before = this.of(key);
    if (before.length === uses.length && before.join() === uses.join()) return;
    this.starts = grown(this.starts, key + 1);
    this.keys.fill(0, this.starts[key], this.starts[key]! + before.length);
    this.starts[key] = this.used;

    this.makeRoom(this.used + uses.length);
    for (const [digest, tag] of uses) {
      const place = this.used++;
      this.digests[place] = digest;
      this.tags[place] = tag;
      this.keys[place] = key;
      this.chain(place);
    }
  }

  private bucketOf(digest: number): number {
    return digest & (this.heads.length - 1);
  }

  private chain(place: number): void {
    const bucket = this.bucketOf(this.digests[place]!);
    this.next[place] = this.heads[bucket]!;
    this.heads[bucket] = place;
  }

  private makeRoom(places: number): void {
    this.digests = grown(this.digests, places);
    this.tags = grown(this.tags, places);
    this.keys = grown(this.keys, places);
    this.next = grown(this.next, places);
    if (places <= this.heads.length * 4) return;
    this.heads = new Int32Array(2 ** Math.floor(Math.log2(places)));
    for (let place = 1; place < this.used; place++) if (this.keys[place]) this.chain(place);
  }
}
