import type { OpenDocument } from "../../http/open-document";
import { withQuery } from "../../http/query";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import type { FailedRecord, GatherContext, ListingEnd, Page } from "../harvester";
import { openDocument, syntaxOf } from "../rdf/document";
import { dcatEntries } from "../rdf/entries";
import type { Description } from "../../model/dataset/statements";
import { valuesOf } from "../rdf/values";
import { hasCode } from "../shared/failures";
import { inBatches, ONLY_THE_START } from "../shared/in-batches";
import { clockOf } from "../shared/source-clock";
import { cycleGuard } from "../shared/urls";
import { type FeedPage, FeedReader } from "./feed-reader";
import type { DcatOptions } from "./options";

export type Cursor = { next: string; changesOnly: boolean };

type Context = GatherContext<DcatOptions, Cursor>;
type Listing = AsyncGenerator<Page<Description, Cursor>, ListingEnd>;

/** Lists a DCAT feed in any RDF syntax, following Hydra's links. */
export async function* listRdf(first: OpenDocument, context: Context): Listing {
  const feed = new FeedReader(context);
  try {
    return yield* listPages(first, feed, context);
  } finally {
    feed.closePages();
  }
}

async function* listPages(first: OpenDocument, feed: FeedReader, context: Context): Listing {
  const whole = await feed.read(first);
  const changes = context.cursor ? undefined : await changesIn(whole, context, feed);
  const changesOnly = context.cursor?.changesOnly ?? changes !== undefined;
  const isPaged = context.cursor !== undefined || whole.next !== undefined;

  const checkCycle = cycleGuard();
  const services = new Set<string>();
  let page = changes ?? whole;
  const announced = page.total;
  let doubt = context.cursor && message("harvesters.dcat.resumed");
  for (let number = 1; ; number++) {
    checkCycle(page.url);
    const place = isPaged && !context.cursor ? message("harvesters.place.page", { page: number }) : undefined;
    const { graph, next, total } = page;
    if (!graph.isWhole) return yield* listSample(page);
    if (total !== undefined && announced !== undefined && total !== announced) {
      doubt = message("harvesters.dcat.totalMoved", { from: announced, to: total });
    }
    for (const { entries, isLast } of inBatches(dcatEntries(graph, services), () => graph.scratch.read)) {
      yield {
        entries,
        total,
        url: isPaged ? page.url : undefined,
        placeOf: () => place,
        cursor: isLast && next ? { next, changesOnly } : undefined,
        sourceTime: clockOf(first),
      };
    }
    if (!next) break;
    feed.closePages();
    page = await feed.load(next);
  }

  if (doubt) return { coverage: "unproven", reason: doubt };
  if (changesOnly) return { coverage: "changes", wholeTotal: changes && whole.total };
  // The first page's ETag says nothing of the others.
  return {
    coverage: "complete",
    validators: isPaged || whole.total !== undefined ? undefined : first.validators,
  };
}

/** A dataset's statements may lie anywhere in a document, so one that has no title yet is no fault. */
async function* listSample({ graph }: FeedPage): Listing {
  for (const { entries } of inBatches(dcatEntries(graph))) {
    const titled = entries.filter((entry) => "raw" in entry && valuesOf(entry.raw, "dct:title").length > 0);
    yield { entries: titled, caveat: ONLY_THE_START };
  }
  return { coverage: "incomplete", reason: ONLY_THE_START };
}

/** A feed cannot be asked for one record, so each is sought on the page that had it, and only then on every page. */
export async function* rereadRdf(
  records: FailedRecord[],
  context: Context,
): AsyncGenerator<Page<Description, never>> {
  const feed = new FeedReader(context);
  const wanted = new Set(records.map(({ remoteId }) => remoteId));
  async function* pick({ graph, url }: FeedPage): AsyncGenerator<Page<Description, never>> {
    try {
      for (const batch of inBatches(dcatEntries(graph), () => graph.scratch.read)) {
        const entries = batch.entries.filter(
          ({ remoteId = "", otherId = "" }) => wanted.delete(otherId) || wanted.delete(remoteId),
        );
        if (entries.length > 0) yield { entries, url };
        await graph.giveWay();
      }
    } finally {
      feed.closePages();
    }
  }

  for (const address of new Set(records.flatMap(({ pageUrl }) => pageUrl ?? []))) {
    try {
      yield* pick(await feed.load(address));
    } catch (error) {
      if (!hasCode(error, "not-found", "rejected", "unexpected-reply")) throw error;
    }
  }
  const checkCycle = cycleGuard();
  for (let next: string | undefined = context.url; next && wanted.size > 0;) {
    checkCycle(next);
    const document = await openDocument(context.http, next);
    // A data.json has just been listed whole.
    if (syntaxOf(document) === "data.json") return document.cancel();
    const page: FeedPage = await feed.read(document);
    yield* pick(page);
    next = page.next;
  }
}

/** The first page of what changed, if the feed proves by a smaller total that it filters. */
async function changesIn(
  whole: FeedPage,
  { url, since, options }: Context,
  feed: FeedReader,
): Promise<FeedPage | undefined> {
  if (!since || !options.changesOnly || !whole.next || whole.total === undefined) return undefined;
  try {
    // With no zone, which every version of CKAN's feed reads as UTC.
    const page = await feed.load(withQuery(url, { modified_since: since.toISOString().slice(0, 19) }).href);
    const total = page.total ?? (page.next ? Infinity : 0);
    return total < whole.total ? page : undefined;
  } catch (error) {
    if (error instanceof SourceError && [400, 409, 422, 500].includes(error.status ?? 0)) return undefined;
    throw error;
  }
}
