import {
  CursorExpired,
  type Entry,
  type FailedRecord,
  type Gap,
  type GatherContext,
  type Harvester,
  type ListingEnd,
} from "@/lib/harvesters/harvester";
import { rereadEach } from "@/lib/harvesters/shared/reread";
import { message, type Message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import { looksCapped } from "./guards";
import { Ledger } from "./ledger";
import { Namesakes, type PlacedEntry } from "./namesakes";
import { readBatch, type Reader, type Timings } from "./read-batch";
import { type Batch, type Pass, type Position, readPass } from "./read-pass";
import { SeenRecords } from "./seen-records";

const MAX_RESTARTS = 3;
/** When this many that a listing lacks have proved to be gone, and none to be there, the listing is believed. */
const ENOUGH_RECHECKS = 200;

export interface ListingOptions {
  seen?: SeenRecords;
  ledger?: Ledger;
  position?: Position;
  /** Milliseconds spent in each step are added to it. */
  timings?: Timings;
  log?: (words: Message) => void;
  /** The identifiers of the stored datasets that would be withdrawn if the listing ended here. */
  lacking?: (gaps: readonly Gap[] | undefined) => Promise<string[]>;
  /** What failed in the last run, when only changes are asked for. */
  failed?: FailedRecord[];
  /** Told that a listing of changes has left out records that claim another's identifier. */
  onUnsettled?: () => void;
}

/**
 * Gathers, fetches and imports a source in batches, and stores nothing: a harvest and a preview both
 * read through here. It holds the guards that every protocol needs against listings that only look complete.
 */
export async function* readListing(
  harvester: Harvester,
  context: GatherContext<unknown>,
  options: ListingOptions = {},
): AsyncGenerator<Batch, ListingEnd> {
  const { seen = new SeenRecords(), ledger = new Ledger(), lacking, log, failed = [] } = options;
  const timings = options.timings ?? { gather: 0, fetch: 0, import: 0 };
  const reader = { harvester, context, seen, ledger, timings };
  const refusal = harvester.refuse?.(context);
  if (refusal) throw new SourceError("no-scope", refusal, { remedy: "settings" });
  let { position } = options;
  let confirming = false;

  for (let restarts = 0; ; position = undefined) {
    try {
      const pass = yield* readPass(reader, position);
      const { end } = pass;
      if (end.coverage === "changes" || end.coverage === "unproven")
        yield* rereadFailed(reader, failed, pass);
      if (pass.unsettled > 0) options.onUnsettled?.();
      if (end.coverage !== "complete") return end;

      const absent = (await lacking?.(end.gaps)) ?? [];
      // A deletion and an addition during one pass leave the total alone, yet shift a live record out of view.
      if (absent.length === 0 || !pass.paged || !harvester.pagesCanShift || confirming)
        return yield* concludeComplete(reader, pass, absent, log);
      confirming = true;
      log?.(message("harvest.log.restarting", { reason: message("harvest.listing.mayHaveSlipped") }));
    } catch (error) {
      if (!(error instanceof CursorExpired) || restarts++ === MAX_RESTARTS) throw error;
      log?.(message("harvest.log.restarting", { reason: error.words }));
    }
  }
}

async function* concludeComplete(
  reader: Reader,
  { end, listed, total }: Pass,
  absent: string[],
  log: ListingOptions["log"],
): AsyncGenerator<Batch, ListingEnd> {
  const { facts } = reader.ledger;
  const { identified } = reader.seen.tally;
  if (absent.length > 0 && looksCapped({ listed, identified, total }, facts.total))
    return { ...end, coverage: "unproven", reason: message("harvest.listing.looksCapped") };

  const found = yield* recheckAbsent(reader, absent, total);
  if (found > 0) log?.(message("harvest.log.stillThere", { count: found }));
  Object.assign(facts, { total: total ?? listed, namedAt: Date.now() });
  return end;
}

/** An index may lack what its source still has. Returns how many of these the source answered for. */
async function* recheckAbsent(
  reader: Reader,
  absent: string[],
  total: number | undefined,
): AsyncGenerator<Batch, number> {
  const { harvester, context } = reader;
  const recheck = harvester.recheck?.bind(harvester);
  if (!recheck) return 0;

  let [asked, found] = [0, 0];
  const records = absent.map((remoteId) => ({ remoteId }));
  const ask = (remoteId: string): Promise<Entry<unknown> | undefined> => (
    asked++,
    recheck(remoteId, context)
  );
  for await (const { entries } of rereadEach(records, ask)) {
    found += entries.length;
    if (found === 0 && asked >= ENOUGH_RECHECKS) break;
    if (entries.length === 0) continue;
    const batch = await readBatch(reader, at(entries, message("harvest.place.rechecked")));
    yield { ...batch, total: total && total + found };
  }
  return found;
}

/** Reads the last run's failures that this listing did not name: a record can be mended and keep its date. */
async function* rereadFailed(reader: Reader, failed: FailedRecord[], { total }: Pass): AsyncGenerator<Batch> {
  const { harvester, context, seen, ledger } = reader;
  const unlisted = failed.filter(({ remoteId }) => !seen.has(remoteId));
  if (unlisted.length === 0) return;
  const namesakes = new Namesakes(ledger, seen);
  for await (const { entries, url } of harvester.reread?.(unlisted, context) ?? []) {
    const fresh = namesakes
      .sort(at(entries, message("harvest.place.reread")))
      .filter(({ entry }) => !entry.remoteId || !seen.has(entry.remoteId));
    if (total !== undefined) total += fresh.length;
    yield { ...(await readBatch(reader, fresh, url)), total };
  }
}

function at(entries: Entry<unknown>[], place: Message): PlacedEntry[] {
  return entries.map((entry) => ({ entry, place: () => place }));
}
