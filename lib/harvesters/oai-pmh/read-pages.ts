import { message } from "@/lib/messages/message";
import type { XmlElement } from "@/lib/xml/element";
import { CursorExpired, type Entry, type GatherContext, type ListingEnd, type Page } from "../harvester";
import { clockOf, countOf, PagedListing } from "../shared/xml/paged-listing";
import { prefixesToTry } from "./formats";
import type { OaiOptions } from "./options";
import { ask, isRefusal, isReported } from "./requests";

type Selection = { metadataPrefix: string; set?: string; from?: string };
/** pycsw's token is a bare position, so `repeatSelection` sends the selection along with it. */
export type Cursor = { token: string; selection: Selection; repeatSelection?: boolean };
type Context = GatherContext<OaiOptions, Cursor>;
type Step = Omit<Cursor, "token"> & { reply?: Awaited<ReturnType<typeof ask>> };

/** Repositories built on a search index stop here without saying that there is more. */
const SEARCH_WINDOW = 10_000;

export async function* readPages(context: Context): AsyncGenerator<Page<XmlElement, Cursor>, ListingEnd> {
  const listing = new PagedListing(context.cursor !== undefined);
  let step = context.cursor ? await nextPage(context, context.cursor, listing) : await firstPage(context);
  let listed = 0;

  while (step.reply) {
    const { reply, ...request } = step;
    const entries = reply.answer.all("record").map(entryOf);
    const token = reply.answer.text("resumptionToken");
    const cursor = token ? { ...request, token } : undefined;
    listed += entries.length;
    listing.noteTotal(
      countOf(reply.answer.one("resumptionToken")?.attribute("completeListSize")) || undefined,
    );
    yield { entries, cursor, total: listing.total, sourceTime: clockOf(reply.responseDate) };
    if (!cursor) break;
    step = await nextPage(context, cursor, listing);
  }

  if (listed === SEARCH_WINDOW && listing.total === undefined) {
    listing.doubt(message("harvesters.oai.searchWindow", { limit: SEARCH_WINDOW }));
  }
  const { from, metadataPrefix } = step.selection;
  return { ...listing.end(from !== undefined), memory: listed ? metadataPrefix : context.memory };
}

/** One record, unless it is gone or has left the set. */
export async function readRecord(
  context: Context,
  identifier: string,
): Promise<Entry<XmlElement> | undefined> {
  const [metadataPrefix] = await prefixesToTry(context);
  try {
    const record = (await ask(context, "GetRecord", { identifier, metadataPrefix })).answer.one("record");
    const [set, sets = []] = [setOf(context), record?.texts("header/setSpec")];
    const hasLeft = set && sets.length > 0 && !sets.some((own) => `${own}:`.startsWith(`${set}:`));
    return record && !hasLeft ? entryOf(record) : undefined;
  } catch (error) {
    if (isReported(error, "idDoesNotExist")) return undefined;
    throw error;
  }
}

const setOf = ({ options, url }: Context): string | undefined =>
  options.set || new URL(url).searchParams.get("set") || undefined;

async function firstPage(context: Context): Promise<Step> {
  const set = setOf(context);
  // Every repository must accept a day; only some accept a time.
  const day = context.since?.toISOString().slice(0, 10);
  let refusal: unknown;
  let empty: Step | undefined;

  for (const metadataPrefix of await prefixesToTry(context)) {
    for (const from of day ? [day, undefined] : [undefined]) {
      const selection = { metadataPrefix, set, from };
      try {
        return { selection, reply: await ask(context, "ListRecords", selection) };
      } catch (error) {
        if (isRefusal(error)) refusal = error;
        else if (isReported(error, "noRecordsMatch")) empty = { selection };
        else throw error;
        if (empty?.selection === selection) break;
      }
    }
  }
  if (empty) return empty;
  throw refusal;
}

async function nextPage(
  context: Context,
  { token, ...request }: Cursor,
  listing: PagedListing,
): Promise<Step> {
  // pycsw ends with the token "0", which would start the list again.
  if (request.repeatSelection && token === "0") return request;
  try {
    const query = { ...(request.repeatSelection && request.selection), resumptionToken: token };
    return { ...request, reply: await ask(context, "ListRecords", query) };
  } catch (error) {
    if (isReported(error, "badResumptionToken")) throw new CursorExpired();
    if (isReported(error, "badArgument") && !request.repeatSelection && /^\d+$/.test(token)) {
      return nextPage(context, { ...request, token, repeatSelection: true }, listing);
    }
    if (!isReported(error, "noRecordsMatch")) throw error;
    if (listing.total === undefined) listing.doubt(message("harvesters.oai.noNextPage"));
    return request;
  }
}

function entryOf(record: XmlElement): Entry<XmlElement> {
  const remoteId = record.text("header/identifier");
  if (!remoteId) return { error: message("harvesters.oai.noIdentifier"), record };
  return record.one("header")?.attribute("status") === "deleted"
    ? { remoteId, deleted: true }
    : { remoteId, raw: record };
}
