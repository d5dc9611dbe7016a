import { z } from "zod";
import type { HttpClient, RequestOptions } from "../../http/types";
import { message } from "../../messages/message";
import type { Source } from "../harvester";
import { SEARCH_WINDOW } from "../shared/date-windows";
import { entriesOf } from "../shared/entries";
import { unexpectedReply } from "../shared/failures";
import { getObject } from "../shared/json-document";
import { asNumber, asObject, type JsonObject } from "../shared/loose-json";
import type { Listed } from "../shared/paging";

export const SocrataOptions = z.object({
  views: z.boolean().default(false).meta({
    title: "Keep views",
    description: "The publisher's filtered views and maps of other datasets.",
  }),
});
export type SocrataOptions = z.infer<typeof SocrataOptions>;

export const CATALOG = "/api/catalog/v1";
/** An "href" links to data that lies elsewhere. A "map" is an upload of shapes, unless it has a parent. */
export const DATA_TYPES = ["dataset", "map", "file", "href"];

const SHARED_HOST = /^api\.(?:\w+\.)?socrata\.com$/;

/** The portals that an address stands for: those that it names, or else its own host. */
export function domainsOf(url: string | URL): string | undefined {
  const { hostname, searchParams } = new URL(url);
  const named = searchParams.get("domains") || searchParams.get("search_context");
  return named || (SHARED_HOST.test(hostname) ? undefined : hostname);
}

export async function searchAssets(
  { http, url, options }: Source<SocrataOptions> & { http: HttpClient },
  query: RequestOptions["query"],
  request?: RequestOptions,
): Promise<Listed<JsonObject>> {
  const domains = domainsOf(url);
  const scope = {
    // Without `domains`, a portal also answers for those that it federates, or for all the world.
    domains,
    search_context: domains?.includes(",") ? undefined : domains,
    only: [...DATA_TYPES, ...(options.views ? ["filter"] : [])].join(","),
    // A login would also find drafts and private assets.
    audience: "public",
    published: "true",
  };
  const address = new URL(CATALOG, url).href;
  const { body, sourceTime } = await getObject(http, address, { ...request, query: { ...scope, ...query } });
  const total = asNumber(body.resultSetSize);
  if (!Array.isArray(body.results) || total === undefined)
    throw unexpectedReply(message("harvesters.socrata.notAList"));
  const entries = entriesOf(body.results, ({ resource }) => asObject(resource).id);
  return { entries, total: total === SEARCH_WINDOW ? undefined : total, sourceTime };
}
