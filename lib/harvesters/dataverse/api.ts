import type { RequestOptions } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import { RecordError } from "@/lib/model/errors";
import type { Entry, GatherContext } from "../harvester";
import { entriesOf } from "../shared/entries";
import { isLocalFailure, unexpectedReply } from "../shared/failures";
import { getObject } from "../shared/json-document";
import { asNumber, asObject, asText, asTexts, type JsonObject } from "../shared/loose-json";
import {
  byCursor,
  byOffset,
  type Listed,
  type Listing,
  type Offset,
  type PageRequest,
} from "../shared/paging";

type Context = GatherContext<object, string | Offset>;
type Query = RequestOptions["query"];
type Found = Listed<JsonObject> & { total: number; lastId: string | undefined };

/** Half of what Dataverse allows, because it looks each hit up in its database. */
const PAGE_SIZE = 500;

/** A token reveals drafts and deaccessioned datasets, and a harvested one belongs to another repository. */
const OWN_AND_PUBLISHED = "+publicationStatus:Published -isHarvested:true";

/** The alias of the collection that an address names. Dataverse itself always lies at its host's root. */
export function collectionOf(address: string | URL): string | undefined {
  const { pathname, searchParams } = new URL(address);
  const inPath = /^\/(?:dataverse|api\/dataverses|spa\/collections)\/([\w-]+)/.exec(pathname)?.[1];
  return inPath ?? /^[\w-]+$/.exec(searchParams.get("alias") ?? searchParams.get("subtree") ?? "")?.[0];
}

/**
 * Pages by the database's id, which no release can shift. Dataverse passes that field on to Solr without promising
 * to, so a site that does not is paged by position.
 */
export async function* listDatasets(context: Context): Listing<JsonObject, string | Offset> {
  const { cursor, sampleSize } = context;
  if (typeof cursor === "string" || (!cursor && (await pagesById(context)))) {
    return yield* byCursor(
      { cursor, sampleSize },
      {
        pageSize: PAGE_SIZE,
        read: async (page) => asKeyed(await search(context, afterId(page.cursor ?? "0"), page), page.cursor),
      },
    );
  }
  return yield* byOffset(
    { cursor, sampleSize },
    {
      pageSize: PAGE_SIZE,
      read: (page) => search(context, { fq: OWN_AND_PUBLISHED, sort: "date", start: page.offset }, page),
    },
  );
}

const afterId = (id: string): Query => ({
  fq: `${OWN_AND_PUBLISHED} +entityId:{${id} TO *]`,
  sort: "entityId",
  show_entity_ids: "true",
});

/** The filter and the order both work if one dataset fewer lies after the first. Finding nothing proves neither. */
async function pagesById(context: Context): Promise<boolean> {
  const firstAfter = (id: string): Promise<Found> => search(context, afterId(id), { size: 1, options: {} });
  try {
    const { lastId, total } = await firstAfter("0");
    return lastId !== undefined && (await firstAfter(lastId)).total === total - 1;
  } catch (error) {
    // Dataverse reports some of Solr's refusals as a 500. A site that is down fails the next request too.
    if (isLocalFailure(error)) return false;
    throw error;
  }
}

/** A later page counts only what is left. */
function asKeyed(
  { lastId, total, ...page }: Found,
  cursor: string | undefined,
): Listed<JsonObject> & { next?: string } {
  return {
    ...page,
    total: cursor ? undefined : total,
    next: page.entries.length < total ? lastId : undefined,
  };
}

async function search({ http, url }: Context, query: Query, { size, options }: PageRequest): Promise<Found> {
  const { body, sourceTime } = await getObject(http, new URL("/api/search", url).href, {
    ...options,
    query: { q: "*", type: "dataset", subtree: collectionOf(url), order: "asc", per_page: size, ...query },
  });
  const data = asObject(body.data);
  const [items, total] = [data.items, asNumber(data.total_count)];
  if (!Array.isArray(items) || total === undefined)
    throw unexpectedReply(message("harvesters.dataverse.notASearch"));

  const lastId = items
    .map((item) => asNumber(asObject(item).entity_id))
    .findLast(Boolean)
    ?.toString();
  return { entries: entriesOf(items, (item) => item.global_id).map(stamped), total, lastId, sourceTime };
}

/** A superuser can change a published version in place, which moves only `updatedAt`. */
function stamped(entry: Entry<JsonObject>): Entry<JsonObject> {
  if (!("raw" in entry)) return entry;
  const { remoteId, raw } = entry;
  return { remoteId, ref: remoteId, stamp: asTexts([raw.versionId, raw.updatedAt]).join(" ") || undefined };
}

/** A dataset whose `latestVersion` is its latest published one. */
export async function fetchDataset(persistentId: string, { http, url }: Context): Promise<JsonObject> {
  const read = async (path: string): Promise<JsonObject> => {
    const address = new URL(`/api/datasets/:persistentId${path}`, url).href;
    const { body } = await getObject(http, address, { query: { persistentId, returnOwners: "true" } });
    return asObject(body.data);
  };
  const isPublished = (version: unknown): boolean => asText(asObject(version).versionState) === "RELEASED";

  const dataset = await read("");
  if (isPublished(dataset.latestVersion)) return dataset;
  // Whoever may edit a dataset is sent its draft. The owners are told once, as they are to others.
  const { isPartOf, ...latestVersion } = await read("/versions/:latest-published");
  if (!isPublished(latestVersion)) throw new RecordError(message("harvesters.dataverse.noVersion"));
  return { isPartOf, ...dataset, latestVersion };
}
