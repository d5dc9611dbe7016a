import { crc32 } from "node:zlib";
import { z } from "zod";
import type { Gap } from "@/lib/harvesters/harvester";
import { DigestCounts } from "./digest-counts";
import { digestOf, type SeenRecords } from "./seen-records";

// What is noted of an identifier. Any higher number is the checksum of its owner's `otherId`.
const DATASET = 1;
const PASSED_OVER = 2;
const NO_STAMP = 1;

const checksumOf = (text: string): number => Math.max(crc32(text), PASSED_OVER + 1);

export const LedgerFacts = z.object({
  /** How many records the source had, as of the last run that knew. */
  total: z.number().optional(),
  /** When every record was last named, in epoch milliseconds. */
  namedAt: z.number().optional(),
  /** Checksums of the records that could not be named in the last complete listing. */
  unnamed: z.array(z.number()).default(() => []),
  /** Keys of the datasets that went missing as one of those appeared, and so may be that record. */
  shadowed: z.array(z.number()).default(() => []),
  partNames: z.array(z.string()).default(() => []),
});
export type LedgerFacts = z.infer<typeof LedgerFacts>;

export interface LedgerTables {
  tags: Uint8Array<ArrayBuffer>;
  parts: Uint8Array<ArrayBuffer>;
  stamps: Uint8Array<ArrayBuffer>;
}

/**
 * What earlier listings of a source said, beyond its datasets: which records were passed over, who has an
 * identifier that another record might claim, in which part each lay, and with which stamp. A run reads it and brings it up to date.
 */
export class Ledger {
  readonly #tags: DigestCounts;
  readonly #parts: DigestCounts;
  readonly #stamps: DigestCounts;
  readonly #partNumbers: Map<string, number>;
  /** Whether a table differs from the stored one. */
  #changed = false;

  constructor(
    readonly facts: LedgerFacts = LedgerFacts.parse({}),
    tables?: LedgerTables,
  ) {
    this.#tags = tables ? DigestCounts.from(tables.tags) : new DigestCounts();
    this.#parts = tables ? DigestCounts.from(tables.parts) : new DigestCounts();
    this.#stamps = tables ? DigestCounts.from(tables.stamps) : new DigestCounts();
    this.#partNumbers = new Map(facts.partNames.map((name, index) => [name, index + 1]));
  }

  /** For a dataset that is older than the ledger. */
  noteDataset(remoteId: string): void {
    this.#tags.set(digestOf(remoteId), DATASET);
  }

  /**
   * The identifier under which a record is stored. When another record had it, `isStillTaken` says whether that
   * one is at the source yet. While that is unknown, there is no answer: this may be the same record, renamed.
   */
  identify(remoteId: string, otherId: string, isStillTaken: () => boolean | undefined): string | undefined {
    const tag = checksumOf(otherId);
    const [usual, other] = [digestOf(remoteId), digestOf(otherId)];
    const owner = this.#tags.get(usual);
    if (owner === tag) return remoteId;

    const hasOtherId = [tag, DATASET].includes(this.#tags.get(other));
    const takesOtherId = hasOtherId || (owner > PASSED_OVER && isStillTaken());
    if (takesOtherId === undefined) return undefined;
    this.#set(this.#tags, takesOtherId ? other : usual, tag);
    return takesOtherId ? otherId : remoteId;
  }

  wasPassedOver(remoteId: string): boolean {
    return this.#tags.size > 0 && this.#tags.get(digestOf(remoteId)) === PASSED_OVER;
  }

  notePassedOver(remoteId: string, isPassedOver: boolean): void {
    if (!isPassedOver && this.#tags.size === 0) return;
    const digest = digestOf(remoteId);
    const tag = this.#tags.get(digest);
    if (isPassedOver ? tag < PASSED_OVER : tag === PASSED_OVER)
      this.#set(this.#tags, digest, isPassedOver ? PASSED_OVER : DATASET);
  }

  hasStamp(remoteId: string, stamp: string): boolean {
    return this.#stamps.get(digestOf(remoteId)) === checksumOf(stamp);
  }

  /** A record that failed has none, so that it is fetched again. */
  noteStamp(remoteId: string, stamp: string | undefined): void {
    this.#set(this.#stamps, digestOf(remoteId), stamp === undefined ? NO_STAMP : checksumOf(stamp));
  }

  notePart(remoteId: string, part: string): void {
    let number = this.#partNumbers.get(part);
    if (!number) this.#partNumbers.set(part, (number = this.facts.partNames.push(part)));
    this.#set(this.#parts, digestOf(remoteId), number);
  }

  /** One whose part is not known may lie anywhere. */
  mayLieIn(remoteId: string, gaps: readonly Gap[]): boolean {
    if (gaps.length === 0) return false;
    const name = this.facts.partNames[this.#parts.get(digestOf(remoteId)) - 1];
    return name === undefined || gaps.some(({ part }) => name.startsWith(part));
  }

  /** What to store, with the tables only if they have changed. `listed`, if given, is all that the source has. */
  pack(listed?: SeenRecords): { facts: LedgerFacts; tables?: LedgerTables } {
    const isGone = (digest: string): boolean => {
      const gone = listed !== undefined && !listed.hasDigest(digest);
      this.#changed ||= gone;
      return gone;
    };
    if (!listed && !this.#changed) return { facts: this.facts };

    const partNames: string[] = [];
    const renumbered = new Map<number, number>();
    const tags = this.#tags.toBytes((digest, tag) => (tag === DATASET || isGone(digest) ? 0 : tag));
    const stamps = this.#stamps.toBytes((digest, stamp) =>
      stamp === NO_STAMP || isGone(digest) ? 0 : stamp,
    );
    const parts = this.#parts.toBytes((digest, number) => {
      if (isGone(digest)) return 0;
      if (!renumbered.has(number))
        renumbered.set(number, partNames.push(this.facts.partNames[number - 1] ?? ""));
      return renumbered.get(number) ?? 0;
    });
    return this.#changed
      ? { facts: { ...this.facts, partNames }, tables: { tags, parts, stamps } }
      : { facts: this.facts };
  }

  #set(table: DigestCounts, digest: string, value: number): void {
    if (table.get(digest) === value) return;
    table.set(digest, value);
    this.#changed = true;
  }
}
