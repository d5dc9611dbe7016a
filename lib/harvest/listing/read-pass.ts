import { setImmediate as nextTurn } from "node:timers/promises";
import type { Json, ListingEnd, Page, Words } from "@/lib/harvesters/harvester";
import { message, type Message } from "@/lib/messages/message";
import { judge, pagingGuard, repeatsWithin } from "./guards";
import { identifierOf } from "./import-entry";
import { Namesakes, type PlacedEntry } from "./namesakes";
import { readBatch, type ReadEntries, type Reader, timed } from "./read-batch";
import type { PassCounts } from "./seen-records";

/** Small enough that storing one holds the write lock for well under 100 ms. */
export const BATCH_SIZE = 500;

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

export interface Pass {
  end: ListingEnd;
  paged: boolean;
  listed: number;
  /** What the source announced. */
  total?: number;
  /** Records that claim another's identifier, which only a listing of everything can settle. */
  unsettled: number;
}

/** Reads a listing once, from the top or from `position`. */
export async function* readPass(outer: Reader, position: Position | undefined): AsyncGenerator<Batch, Pass> {
  const { harvester, seen, ledger, timings } = outer;
  const reader = { ...outer, context: { ...outer.context, cursor: position?.cursor } };
  const checkPage = pagingGuard();
  const namesakes = new Namesakes(ledger, seen);
  const pages = harvester.gather(reader.context);
  const batchSize = Math.min(BATCH_SIZE, reader.context.sampleSize ?? BATCH_SIZE);
  let total = position?.total;
  let paged = false;
  let repeats = 0;
  let passed = position?.passed ?? { records: position?.tally.identified ?? 0, pages: 0 };
  seen.beginPass(position?.tally);

  try {
    for (let coming = pages.next(); ;) {
      const step = await timed(timings, "gather", () => coming);
      if (step.done) {
        const listed = seen.tally.identified + seen.tally.anonymous + repeats + namesakes.waiting.length;
        const end = judge(step.value, listed, total);
        if (namesakes.waiting.length > 0 && (end.coverage === "complete" || end.coverage === "unproven"))
          yield await readBatch(reader, namesakes.settle(end.gaps ?? []));
        return { end, paged, listed, total, unsettled: namesakes.waiting.length };
      }

      const page = step.value.overlaps ? withoutListed(step.value, reader) : step.value;
      total = page.total ?? total;
      paged ||= position !== undefined || page.overlaps === true;
      checkPage(page, seen.tally, total);

      // The next page loads while this one is stored. Its failure is met when its turn comes.
      coming = pages.next();
      coming.catch(() => {});
      // undici spends a turn checking an idle connection, so the request needs this one and the first batch's.
      await nextTurn();

      const entries = namesakes.sort(placed(page, passed));
      if (total !== undefined) repeats += repeatsWithin(entries.map(({ entry }) => entry));
      passed = {
        records: passed.records + page.entries.length,
        pages: passed.pages + Number(page.cursor !== undefined),
      };
      // Whoever resumed from here would never meet the records that are waiting.
      const cursor = namesakes.waiting.length > 0 ? undefined : page.cursor;
      paged ||= cursor !== page.cursor;
      for (let start = 0; start === 0 || start < entries.length; start += batchSize) {
        await nextTurn();
        const batch = await readBatch(reader, entries.slice(start, start + batchSize), page.url);
        if (start + batchSize >= entries.length)
          position = cursor === undefined ? undefined : { cursor, tally: seen.tally, total, passed };
        const { sourceTime, caveat, expected } = page;
        yield { ...batch, position, total: total ?? expected, sourceTime, caveat };
      }
    }
  } finally {
    // Not awaited: the harvester may be in the middle of a request that only the caller's signal ends.
    pages.return({ coverage: "incomplete", reason: "The reader stopped." }).catch(() => {});
  }
}

/** An entry with no identifier cannot be told from one that was listed, and has failed already. */
function withoutListed(page: Page<unknown>, { seen }: Reader): Page<unknown> {
  const isNew = (remoteId: string | undefined): boolean =>
    remoteId === undefined ? seen.tally.anonymous === 0 : !seen.isInThisPass(remoteId);
  return { ...page, entries: page.entries.filter((entry) => isNew(identifierOf(entry))) };
}

function placed(page: Page<unknown>, before: Passed): PlacedEntry[] {
  const isPaged = before.pages > 0 || page.cursor !== undefined;
  return page.entries.map((entry, index) => ({
    entry,
    place(): Message {
      const within = page.placeOf
        ? page.placeOf(entry)
        : isPaged && !page.overlaps && message("harvesters.place.page", { page: before.pages + 1 });
      const record = before.records + index + 1;
      return within
        ? message("harvest.place.recordWithin", { record, within })
        : message("harvest.place.record", { record });
    },
  }));
}
