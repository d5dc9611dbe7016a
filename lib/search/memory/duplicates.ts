import { grown } from "./grown";

/** A name with more holders than this is a placeholder, and regrouping them all at each change would stall search. */
const MOST_COPIES = 25;

interface Copy {
  repositoryId: string;
  identities: readonly string[];
}

/**
 * Knows which datasets are copies of one another: those of different repositories that share a DOI or
 * global URI. A repository does not list one dataset twice, so a name that it gives to several, such as
 * a series' DOI, merges nothing.
 */
export class Duplicates {
  /** The lowest key of a group leads it, and `next` chains the others, ending in 0. */
  follows = new Uint8Array(0);
  next = new Int32Array(0);

  private readonly copies = new Map<number, Copy>();
  /** Nearly every name has one holder, and a set for each would triple the memory. */
  private readonly holders = new Map<string, number | Set<number>>();

  set(key: number, repositoryId: string, identities: readonly string[]): void {
    this.follows = grown(this.follows, key + 1);
    this.next = grown(this.next, key + 1);
    const before = this.copies.get(key)?.identities ?? [];
    if (before.length + identities.length === 0) return;

    for (const identity of before) this.release(identity, key);
    const affected = [...before, ...identities].flatMap((identity) => this.joinedBy(identity));
    for (const identity of identities) this.hold(identity, key);
    if (identities.length > 0) this.copies.set(key, { repositoryId, identities });
    else this.copies.delete(key);

    if (before.length + affected.length > 0) this.regroup([key, ...affected]);
  }

  /** The dataset and its copies, by key. */
  groupOf(key: number): number[] {
    return this.follows[key] || this.next[key] ? this.reachedFrom(key) : [key];
  }

  /** The datasets that go by any of these names, with their copies. */
  holdersOf(identities: readonly string[]): number[] {
    return identities.flatMap((identity) => {
      const holders = this.holders.get(identity) ?? [];
      // One more than may be merged is enough to show that a name is a placeholder.
      const keys = typeof holders === "number" ? [holders] : [...holders].slice(0, MOST_COPIES + 1);
      return keys.flatMap((key) => this.groupOf(key));
    });
  }

  private regroup(keys: number[]): void {
    const done = new Set<number>();
    for (const key of keys) {
      if (done.has(key)) continue;
      const group = this.reachedFrom(key);
      const merged = this.fromDifferentRepositories(group);
      group.forEach((member, place) => {
        done.add(member);
        this.follows[member] = merged && place > 0 ? 1 : 0;
        this.next[member] = merged ? (group[place + 1] ?? 0) : 0;
      });
    }
  }

  private reachedFrom(key: number): number[] {
    const reached = new Set([key]);
    const followed = new Set<string>();
    for (const member of reached) {
      for (const identity of this.copies.get(member)?.identities ?? []) {
        if (followed.has(identity)) continue;
        followed.add(identity);
        for (const other of this.joinedBy(identity)) reached.add(other);
      }
    }
    return [...reached].sort((a, b) => a - b);
  }

  private joinedBy(identity: string): number[] {
    const holders = this.holders.get(identity) ?? [];
    if (typeof holders === "number") return [holders];
    const joins = "size" in holders && holders.size <= MOST_COPIES && this.fromDifferentRepositories(holders);
    return joins ? [...holders] : [];
  }

  private fromDifferentRepositories(keys: Iterable<number>): boolean {
    const seen = new Set<string | undefined>();
    for (const key of keys) {
      const repositoryId = this.copies.get(key)?.repositoryId;
      if (seen.has(repositoryId)) return false;
      seen.add(repositoryId);
    }
    return true;
  }

  private hold(identity: string, key: number): void {
    const holders = this.holders.get(identity);
    if (typeof holders === "object") holders.add(key);
    else this.holders.set(identity, holders === undefined ? key : new Set([holders, key]));
  }

  private release(identity: string, key: number): void {
    const holders = this.holders.get(identity);
    if (typeof holders === "object" && holders.size > 1) holders.delete(key);
    else this.holders.delete(identity);
  }
}
