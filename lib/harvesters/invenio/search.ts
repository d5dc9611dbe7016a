import { z } from "zod";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { GatherContext } from "../harvester";
import { typeOptions } from "../shared/datacite/resource-types";
import { asSecond, type DateWindow } from "../shared/date-windows";
import { entriesOf } from "../shared/entries";
import { unexpectedReply } from "../shared/failures";
import { getObject } from "../shared/json-document";
import { asNumber, asObject, type JsonObject } from "../shared/loose-json";
import type { Listed, Offset, OffsetRequest } from "../shared/paging";
import { scopeOf, searchUrlOf } from "./scope";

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

/** The latest version of each record in scope that matches all the clauses, oldest first. */
export async function searchRecords(
  context: GatherContext<InvenioOptions, Offset>,
  clauses: (string | undefined)[],
  { size, page = 1, options }: Pick<OffsetRequest, "size"> & Partial<OffsetRequest>,
): Promise<Listed<JsonObject>> {
  const { types, keepAll } = context.options;
  const scope = scopeOf(context.url);
  const ofType = !keepAll && `metadata.resource_type.props.type:(${types.join(" OR ").toLowerCase()})`;
  const q =
    [scope.query && `(${scope.query})`, ofType, ...clauses].filter(Boolean).join(" AND ") || undefined;
  try {
    const { body, sourceTime } = await getObject(context.http, searchUrlOf(scope), {
      ...options,
      accept: NATIVE,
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
