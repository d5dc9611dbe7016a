import { message } from "@/lib/messages/message";
import type { XmlElement } from "@/lib/xml/element";
import { CursorExpired, type Entry, type GatherContext, type ListingEnd, type Page } from "../harvester";
import { SEARCH_WINDOW } from "../shared/date-windows";
import { clockOf, countOf, PagedListing } from "../shared/paged-listing";
import { isAboutTheRequest } from "../shared/xml/request";
import { entriesIn } from "./entries";
import type { OaiOptions } from "./options";
import { ask, isReported, type ListVerb } from "./requests";

export type Selection = { metadataPrefix: string; set?: string; from?: string; until?: string };
/** pycsw's token is a bare position, so `repeatSelection` sends the selection along with it. */
export type Cursor = { token: string; selection: Selection; repeatSelection?: boolean };
export type Context = GatherContext<OaiOptions, Cursor>;
export type Reply = Awaited<ReturnType<typeof ask>>;

export interface List {
  end: ListingEnd;
  listed: number;
  /** Set, with some of the datestamps that it had, if it stopped at what looks like a limit. */
  cut?: string[];
}

/** No reply is a list with nothing in it. */
export async function firstReply(
  context: Context,
  verb: ListVerb,
  selection: Selection,
): Promise<Reply | undefined> {
  try {
    return await ask(context, verb, selection);
  } catch (error) {
    if (isReported(error, "noRecordsMatch")) return undefined;
    throw error;
  }
}

/** The size of the whole list, which one that fits on a page need not state. */
export function sizeOf(reply: Reply | undefined): number | undefined {
  const token = reply?.answer.one("resumptionToken");
  if (token?.text()) return countOf(token.attribute("completeListSize")) || undefined;
  return reply?.answer.all("record|header").length ?? 0;
}

/** Follows one list's tokens, from its first reply or from a cursor. */
export async function* readPages(
  context: Context,
  verb: ListVerb,
  start: Cursor | { selection: Selection; reply: Reply | undefined },
): AsyncGenerator<Page<XmlElement, Cursor>, List> {
  const { selection } = start;
  const listing = new PagedListing("token" in start);
  const stamps: string[] = [];
  let listed = 0;
  let repeatSelection = "token" in start && start.repeatSelection;

  async function nextReply(token: string): Promise<Reply | undefined> {
    // pycsw ends with the token "0", which would start the list again.
    if (repeatSelection && token === "0") return undefined;
    try {
      return await ask(context, verb, { ...(repeatSelection && selection), resumptionToken: token });
    } catch (error) {
      if (isReported(error, "badArgument") && !repeatSelection && /^\d+$/.test(token)) {
        repeatSelection = true;
        return nextReply(token);
      }
      const isAtWindow = listed > 0 && listed % SEARCH_WINDOW === 0 && isAboutTheRequest(error);
      if (!isAtWindow && isReported(error, "badResumptionToken")) throw new CursorExpired();
      if (!isAtWindow && !isReported(error, "noRecordsMatch")) throw error;
      if (listing.total === undefined) listing.doubt(message("harvesters.oai.noNextPage"));
      return undefined;
    }
  }

  let reply = "token" in start ? await nextReply(start.token) : start.reply;
  while (reply) {
    const entries: Entry<XmlElement>[] = await entriesIn(context, reply.answer, selection);
    const token = reply.answer.text("resumptionToken");
    listed += entries.length;
    stamps.push(
      reply.answer.text(verb === "ListRecords" ? "record/header/datestamp" : "header/datestamp") ?? "",
    );
    listing.noteTotal(
      countOf(reply.answer.one("resumptionToken")?.attribute("completeListSize")) || undefined,
    );
    const cursor = token ? { token, selection, repeatSelection } : undefined;
    yield { entries, cursor, total: listing.total, sourceTime: clockOf(reply.responseDate) };
    reply = token ? await nextReply(token) : undefined;
  }

  // A limit is a round number. Short of the window, only a total can tell one from a list of just that length.
  const { total } = listing;
  const isCut =
    listed > 0 &&
    (total === undefined ? listed % SEARCH_WINDOW === 0 : listed % 1000 === 0 && listed < total);
  return { end: listing.end(false), listed, cut: isCut ? stamps.filter(Boolean) : undefined };
}
