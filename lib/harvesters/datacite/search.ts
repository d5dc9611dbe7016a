import { z } from "zod";
import type { RequestOptions } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import type { GatherContext } from "../harvester";
import { typeOptions } from "../shared/datacite/resource-types";
import { entriesOf } from "../shared/entries";
import { unexpectedReply } from "../shared/failures";
import { getObject } from "../shared/json-document";
import { asNumber, asObject, asText, type JsonObject } from "../shared/loose-json";
import type { Listed } from "../shared/paging";
import { isDatacite, searchOf } from "./scope";

export const DataciteOptions = z.object({
  ...typeOptions("Dataset"),
  versionsAndFiles: z.boolean().default(false).meta({
    title: "Keep versions and files",
    description: "A DOI for one version or one file of a dataset becomes a dataset too.",
  }),
});
export type DataciteOptions = z.infer<typeof DataciteOptions>;

/** DataCite's firewall lets a caller with no account make 500 requests in five minutes. */
const DELAY_MS = 650;

interface Search {
  size: number;
  cursor?: string;
  /** What a DOI must match, beside the scope. */
  clause?: string;
  /** The only attributes to send. */
  fields?: string;
  options?: RequestOptions;
}

export async function searchDois(
  { http, url, options: { types, keepAll } }: GatherContext<DataciteOptions, string>,
  { size, cursor = "1", clause, fields, options }: Search,
): Promise<Listed<JsonObject> & { next?: string }> {
  const search = searchOf(url);
  const own = search.searchParams.get("query");
  const { body, sourceTime } = await getObject(http, search.href, {
    ...options,
    delayMs: isDatacite(url) ? DELAY_MS : undefined,
    query: {
      query: own && clause ? `(${own}) AND ${clause}` : (clause ?? own ?? undefined),
      "resource-type-id": keepAll ? undefined : types.join(","),
      // With its owner's credentials, a repository would show its drafts.
      state: "findable",
      affiliation: "true",
      publisher: "true",
      "disable-facets": "true",
      "fields[dois]": fields,
      "page[size]": size,
      "page[cursor]": cursor,
    },
  });
  if (!Array.isArray(body.data)) throw unexpectedReply(message("harvesters.datacite.notASearch"));
  const entries = entriesOf(body.data, ({ id }) => asText(id)?.toLowerCase());
  // The next link leaves out some filters, so only its cursor is taken.
  const next = URL.parse(asText(asObject(body.links).next) ?? "")?.searchParams.get("page[cursor]");
  return { entries, total: asNumber(asObject(body.meta).total), sourceTime, next: next || undefined };
}
