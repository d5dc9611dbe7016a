import { hash } from "node:crypto";
import { DigestCounts } from "./digest-counts";

/** An identifier's digest (empty when the entry has none), and which time round it was listed. */
export type Sighting = [digest: string, occurrence: number];

/** How far the current pass over the listing has come. */
export interface PassCounts {
  identified: number;
  anonymous: number;
}

/** Digests keep the seen small, and keep it from holding on to the pages that identifiers were cut from. */
export const digestOf = (remoteId: string): string => hash("sha1", remoteId, "base64");

/**
 * Remembers what a job has listed. It tells a record that the source lists twice from one that comes
 * round again because the listing was restarted, so counts stay exact through any number of restarts.
 */
export class SeenRecords {
  readonly #earlier = new DigestCounts();
  #current = new DigestCounts();
  #resumedAt = 0;
  #distinct = 0;

  /** Takes back what an earlier attempt stored. */
  restore(marks: Iterable<Sighting>): void {
    for (const [digest, occurrence] of marks) {
      if (digest && this.#earlier.get(digest) === 0) this.#distinct++;
      this.#earlier.raise(digest, occurrence);
    }
  }

  /** Begins a pass, from the top or from where `tally` was taken. */
  beginPass(tally: PassCounts = { identified: 0, anonymous: 0 }): void {
    this.#earlier.raiseAll(this.#current);
    this.#current = new DigestCounts();
    this.#current.raise("", tally.anonymous);
    this.#resumedAt = tally.identified;
  }

  /** Notes an entry. Returns nothing when an earlier pass has dealt with it. */
  admit(remoteId: string | undefined): Sighting | undefined {
    const digest = remoteId ? digestOf(remoteId) : "";
    const occurrence = this.#current.get(digest) + 1;
    this.#current.raise(digest, occurrence);
    if (occurrence <= this.#earlier.get(digest)) return undefined;
    if (digest && occurrence === 1) this.#distinct++;
    return [digest, occurrence];
  }

  has(remoteId: string): boolean {
    return this.hasDigest(digestOf(remoteId));
  }

  hasDigest(digest: string): boolean {
    return this.#current.get(digest) + this.#earlier.get(digest) > 0;
  }

  isInThisPass(remoteId: string): boolean {
    return this.#current.get(digestOf(remoteId)) > 0;
  }

  get tally(): PassCounts {
    const anonymous = this.#current.get("");
    const identified = this.#current.size - Math.sign(anonymous);
    return { identified: Math.min(this.#distinct, this.#resumedAt + identified), anonymous };
  }
}
