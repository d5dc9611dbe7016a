import { message } from "@/lib/messages/message";
import type { Entry, GatherContext } from "../harvester";
import { unexpectedReply } from "../shared/failures";
import { asNumber, asObject, asObjects, asText, type JsonObject } from "../shared/loose-json";
import { byCursor, type Listing } from "../shared/paging";

// GeoNetwork 4 lets anyone page its search index by key, which has no window. The index only names the
// records: each is then read over CSW, so that it is mapped as all the others are.

const CSW_ENDPOINT = /\/[a-z]{3}\/csw\/?$/;
const NAMES_AT_ONCE = 1000;

/** Of the same portal, and so with the same records, as a GeoNetwork's CSW address. */
export function searchIndexOf(url: string): string | undefined {
  const { origin, pathname } = new URL(url);
  return CSW_ENDPOINT.test(pathname)
    ? origin + pathname.replace(CSW_ENDPOINT, "/api/search/records/_search")
    : undefined;
}

export function listSearchIndex(
  { http }: Pick<GatherContext<unknown>, "http">,
  url: string,
): Listing<never, string> {
  return byCursor<never>(
    {},
    {
      pageSize: NAMES_AT_ONCE,
      async read({ cursor, size, options }) {
        const search = {
          size,
          track_total_hits: true,
          _source: ["uuid", "changeDate"],
          sort: [{ uuid: "asc" }],
          search_after: cursor && [cursor],
          // GeoNetwork adds its own conditions to a list, and would overwrite a single one.
          query: { bool: { filter: [{ term: { isTemplate: "n" } }] } },
        };
        const headers = { "content-type": "application/json" };
        const reply = await http.post(url, JSON.stringify(search), {
          ...options,
          headers,
          accept: "application/json",
        });
        const body = asObject(reply.json());
        const { hits, total } = asObject(body.hits);
        // Elasticsearch sends what it has, with status 200, when it runs out of time or loses a shard.
        if (!Array.isArray(hits) || body.timed_out || asObject(body._shards).failed)
          throw unexpectedReply(message("harvesters.csw.partialIndex"));

        const entries = asObjects(hits).map(entryOf);
        const next = entries.length < size ? undefined : entries.at(-1)?.remoteId;
        return { entries, total: asNumber(asObject(total).value), next };
      },
    },
  );
}

function entryOf(hit: JsonObject): Entry<never> {
  const { uuid, changeDate } = asObject(hit._source);
  const remoteId = asText(uuid);
  return remoteId
    ? { remoteId, ref: remoteId, stamp: asText(changeDate) }
    : { error: message("harvesters.csw.noIdentifier", { element: "hit" }), record: hit };
}
