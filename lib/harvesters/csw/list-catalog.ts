import { message } from "@/lib/messages/message";
import type { XmlElement } from "@/lib/xml/element";
import type { GatherContext, ListingEnd, Page } from "../harvester";
import { asDay, asSecond, type DateWindow, DAY, SEARCH_WINDOW } from "../shared/date-windows";
import { hasCode, isLocalFailure } from "../shared/failures";
import { namesOnly } from "../shared/names-only";
import { inDateWindows, overlapping } from "../shared/paging";
import { PageSize } from "../shared/smaller-pages";
import { MODIFIED_PROPERTIES, preferredQuery, takesConditions } from "./negotiate";
import type { CswOptions } from "./options";
import { type Cursor, type Paging, readPages } from "./read-pages";
import { allOf, countRecords, inBrief, type Query } from "./requests";
import { listSearchIndex, searchIndexOf } from "./search-index";

type Context = GatherContext<CswOptions, Cursor>;
type Listing<Raw = XmlElement, End = ListingEnd> = AsyncGenerator<Page<Raw, Cursor>, End>;

const IDENTIFIERS_AT_ONCE = 500;
const END_OF_TIME = "2999-01-01";

export async function* listCatalog(context: Context): Listing {
  const { cursor, options, sampleSize } = context;
  const pageSize = new PageSize(Math.min(options.pageSize, sampleSize ?? Infinity));
  const start = cursor ?? { position: 1, query: preferredQuery(context) };
  const paging = yield* readPages(context, start, { agreed: cursor !== undefined, pageSize });
  const end = yield* theRest(context, paging, pageSize);

  const { query } = paging;
  if (end.coverage !== "changes") return { ...end, memory: query.schema };
  const wholeTotal = await countRecords(context, { ...query, changed: undefined });
  return { ...end, wholeTotal, memory: query.schema };
}

export async function* listIdentifiers(context: Context): Listing<never> {
  const pageSize = new PageSize(IDENTIFIERS_AT_ONCE);
  async function* list(): Listing {
    const start = { position: 1, query: inBrief(preferredQuery(context)) };
    return yield* theRest(context, yield* readPages(context, start, { agreed: true, pageSize }), pageSize);
  }
  return yield* namesOnly(list());
}

/** What paging did not reach is asked for by date or, failing that, named by GeoNetwork's own search. */
async function* theRest(context: Context, paging: Paging, pageSize: PageSize): Listing {
  const end = yield* pastTheWindow(context, paging, pageSize);
  const index = searchIndexOf(context.url);
  // That search knows nothing of a CQL filter.
  if (end.coverage !== "incomplete" || !index || paging.query.filter) return end;
  try {
    return (yield* overlapping(listSearchIndex(context, index))).end;
  } catch (error) {
    if (isLocalFailure(error) || hasCode(error, "forbidden", "unauthorized")) return end;
    throw error;
  }
}

/** A search index pages only so far, so the records beyond are asked for by their dates, in lots that fit. */
async function* pastTheWindow(context: Context, { end, query, cut }: Paging, pageSize: PageSize): Listing {
  if (!cut) return end;
  const property = await dateProperty(context, query);
  if (!property) return { coverage: "incomplete", reason: message("harvesters.csw.pastTheWindow") };

  const within = (dates: DateWindow): Query => ({
    ...query,
    changed: allOf(query.changed, ...conditionsOf(property, dates)),
  });
  const windows = yield* inDateWindows({
    limit: SEARCH_WINDOW,
    total: cut.total,
    count: (dates) => countRecords(context, within(dates)),
    async *list(dates) {
      const { end } = yield* readPages(
        context,
        { position: 1, query: within(dates) },
        { agreed: true, pageSize },
      );
      return end;
    },
  });
  return windows.coverage === "complete" && query.changed ? { coverage: "changes" } : windows;
}

/** One that the catalog really compares. Some know other names, and some ignore every condition. */
async function dateProperty(context: Context, query: Query): Promise<string | undefined> {
  for (const property of takesConditions(query.filter) ? MODIFIED_PROPERTIES : []) {
    const count = (operator: string): Promise<number | undefined> =>
      countRecords(context, { ...query, changed: `${property} ${operator} '${END_OF_TIME}'` });
    const later = await count(">=");
    if (later !== undefined && later < SEARCH_WINDOW && (await count("<"))) return property;
  }
  return undefined;
}

function conditionsOf(property: string, { from, until }: DateWindow): (string | undefined)[] {
  const condition = (operator: string, time: number | undefined): string | undefined =>
    time === undefined ? undefined : `${property} ${operator} '${time % DAY ? asSecond(time) : asDay(time)}'`;
  return [condition(">=", from), condition("<", until)];
}
