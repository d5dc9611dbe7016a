import { hash } from "node:crypto";

/** An identifier's digest (empty when the entry has none), and which time round it was listed. */
export type Mark = [digest: string, occurrence: number];

/** How far the current pass over the listing has come. */
export interface Tally {
  identified: number;
  anonymous: number;
}

/** Digests keep the ledger small, and keep it from holding on to the pages that identifiers were cut from. */
export const digestOf = (remoteId: string): string => hash("sha1", remoteId, "base64");

/**
 * Remembers what a job has listed. It tells a record that the source lists twice from one that comes
 * round again because the listing was restarted, so counts stay exact through any number of restarts.
 */
export class Ledger {
  readonly #earlier = new Map<string, number>();
  #current = new Map<string, number>();
  #resumedAt = 0;
  #distinct = 0;

  /** Takes back what an earlier attempt stored. */
  restore(marks: Iterable<Mark>): void {
    for (const [digest, occurrence] of marks) {
      const known = this.#earlier.get(digest);
      if (digest && known === undefined) this.#distinct++;
      this.#earlier.set(digest, Math.max(occurrence, known ?? 0));
    }
  }

  /** Begins a pass, from the top or from where `tally` was taken. */
  beginPass(tally: Tally = { identified: 0, anonymous: 0 }): void {
    for (const [digest, occurrence] of this.#current) {
      this.#earlier.set(digest, Math.max(occurrence, this.#earlier.get(digest) ?? 0));
    }
    this.#current = new Map([["", tally.anonymous]]);
    this.#resumedAt = tally.identified;
  }

  /** Notes an entry. Returns nothing when an earlier pass has dealt with it. */
  admit(remoteId: string | undefined): Mark | undefined {
    const digest = remoteId ? digestOf(remoteId) : "";
    const occurrence = (this.#current.get(digest) ?? 0) + 1;
    this.#current.set(digest, occurrence);
    if (occurrence <= (this.#earlier.get(digest) ?? 0)) return undefined;
    if (digest && occurrence === 1) this.#distinct++;
    return [digest, occurrence];
  }

  has(remoteId: string): boolean {
    const digest = digestOf(remoteId);
    return this.#current.has(digest) || this.#earlier.has(digest);
  }

  get tally(): Tally {
    return {
      identified: Math.min(this.#distinct, this.#resumedAt + this.#current.size - 1),
      anonymous: this.#current.get("") ?? 0,
    };
  }
}
