import pLimit from "p-limit";
import { z } from "zod";
import { config } from "@/lib/config";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { Entry, GatherContext, ListingEnd, Page } from "../harvester";
import { unexpectedReply } from "../shared/failures";
import { Crawler } from "./crawler";
import { PAGE_TYPES } from "./landing-page";
import { type ListedPage, listPages } from "./list-pages";
import { type Described, nameDatasets } from "./name-datasets";
import { PageReader, Visits } from "./page-reader";

const PAGES_AT_ONCE = 250;
/** Under a Crawl-delay, what has been read is handed on about this often. */
const BATCH_MS = 2000;
/** Many batches with no dataset would look like a listing that never ends, so other pages wait for one. */
const MOST_WAITING = 1000;

type Listing = AsyncGenerator<Page<Described>, ListingEnd>;
type Read = { page: ListedPage; entries: Entry<Described>[] };

/** Only a source that has a sitemap remembers anything. */
const Memory = z.object({ visits: Visits }).optional().catch(undefined);

export async function* gather(context: GatherContext<unknown>): Listing {
  const crawler = new Crawler(context.http);
  const before = Memory.parse(context.memory)?.visits;
  const { pages, gaps } = await listPages(crawler, context);
  if (pages.length === 0 && gaps.length === 0) {
    // Taking a site whose sitemap has gone missing for its home page would withdraw all the rest.
    if (before) throw new SourceError("no-sitemap", message("harvesters.schemaOrg.sitemapLost"));
    return yield* readAlone(crawler, context.url);
  }

  const reader = new PageReader(crawler, context, before, pages);
  const paced = Math.ceil(BATCH_MS / (await crawler.delayMsAt(context.url)));
  yield* readPages(reader, pages, Math.min(PAGES_AT_ONCE, paced, context.sampleSize ?? Infinity));

  const { visits } = reader;
  if (gaps.length === 0) return { coverage: "complete", memory: { visits } };
  // An unread sitemap's pages still hold their datasets, and are read afresh when it is back.
  for (const [key, { held }] of Object.entries(before ?? {})) if (held.length > 0) visits[key] ??= { held };
  return { coverage: "complete", gaps, memory: { visits } };
}

async function* readAlone(crawler: Crawler, url: string): Listing {
  const { entries } = await nameDatasets(crawler, await crawler.get(url, { accept: PAGE_TYPES }));
  if (entries.length === 0) throw unexpectedReply(message("harvesters.schemaOrg.nothingToRead"));
  yield { entries, expected: entries.length };
  return { coverage: "complete" };
}

async function* readPages(
  reader: PageReader,
  pages: ListedPage[],
  size: number,
): AsyncGenerator<Page<Described>> {
  const limit = pLimit(config().HARVEST_HOST_CONCURRENCY * 2);
  let waiting: Read[] = [];
  let expected = pages.length;
  try {
    for (let start = 0; start < pages.length; start += size) {
      const some = pages.slice(start, start + size);
      const read = await limit.map(some, async (page) => ({ page, entries: await reader.read(page) }));
      for (const { entries } of read) expected += entries.length - 1;
      waiting.push(...read);
      if (waiting.length < MOST_WAITING && !read.some(({ entries }) => entries[0]?.remoteId)) continue;
      yield batchOf(waiting, expected);
      waiting = [];
    }
  } finally {
    limit.clearQueue();
  }
  const mentioned = [...reader.onlyMentioned()];
  yield batchOf([...waiting, ...mentioned], expected + mentioned.length);
}

function batchOf(read: Read[], expected: number): Page<Described> {
  const urls = new Map<Entry<Described>, string>();
  for (const { page, entries } of read)
    for (const entry of entries) urls.set({ ...entry, part: page.part }, page.url);
  return {
    entries: [...urls.keys()],
    expected,
    placeOf: (entry) => message("harvesters.schemaOrg.page", { url: urls.get(entry) ?? "" }),
  };
}
