import { setImmediate as nextTurn } from "node:timers/promises";
import pLimit from "p-limit";
import { inTurns } from "@/lib/catalog/in-turns";
import { config } from "@/lib/config";
import {
  CursorExpired,
  type Entry,
  type GatherContext,
  type Harvester,
  type Json,
  type ListingEnd,
} from "@/lib/harvesters/harvester";
import { isLocalFailure } from "@/lib/harvesters/shared/failures";
import { SourceError } from "@/lib/model/errors";
import { failure, identifierOf, importEntry, type Item } from "./import-entry";
import { judge, pagingGuard } from "./guards";
import { Ledger, type Mark, type Tally } from "./ledger";

/** Small enough that storing one holds the write lock for well under 100 ms. */
export const BATCH_SIZE = 500;

const MAX_RESTARTS = 3;

/** Where an interrupted listing resumes. */
export interface Position {
  cursor: Json;
  tally: Tally;
  total?: number;
}

export interface Batch {
  items: Item[];
  marks: Mark[];
  /** Where to resume once this batch is stored. Absent when the listing would have to start again. */
  position?: Position;
  total?: number;
  sourceTime?: Date;
}

export interface Timings {
  gather: number;
  fetch: number;
  import: number;
}

export interface ListingOptions {
  ledger?: Ledger;
  position?: Position;
  /** Milliseconds spent in each step are added to it. */
  timings?: Timings;
  onRestart?: (reason: string) => void;
  /** Whether the listing so far lacks a dataset that is stored. */
  lacksAny?: () => Promise<boolean>;
}

/**
 * Gathers, fetches and imports a source in batches, and stores nothing: a harvest and a preview both
 * read through here. It holds the guards that every protocol needs against loops and short listings.
 */
export async function* readListing(
  harvester: Harvester,
  context: GatherContext<unknown>,
  {
    ledger = new Ledger(),
    position,
    timings = { gather: 0, fetch: 0, import: 0 },
    onRestart,
    lacksAny,
  }: ListingOptions = {},
): AsyncGenerator<Batch, ListingEnd> {
  let confirming = false;
  for (let restarts = 0; ; position = undefined) {
    try {
      const { end, paged } = yield* readPass(harvester, context, ledger, position, timings);
      // A deletion and an addition during one pass leave the total alone, yet shift a live record out of view.
      const mayHaveSlipped = end.coverage === "complete" && paged && harvester.pagesCanShift && !confirming;
      if (!mayHaveSlipped || !(await lacksAny?.())) return end;
      confirming = true;
      onRestart?.("Some datasets were not listed, and may have slipped between two pages.");
    } catch (error) {
      if (!(error instanceof CursorExpired) || restarts++ === MAX_RESTARTS) throw error;
      onRestart?.(error.message);
    }
  }
}

async function* readPass(
  harvester: Harvester,
  source: GatherContext<unknown>,
  ledger: Ledger,
  position: Position | undefined,
  timings: Timings,
): AsyncGenerator<Batch, { end: ListingEnd; paged: boolean }> {
  const context = { ...source, cursor: position?.cursor };
  const checkPage = pagingGuard();
  const pages = harvester.gather(context);
  const batchSize = Math.min(BATCH_SIZE, context.sampleSize ?? BATCH_SIZE);
  let total = position?.total;
  let paged = false;
  ledger.beginPass(position?.tally);

  try {
    for (let coming = pages.next(); ;) {
      const step = await timed(timings, "gather", () => coming);
      if (step.done) return { end: judge(step.value, ledger.tally, total), paged };

      const page = step.value;
      total = page.total ?? total;
      paged ||= position !== undefined;
      checkPage(page, ledger.tally, total);

      // The next page loads while this one is stored. Its failure is met when its turn comes.
      coming = pages.next();
      coming.catch(() => {});

      for (let start = 0; start === 0 || start < page.entries.length; start += batchSize) {
        await nextTurn();
        const batch = await readBatch(
          harvester,
          context,
          ledger,
          page.entries.slice(start, start + batchSize),
          timings,
        );
        if (start + batchSize >= page.entries.length) {
          position =
            page.cursor === undefined ? undefined : { cursor: page.cursor, tally: ledger.tally, total };
        }
        yield { ...batch, position, total, sourceTime: page.sourceTime };
      }
    }
  } finally {
    // Not awaited: the harvester may be in the middle of a request that only the caller's signal ends.
    pages.return({ coverage: "incomplete", reason: "The reader stopped." }).catch(() => {});
  }
}

async function readBatch(
  harvester: Harvester,
  context: GatherContext<unknown>,
  ledger: Ledger,
  entries: Entry<unknown>[],
  timings: Timings,
): Promise<Pick<Batch, "items" | "marks">> {
  const marks: Mark[] = [];
  const items: Item[] = [];
  const fresh: Entry<unknown>[] = [];
  for (const entry of entries) {
    const remoteId = identifierOf(entry);
    const mark = ledger.admit(remoteId);
    if (!mark) continue;
    marks.push(mark);
    if (!remoteId || mark[1] === 1) fresh.push(entry);
    else
      items.push({ kind: "skipped", remoteId, reason: "Its identifier was already listed", repeated: true });
  }

  const fetched = await timed(timings, "fetch", () => fetchAll(harvester, context, fresh));
  const imported: Item[] = [];
  await timed(timings, "import", () =>
    inTurns(fetched, (entry) =>
      imported.push("kind" in entry ? entry : importEntry(harvester, context, entry)),
    ),
  );
  return { items: [...imported, ...items], marks };
}

async function fetchAll(
  harvester: Harvester,
  context: GatherContext<unknown>,
  entries: Entry<unknown>[],
): Promise<(Entry<unknown> | Item)[]> {
  const fetch = harvester.fetch?.bind(harvester);
  if (!fetch) return entries;

  const limit = pLimit(config().HARVEST_HOST_CONCURRENCY * 2);
  return limit.map(entries, async (entry) => {
    if (!("ref" in entry)) return entry;
    try {
      return { remoteId: entry.remoteId, raw: await fetch(entry.ref, context) };
    } catch (error) {
      if (!(error instanceof SourceError) || isLocalFailure(error))
        return failure(identifierOf(entry), error);
      limit.clearQueue();
      throw error;
    }
  });
}

async function timed<Result>(
  timings: Timings,
  step: keyof Timings,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const start = performance.now();
  try {
    return await work();
  } finally {
    timings[step] += performance.now() - start;
  }
}
