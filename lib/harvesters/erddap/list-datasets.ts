import { z } from "zod";
import { statusFailure } from "../../http/failures";
import { message } from "../../messages/message";
import type { Entry, GatherContext } from "../harvester";
import { hasCode } from "../shared/failures";
import { getObject } from "../shared/json-document";
import { isRecent } from "../shared/ongoing";
import { byOffset, type Listing, type Offset } from "../shared/paging";
import { isTooHeavy } from "../shared/smaller-pages";
import { isStarting, readStatus } from "./status";
import { rootOf, type Row, rowsOf } from "./tables";

export const ErddapOptions = z.object({
  search: z.string().trim().default("").meta({
    title: "Search",
    description: "Only the datasets that ERDDAP's own search finds for these words.",
  }),
});
export type Context = GatherContext<z.infer<typeof ErddapOptions>, Offset>;

/** What a dataset's own description lacks. */
const KEPT = "datasetID accessible title summary institution griddap tabledap wms files iso19115 fgdc".split(
  " ",
);
const KEPT_NAMES = KEPT.map((name) => name.toLowerCase());
/** The list itself is a dataset of every server. */
const ITSELF = "allDatasets";

/** ERDDAP lists only what it has loaded, so its status page is read before and after. */
export async function* listDatasets(context: Context): Listing<never, Offset> {
  const readOwnStatus = () => readStatus(context.http, rootOf(context.url));
  const before = await readOwnStatus();
  const listed = new Set<string | undefined>();
  const pages = listLoaded(context);
  let step = await pages.next();
  for (; !step.done; step = await pages.next()) {
    const entries = step.value.entries.filter(({ remoteId }) => remoteId !== ITSELF);
    for (const { remoteId } of entries) listed.add(remoteId);
    yield { ...step.value, entries };
  }
  if (step.value.coverage !== "complete") return step.value;

  const after = await readOwnStatus();
  if (isStarting(before) || isStarting(after) || (before && after && before.startedAt !== after.startedAt))
    return { coverage: "unproven", reason: message("harvesters.erddap.starting") };

  const skip = message("harvesters.erddap.notLoaded");
  const unloaded = [...new Set(after?.failed)].filter((id) => !listed.has(id));
  if (unloaded.length > 0)
    yield {
      entries: unloaded.map((remoteId) => ({ remoteId, skip, stays: true })),
      expected: listed.size + unloaded.length,
    };

  const memory = listed.size;
  const isAtRest = [before, after].every((status) => status?.isLoading === false);
  return isAtRest || memory >= Number(context.memory ?? 0)
    ? { coverage: "complete", memory }
    : { coverage: "unproven", reason: message("harvesters.erddap.mayBeLoading"), memory };
}

async function* listLoaded(context: Context): Listing<never, Offset> {
  const { http, url, options, cursor } = context;
  if (options.search || cursor) return yield* listInPages(context);
  try {
    const columns = encodeURIComponent([...KEPT, "maxTime"].join());
    const { body, sourceTime } = await getObject(http, `${rootOf(url)}/tabledap/${ITSELF}.json?${columns}`);
    const entries = rowsOf(body, "datasetid").map((row) => entryOf(row, sourceTime));
    yield { entries, expected: entries.filter(({ remoteId }) => remoteId !== ITSELF).length, sourceTime };
    return { coverage: "complete" };
  } catch (error) {
    if (!isTooHeavy(error) && !hasCode(error, "not-found", "rejected")) throw error;
    return yield* listInPages(context);
  }
}

/** In the order of titles, with no total. An empty page is an error, as is a search that finds nothing. */
function listInPages(context: Context): Listing<never, Offset> {
  const { search } = context.options;
  const list = `${rootOf(context.url)}/${search ? "search" : "info"}/index.json`;
  let hasEnded = false;
  return byOffset(context, {
    pageSize: 1000,
    numbered: true,
    async read({ page, size, options }) {
      if (hasEnded) return { entries: [] };
      const reply = await context.http.get(list, {
        ...options,
        query: { page, itemsPerPage: size, searchFor: search || undefined },
        readErrors: (status) => page > 1 && status === 404,
      });
      if (reply.status === 404 && !reply.text().startsWith("Error {"))
        throw statusFailure(new URL(list), 404);
      const rows = reply.status === 404 ? [] : rowsOf(reply.json(), "datasetid");
      hasEnded = rows.length < size;
      return { entries: rows.map((row) => entryOf(row)) };
    },
  });
}

/** No date of change is listed, so the row itself is the stamp. */
function entryOf(row: Row, now?: Date): Entry<never> {
  const kept = Object.fromEntries(KEPT_NAMES.map((name) => [name, row[name]]));
  if (!row.datasetid) return { error: message("harvesters.noIdentifier"), record: kept };
  // The paged lists of a server with no logins lack that column.
  const ref = JSON.stringify({ ...kept, accessible: row.accessible ?? "public" });
  return { remoteId: row.datasetid, ref, stamp: ref + (isRecent(row.maxtime, now) ? "" : row.maxtime) };
}
