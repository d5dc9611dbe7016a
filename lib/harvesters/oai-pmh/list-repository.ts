import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { XmlElement } from "@/lib/xml/element";
import type { ListingEnd, Page } from "../harvester";
import { asDay, asSecond, type DateWindow, DAY, halves, SECOND } from "../shared/date-windows";
import { worstOf } from "../shared/listing-parts";
import { namesOnly } from "../shared/names-only";
import { isTooHeavy } from "../shared/smaller-pages";
import { isAboutTheRequest } from "../shared/xml/request";
import { prefixesToTry } from "./formats";
import {
  type Context,
  type Cursor,
  firstReply,
  type List,
  readPages,
  type Reply,
  type Selection,
  sizeOf,
} from "./read-pages";
import { isRefusal, type ListVerb, setOf } from "./requests";

type Listing<End = ListingEnd, Raw = XmlElement> = AsyncGenerator<Page<Raw, Cursor>, End>;

/** DSpace shows a change only after its nightly import, under the date on which it was made. */
const IMPORT_DELAY_MS = DAY;

export async function* listRepository(context: Context): Listing {
  const chosen: Partial<Selection> = { ...context.cursor?.selection };
  let list: List;
  try {
    const start = context.cursor ?? (await chooseList(context, chosen));
    list = yield* pastTheLimit(
      context,
      "ListRecords",
      start.selection,
      yield* readPages(context, "ListRecords", start),
    );
  } catch (error) {
    const { metadataPrefix } = chosen;
    if (!metadataPrefix || !(isTooHeavy(error) || isAboutTheRequest(error)) || isRefusal(error)) throw error;
    list = yield* oneByOne(context, { ...chosen, metadataPrefix }, error);
  }

  const memory = list.listed ? chosen.metadataPrefix : context.memory;
  if (list.end.coverage !== "complete" || !chosen.from) return { ...list.end, memory };
  return { coverage: "changes", wholeTotal: await countAll(context, chosen), memory };
}

export async function* listIdentifiers(context: Context): Listing<ListingEnd, never> {
  const [metadataPrefix = ""] = await prefixesToTry(context);
  async function* list(): Listing {
    return (yield* listAll(context, "ListIdentifiers", { metadataPrefix, set: setOf(context) })).end;
  }
  return yield* namesOnly(list());
}

/** Finds the best format that has records. `chosen` is left holding what was asked for last. */
async function chooseList(
  context: Context,
  chosen: Partial<Selection>,
): Promise<{ selection: Selection; reply: Reply | undefined }> {
  // Every repository must accept a day; only some accept a time.
  const day = context.since && asDay(context.since.getTime() - IMPORT_DELAY_MS);
  let refusal: unknown;
  let empty: Selection | undefined;

  for (const metadataPrefix of await prefixesToTry(context)) {
    for (const from of day ? [day, undefined] : [undefined]) {
      const selection = { metadataPrefix, set: setOf(context), from };
      Object.assign(chosen, selection);
      try {
        const reply = await firstReply(context, "ListRecords", selection);
        if (reply) return { selection, reply };
        empty = selection;
        break;
      } catch (error) {
        if (!isRefusal(error)) throw error;
        refusal = error;
      }
    }
  }
  if (!empty) throw refusal;
  Object.assign(chosen, empty);
  return { selection: empty, reply: undefined };
}

async function countAll(
  context: Context,
  { metadataPrefix = "", set }: Partial<Selection>,
): Promise<number | undefined> {
  try {
    return sizeOf(await firstReply(context, "ListIdentifiers", { metadataPrefix, set }));
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return undefined;
  }
}

async function* listAll(context: Context, verb: ListVerb, selection: Selection): Listing<List> {
  const list = yield* readPages(context, verb, {
    selection,
    reply: await firstReply(context, verb, selection),
  });
  return yield* pastTheLimit(context, verb, selection, list);
}

/** The server chooses the size of a page. Where one is too heavy, or one record breaks it, each is asked for alone. */
async function* oneByOne(context: Context, selection: Selection, cause: unknown): Listing<List> {
  try {
    return yield* overlapping(listAll(context, "ListIdentifiers", selection), { keepsTotal: true });
  } catch (error) {
    throw error instanceof SourceError ? cause : error;
  }
}

/** Lists again in windows of dates, each cut in two for as long as it too stops at the limit. */
async function* pastTheLimit(
  context: Context,
  verb: ListVerb,
  selection: Selection,
  whole: List,
): Listing<List> {
  if (!whole.cut) return whole;
  const unit = whole.cut.some((stamp) => stamp.includes("T")) ? SECOND : DAY;
  const unreachable = {
    coverage: "unproven",
    reason: message("harvesters.oai.searchWindow", { limit: whole.listed }),
  } as const;
  const ends: ListingEnd[] = [];
  const windows: DateWindow[] = [];
  const split = (window: DateWindow, stamps: string[]): void => {
    const parts = halves(window, unit, Date.parse(stamps.sort()[stamps.length >> 1] ?? ""));
    if (parts) windows.push(parts[1], parts[0]);
    else ends.push(unreachable);
  };

  split({ from: selection.from ? Date.parse(selection.from) : undefined }, whole.cut);
  for (let window = windows.pop(); window; window = windows.pop()) {
    const dated = { ...selection, ...datesOf(window, unit) };
    const reply = await firstReply(context, verb, dated).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      return null;
    });
    const list =
      reply === null ? undefined : yield* overlapping(readPages(context, verb, { selection: dated, reply }));
    // A repository that ignores the dates would be split without end.
    if (!list || list.cut?.some((stamp) => liesOutside(stamp, window))) return { ...whole, end: unreachable };
    if (list.cut) split(window, list.cut);
    else ends.push(list.end);
  }
  return { listed: whole.listed, end: worstOf(ends) };
}

/** `until` is inclusive. Windows in seconds share their border, since a datestamp may hide a fraction. */
function datesOf({ from, until }: DateWindow, unit: number): Pick<Selection, "from" | "until"> {
  const write = unit === DAY ? asDay : asSecond;
  return {
    from: from === undefined ? undefined : write(from),
    until: until === undefined ? undefined : write(unit === DAY ? until - DAY : until),
  };
}

/** Servers widen a time to its whole day. */
function liesOutside(stamp: string, { from = -Infinity, until = Infinity }: DateWindow): boolean {
  return Date.parse(stamp) < from - DAY || Date.parse(stamp) > until + DAY;
}

async function* overlapping<End>(pages: Listing<End>, { keepsTotal = false } = {}): Listing<End> {
  for (;;) {
    const step = await pages.next();
    if (step.done) return step.value;
    const { entries, total, sourceTime } = step.value;
    yield { entries, overlaps: true, total: keepsTotal ? total : undefined, sourceTime };
  }
}
