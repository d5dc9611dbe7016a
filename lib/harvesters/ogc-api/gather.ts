import type { RequestOptions } from "../../http/types";
import { decodeComponent } from "../../http/url-secrets";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import type { Entry, GatherContext } from "../harvester";
import {
  documentReader,
  type JsonDocument,
  type ReadDocument,
  readWithOptional,
} from "../shared/json-document";
import { restartIfInsidePart } from "../shared/listing-parts";
import { asObject, asObjects, asText, type JsonObject } from "../shared/loose-json";
import { idOf, itemId, itemsUrl } from "../shared/ogc/addresses";
import { licenceLinks, resolveLinks } from "../shared/ogc/links";
import {
  askForCollection,
  expandCollections,
  listMembers,
  type Pages,
  readCollections,
  single,
} from "../shared/ogc/lists";
import type { OgcApiOptions } from "./options";

const RECORDS_PER_PAGE = 500;
export const AS_JSON = { f: "json" };

/** The URL may be a landing page, /collections, one collection, or a catalog collection's /items. */
export async function* gather(context: GatherContext<OgcApiOptions, string>): Pages {
  const { url, options, http, sampleSize } = context;
  restartIfInsidePart(context.cursor);
  const read = documentReader(http);
  const query = { ...AS_JSON, limit: sampleSize ?? RECORDS_PER_PAGE };

  async function* recordsOf(collection: JsonObject): Pages {
    const start = await readWithOptional(read, itemsUrl(collection, url), query);
    return yield* listRecords(read, start, idOf(collection) ?? "");
  }

  const isList = /\/(?:collections|items)\/?$/.test(new URL(url).pathname);
  const root = await readWithOptional(read, url, isList ? query : AS_JSON);
  if (Array.isArray(root.body.features)) {
    const collectionId = decodeComponent(/([^/]+)\/items\/?$/.exec(new URL(url).pathname)?.[1] ?? "-");
    const features = asObjects(root.body.features);
    if (features.length === 0 || features.some(isRecord)) return yield* listRecords(read, root, collectionId);
    throw new SourceError("unexpected-reply", message("harvesters.ogc.features"), { remedy: "settings" });
  }

  const collections = listCollections(read, root, query, context.cursor);
  if (!options.records) return yield* collections;
  return yield* expandCollections(
    collections,
    (collection) => (isCatalog(collection) ? recordsOf(collection) : undefined),
    context,
  );
}

/** One that answers although it is not listed has been hidden on purpose. */
export async function recheck(
  remoteId: string,
  context: GatherContext<OgcApiOptions, string>,
): Promise<Entry<JsonObject> | undefined> {
  if (context.options.records || /\/items\b/.test(context.url)) return undefined;
  const entry = await askForCollection(context, remoteId);
  return entry && "error" in entry ? entry : undefined;
}

export function isCatalog(collection: JsonObject): boolean {
  return /^(?:record|catalog)$/i.test(asText(collection.itemType) ?? "");
}

function isRecord(feature: JsonObject): boolean {
  const { type, title } = asObject(feature.properties);
  return Boolean(type && title);
}

async function* listCollections(
  read: ReadDocument,
  root: JsonDocument,
  query: RequestOptions["query"],
  cursor?: string,
): Pages {
  const body = resolveLinks(root.body, root.url);
  const isList = Array.isArray(body.collections);
  const remoteId = !isList && /\/collections\/[^/]+\/?$/.test(new URL(root.url).pathname) && idOf(body);
  if (remoteId) return yield* single({ remoteId, raw: body });

  const start = cursor ?? (isList ? root : await readCollections(read, root, query));
  return yield* listMembers({ read, start, member: "collections", licences: licenceLinks(body) });
}

function listRecords(read: ReadDocument, start: JsonDocument, collectionId: string): Pages {
  return listMembers({
    read,
    start,
    member: "features",
    toEntry: (id, raw) => ({ remoteId: itemId(collectionId, id), raw }),
  });
}
