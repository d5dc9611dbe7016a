import { setImmediate as nextTurn } from "node:timers/promises";
import {
  CursorExpired,
  type FailedRecord,
  type GatherContext,
  type Harvester,
  type Json,
  type ListingEnd,
  type Page,
  type Words,
} from "@/lib/harvesters/harvester";
import { message, type Message } from "@/lib/messages/message";
import { judge, pagingGuard } from "./guards";
import { readBatch, type ReadEntries, type Reader, timed, type Timings } from "./read-batch";
import { SeenRecords, type PassCounts } from "./seen-records";

/** Small enough that storing one holds the write lock for well under 100 ms. */
export const BATCH_SIZE = 500;

const MAX_RESTARTS = 3;

/** Where an interrupted listing resumes. */
export interface Position {
  cursor: Json;
  tally: PassCounts;
  total?: number;
  passed?: Passed;
}

/** What lies before a page in its listing. Pages are counted by their cursors. */
interface Passed {
  records: number;
  pages: number;
}

export interface Batch extends ReadEntries {
  /** Where to resume once this batch is stored. Absent when the listing would have to start again. */
  position?: Position;
  total?: number;
  sourceTime?: Date;
  caveat?: Words;
}

export interface ListingOptions {
  seen?: SeenRecords;
  position?: Position;
  /** Milliseconds spent in each step are added to it. */
  timings?: Timings;
  onRestart?: (reason: Message) => void;
  /** Whether the listing so far lacks a dataset that is stored. */
  lacksAny?: () => Promise<boolean>;
  /** What failed in the last run, when only changes are asked for. */
  failed?: FailedRecord[];
}

/**
 * Gathers, fetches and imports a source in batches, and stores nothing: a harvest and a preview both
 * read through here. It holds the guards that every protocol needs against loops and short listings.
 */
export async function* readListing(
  harvester: Harvester,
  context: GatherContext<unknown>,
  {
    seen = new SeenRecords(),
    position,
    timings = { gather: 0, fetch: 0, import: 0 },
    onRestart,
    lacksAny,
    failed = [],
  }: ListingOptions = {},
): AsyncGenerator<Batch, ListingEnd> {
  const reader = { harvester, context, seen, timings };
  let confirming = false;
  for (let restarts = 0; ; position = undefined) {
    try {
      const { end, paged, total } = yield* readPass(reader, position);
      if (end.coverage === "changes" || end.coverage === "unproven")
        yield* rereadFailed(reader, failed, total);
      // A deletion and an addition during one pass leave the total alone, yet shift a live record out of view.
      const mayHaveSlipped = end.coverage === "complete" && paged && harvester.pagesCanShift && !confirming;
      if (!mayHaveSlipped || !(await lacksAny?.())) return end;
      confirming = true;
      onRestart?.(message("harvest.listing.mayHaveSlipped"));
    } catch (error) {
      if (!(error instanceof CursorExpired) || restarts++ === MAX_RESTARTS) throw error;
      onRestart?.(error.words);
    }
  }
}

async function* readPass(
  reader: Reader,
  position: Position | undefined,
): AsyncGenerator<Batch, { end: ListingEnd; paged: boolean; total?: number }> {
  const { harvester, seen, timings } = reader;
  const context = { ...reader.context, cursor: position?.cursor };
  const checkPage = pagingGuard();
  const pages = harvester.gather(context);
  const batchSize = Math.min(BATCH_SIZE, context.sampleSize ?? BATCH_SIZE);
  let total = position?.total;
  let paged = false;
  let passed = position?.passed ?? { records: position?.tally.identified ?? 0, pages: 0 };
  seen.beginPass(position?.tally);

  try {
    for (let coming = pages.next(); ;) {
      const step = await timed(timings, "gather", () => coming);
      if (step.done) return { end: judge(step.value, seen.tally, total), paged, total };

      const page = step.value;
      total = page.total ?? total;
      paged ||= position !== undefined;
      checkPage(page, seen.tally, total);

      // The next page loads while this one is stored. Its failure is met when its turn comes.
      coming = pages.next();
      coming.catch(() => {});
      // undici spends a turn checking an idle connection, so the request needs this one and the first batch's.
      await nextTurn();

      const before = passed;
      passed = {
        records: before.records + page.entries.length,
        pages: before.pages + Number(page.cursor !== undefined),
      };
      for (let start = 0; start === 0 || start < page.entries.length; start += batchSize) {
        await nextTurn();
        const batch = await readBatch({ ...reader, context }, page.entries.slice(start, start + batchSize), {
          placeOf: (index) => describePlace(page, start + index, before),
          pageUrl: page.url,
        });
        if (start + batchSize >= page.entries.length) {
          position =
            page.cursor === undefined ? undefined : { cursor: page.cursor, tally: seen.tally, total, passed };
        }
        yield { ...batch, position, total, sourceTime: page.sourceTime, caveat: page.caveat };
      }
    }
  } finally {
    // Not awaited: the harvester may be in the middle of a request that only the caller's signal ends.
    pages.return({ coverage: "incomplete", reason: "The reader stopped." }).catch(() => {});
  }
}

function describePlace(page: Page<unknown>, index: number, before: Passed): Message {
  const entry = page.entries[index];
  const isPaged = before.pages > 0 || page.cursor !== undefined;
  const within = page.placeOf
    ? entry && page.placeOf(entry)
    : isPaged && message("harvesters.place.page", { page: before.pages + 1 });
  const record = before.records + index + 1;
  return within
    ? message("harvest.place.recordWithin", { record, within })
    : message("harvest.place.record", { record });
}

/** Reads the last run's failures that this listing did not name: a record can be mended and keep its date. */
async function* rereadFailed(
  reader: Reader,
  failed: FailedRecord[],
  total: number | undefined,
): AsyncGenerator<Batch> {
  const { harvester, context, seen } = reader;
  const unlisted = failed.filter(({ remoteId }) => !seen.has(remoteId));
  if (unlisted.length === 0) return;
  for await (const { entries, url } of harvester.reread?.(unlisted, context) ?? []) {
    if (total !== undefined) total += entries.length;
    const placeOf = (): Message => message("harvest.place.reread");
    yield { ...(await readBatch(reader, entries, { placeOf, pageUrl: url })), total };
  }
}
