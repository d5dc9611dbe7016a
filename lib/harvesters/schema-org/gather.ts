import pLimit from "p-limit";
import { z } from "zod";
import { config } from "@/lib/config";
import { message, type Message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { Entry, GatherContext, ListingEnd, Page } from "../harvester";
import { Crawler } from "./crawler";
import { type ListedPage, listPages } from "./list-pages";
import { type Described, PageReader, Visits } from "./page-reader";

const PAGES_AT_ONCE = 100;
/** Under a Crawl-delay, what has been read is handed on about this often. */
const BATCH_MS = 2000;
/** Many batches with no dataset would look like a listing that never ends, so other pages wait for one. */
const MOST_WAITING = 1000;

const Memory = z.object({ hasSitemap: z.boolean(), visits: Visits }).optional().catch(undefined);

export async function* gather(context: GatherContext<unknown>): AsyncGenerator<Page<Described>, ListingEnd> {
  const crawler = new Crawler(context.http);
  const before = Memory.parse(context.memory);
  const { pages, gaps } = await listPages(crawler, context);
  const hasSitemap = pages.length > 0 || gaps.length > 0;
  const reader = new PageReader(crawler, context, before?.visits, new Set(pages.map(({ url }) => url)));

  if (hasSitemap) {
    const paced = Math.ceil(BATCH_MS / (await crawler.delayMsAt(context.url)));
    yield* readPages(reader, pages, Math.min(PAGES_AT_ONCE, paced, context.sampleSize ?? Infinity));
  } else {
    // Taking a site whose sitemap has gone missing for its home page would withdraw all the rest.
    if (before?.hasSitemap) throw new SourceError("no-sitemap", message("harvesters.schemaOrg.sitemapLost"));
    yield { entries: await reader.readAlone(context.url) };
  }

  const visits = gaps.length > 0 ? { ...before?.visits, ...reader.visits } : reader.visits;
  return { coverage: "complete", gaps: gaps.length > 0 ? gaps : undefined, memory: { hasSitemap, visits } };
}

async function* readPages(
  reader: PageReader,
  pages: ListedPage[],
  size: number,
): AsyncGenerator<Page<Described>> {
  const limit = pLimit(config().HARVEST_HOST_CONCURRENCY * 2);
  let places = new Map<Entry<Described>, string>();
  let expected = pages.length;
  try {
    for (let start = 0; start < pages.length; start += size) {
      const some = pages.slice(start, start + size);
      const read = await limit.map(some, async (page) => ({ page, entries: await reader.read(page) }));
      for (const { page, entries } of read) {
        for (const entry of entries) places.set({ ...entry, part: page.part }, page.url);
        expected += entries.length - 1;
      }

      const entries = [...places.keys()];
      const isLast = start + size >= pages.length;
      if (!isLast && entries.length < MOST_WAITING && !entries.some(({ remoteId }) => remoteId)) continue;
      const urls = places;
      places = new Map();
      yield { entries, expected, placeOf: (entry) => placeAt(urls.get(entry)) };
    }
  } finally {
    limit.clearQueue();
  }
}

const placeAt = (url: string | undefined): Message | undefined =>
  url ? message("harvesters.schemaOrg.page", { url }) : undefined;
