import { message } from "@/lib/messages/message";
import { RecordError } from "@/lib/model/errors";
import type { Entry, GatherContext } from "../harvester";
import { entriesOf } from "../shared/entries";
import { unexpectedReply } from "../shared/failures";
import { getObject } from "../shared/json-document";
import { asNumber, asObject, asText, asTexts, type JsonObject } from "../shared/loose-json";
import type { Listed, PageRequest } from "../shared/paging";

type Context = GatherContext<object, string>;

/** A token reveals drafts and deaccessioned datasets, and a harvested one belongs to another repository. */
const OWN_AND_PUBLISHED = "+publicationStatus:Published -isHarvested:true";

/** The alias of the collection that an address names. Dataverse itself always lies at its host's root. */
export function collectionOf(address: string | URL): string | undefined {
  const { pathname, searchParams } = new URL(address);
  const inPath = /^\/(?:dataverse|api\/dataverses|spa\/collections)\/([\w-]+)/.exec(pathname)?.[1];
  return inPath ?? /^[\w-]+$/.exec(searchParams.get("alias") ?? searchParams.get("subtree") ?? "")?.[0];
}

/** Pages by the database's id, which Solr sorts and filters by. With `start`, a new release would shift the pages. */
export async function searchDatasets(
  { http, url }: Context,
  { cursor, size, options }: PageRequest & { cursor: string | undefined },
): Promise<Listed<JsonObject> & { next?: string }> {
  const { body, sourceTime } = await getObject(http, new URL("/api/search", url).href, {
    ...options,
    query: {
      q: "*",
      type: "dataset",
      subtree: collectionOf(url),
      fq: cursor ? `${OWN_AND_PUBLISHED} +entityId:{${cursor} TO *]` : OWN_AND_PUBLISHED,
      sort: "entityId",
      order: "asc",
      show_entity_ids: "true",
      per_page: size,
    },
  });
  const data = asObject(body.data);
  const [items, left] = [data.items, asNumber(data.total_count)];
  if (!Array.isArray(items) || left === undefined)
    throw unexpectedReply(message("harvesters.dataverse.notASearch"));

  const lastId = items.map((item) => asNumber(asObject(item).entity_id)).findLast(Boolean);
  return {
    entries: entriesOf(items, (item) => item.global_id).map(stamped),
    total: cursor ? undefined : left,
    next: items.length < left ? lastId?.toString() : undefined,
    sourceTime,
  };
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
    const address = new URL(`/api/datasets/:persistentId/${path}`, url).href;
    const { body } = await getObject(http, address, { query: { persistentId, returnOwners: "true" } });
    return asObject(body.data);
  };
  const isPublished = (version: unknown): boolean => asText(asObject(version).versionState) === "RELEASED";

  const dataset = await read("");
  if (isPublished(dataset.latestVersion)) return dataset;
  // Whoever may edit a dataset is sent its draft. The owners are told once, as they are to others.
  const { isPartOf, ...latestVersion } = await read("versions/:latest-published");
  if (!isPublished(latestVersion)) throw new RecordError(message("harvesters.dataverse.noVersion"));
  return { isPartOf, ...dataset, latestVersion };
}
