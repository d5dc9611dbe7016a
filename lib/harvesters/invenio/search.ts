import { z } from "zod";
import type { HttpClient, RequestOptions } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { GatherContext } from "../harvester";
import { typeOptions } from "../shared/datacite/resource-types";
import { asSecond, type DateWindow } from "../shared/date-windows";
import { entriesOf } from "../shared/entries";
import { hasCode, unexpectedReply } from "../shared/failures";
import { getObject } from "../shared/json-document";
import { asNumber, asObject, asObjects, type JsonObject } from "../shared/loose-json";
import type { Listed, Offset, OffsetRequest } from "../shared/paging";
import { asNative } from "./legacy-shape";
import { type Scope, scopeOf, searchUrlOf } from "./scope";
import { communitiesOf } from "./to-dataset";

export const InvenioOptions = z.object(typeOptions("dataset"));
export type InvenioOptions = z.infer<typeof InvenioOptions>;

/** Without this, Zenodo sends its older and poorer shape. */
export const NATIVE = "application/vnd.inveniordm.v1+json, application/json;q=0.9";

/** Zenodo refuses a guest any more. */
const GUEST_PAGE_SIZE = 25;

export function between(field: "created" | "updated", { from, until }: DateWindow): string | undefined {
  const [low, high] = [from, until].map((time) => (time === undefined ? "*" : `"${asSecond(time)}"`));
  return low === "*" && high === "*" ? undefined : `${field}:[${low} TO ${high}]`;
}

/** Searches a community at its own address, or else by Zenodo's parameter. */
export async function searchScope(
  http: HttpClient,
  scope: Scope,
  request: RequestOptions,
): ReturnType<typeof getObject> {
  const { origin, community } = scope;
  const search = (url: string, query = request.query): ReturnType<typeof getObject> =>
    getObject(http, url, { ...request, accept: NATIVE, query });
  try {
    return await search(searchUrlOf(scope));
  } catch (error) {
    if (!community || !hasCode(error, "not-found")) throw error;
    // The parameter is passed over for an unknown name, so the records must bear it out.
    const url = `${searchUrlOf({ origin })}?communities=${community}`;
    const hitsOf = ({ body }: { body: JsonObject }): JsonObject[] => asObjects(asObject(body.hits).hits);
    const found = await search(url);
    const hits = hitsOf(hitsOf(found).length > 0 ? found : await search(url, { size: 1 }));
    const isMember = (hit: JsonObject): boolean =>
      communitiesOf(asNative(hit), origin).some(({ id }) => id === community);
    if (hits.length === 0 || !hits.every(isMember)) throw error;
    return found;
  }
}

/** The latest version of each record in scope that matches all the clauses, oldest first. */
export async function searchRecords(
  context: GatherContext<InvenioOptions, Offset>,
  clauses: (string | undefined)[],
  { size, page = 1, options }: Pick<OffsetRequest, "size"> & Partial<OffsetRequest>,
): Promise<Listed<JsonObject>> {
  const { types, keepAll } = context.options;
  const scope = scopeOf(context.url);
  // The first field is the general type, and the second may be a subtype, such as "image-photo".
  const wanted = `(${types.join(" OR ").toLowerCase()})`;
  const ofType =
    !keepAll && `(metadata.resource_type.props.type:${wanted} OR metadata.resource_type.id:${wanted})`;
  const q =
    [scope.query && `(${scope.query})`, ofType, ...clauses].filter(Boolean).join(" AND ") || undefined;
  try {
    const { body, sourceTime } = await searchScope(context.http, scope, {
      ...options,
      query: { q, sort: "oldest", size, page },
    });
    const { hits, total } = asObject(body.hits);
    if (!Array.isArray(hits)) throw unexpectedReply(message("harvesters.invenio.notASearch"));
    // A record's own id changes with each version.
    const entries = entriesOf(hits, (record) => asObject(record.parent).id ?? record.conceptrecid);
    return { entries, total: asNumber(total), sourceTime };
  } catch (error) {
    // The first page that comes back short sets the size of the others.
    const isTooLarge = error instanceof SourceError && error.status === 400 && size > GUEST_PAGE_SIZE;
    if (!isTooLarge || page > 1) throw error;
    return searchRecords(context, clauses, { size: GUEST_PAGE_SIZE, options });
  }
}
