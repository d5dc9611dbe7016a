import type { HttpClient } from "../../http/types";
import { type JsonDocument, type ReadDocument, readWithOptional } from "../shared/json-document";
import type { JsonObject } from "../shared/loose-json";
import { idOf, itemId, itemsUrl } from "../shared/ogc/addresses";
import { expandCollections, listMembers, type Pages } from "../shared/ogc/lists";
import { withCollectionTerms } from "./kinds";
import { isChosen, NOT_CHOSEN, type StacOptions } from "./options";

export interface StacSource {
  read: ReadDocument;
  http: HttpClient;
  url: string;
  options: StacOptions;
  pageSize: number;
}

/** Lists a STAC API from its first page of collections, or from a cursor. `at` is its path, if it is one of several. */
export function listApi(source: StacSource, start: JsonDocument | string, at?: string): Pages {
  const { read, options } = source;
  const collections = listMembers({
    read,
    start,
    member: "collections",
    toEntry: (remoteId, raw) => ({
      remoteId,
      otherId: at && `${remoteId}@${at}`,
      ...(isChosen(options, remoteId) ? { raw } : { skip: NOT_CHOSEN }),
    }),
  });
  if (options.grain === "collections") return collections;
  return expandCollections(collections, (collection) => listItems(source, collection), source);
}

export async function* listItems({ read, url, pageSize }: StacSource, collection: JsonObject): Pages {
  return yield* listMembers({
    read,
    start: await readWithOptional(read, itemsUrl(collection, url), { limit: pageSize }),
    member: "features",
    toEntry: (id, item) => ({
      remoteId: itemId(idOf(collection) ?? "", id),
      raw: withCollectionTerms(item, collection),
    }),
  });
}
