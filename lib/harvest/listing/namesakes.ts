import type { Entry, Gap } from "@/lib/harvesters/harvester";
import type { Message } from "@/lib/messages/message";
import { identifierOf } from "./import-entry";
import type { Ledger } from "./ledger";
import type { SeenRecords } from "./seen-records";

/** More claims than this at once are a source that has moved, not one that repeats its identifiers. */
const MAX_WAITING = 1000;

export interface PlacedEntry {
  entry: Entry<unknown>;
  place(): Message;
}

/**
 * Gives each record of one pass the identifier under which it is stored, so that none gets another's page.
 * One that claims what was another record's waits for the end of the listing, which shows if that one is gone.
 */
export class Namesakes {
  readonly waiting: PlacedEntry[] = [];

  constructor(
    private readonly ledger: Ledger,
    private readonly seen: SeenRecords,
  ) {}

  /** Leaves out those that must wait. */
  sort(entries: PlacedEntry[]): PlacedEntry[] {
    return this.#identify(entries, () => (this.waiting.length < MAX_WAITING ? undefined : false));
  }

  settle(gaps: readonly Gap[]): PlacedEntry[] {
    return this.#identify(this.waiting.splice(0), (remoteId) => this.ledger.mayLieIn(remoteId, gaps));
  }

  #identify(entries: PlacedEntry[], isUnseenThere: (remoteId: string) => boolean | undefined): PlacedEntry[] {
    if (!entries.some(({ entry }) => entry.otherId)) return entries;
    const given = new Set<string>();
    return entries.flatMap((placed) => {
      const { entry } = placed;
      const claimed = entry.otherId && identifierOf(entry);
      if (!entry.otherId || !claimed) return placed;

      const isStillTaken = (): boolean | undefined =>
        given.has(claimed) || this.seen.has(claimed) || isUnseenThere(claimed);
      const remoteId = this.ledger.identify(claimed, entry.otherId, isStillTaken);
      if (!remoteId) {
        this.waiting.push(placed);
        return [];
      }
      given.add(remoteId);
      return remoteId === claimed ? placed : { ...placed, entry: { ...entry, remoteId } };
    });
  }
}
