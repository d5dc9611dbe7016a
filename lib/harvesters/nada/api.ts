import { z } from "zod";
import type { HttpClient, RequestOptions } from "../../http/types";
import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import { hasCode, unexpectedReply } from "../shared/failures";
import { asNumber, asObject, asText, isObject, type JsonObject } from "../shared/loose-json";
import { clockOf } from "../shared/source-clock";

export const NadaOptions = z.object({
  collection: z.string().trim().default("").meta({
    title: "Collection",
    description: "Only this collection, by its name in the catalog's URLs.",
  }),
  types: z.array(z.string().trim().min(1)).default(["survey", "geospatial", "timeseries", "table"]).meta({
    title: "Types of entry",
    description: "NADA also has document, image, video, script and visualization.",
  }),
});
export type NadaOptions = z.infer<typeof NadaOptions>;

/** The site's index.php, under which every page is found, whether or not the site hides it from its links. */
export function siteOf(url: string | URL): string {
  const { origin, pathname } = new URL(url);
  const below = pathname.includes("/index.php")
    ? /\/index\.php.*/
    : /\/(?:api|catalog|collections|home|metadata)(?:\/.*)?$|\/+$/;
  return `${origin}${pathname.replace(below, "")}/index.php`;
}

/** NADA answers 400 for whatever goes wrong, and says in the body what did. */
async function call(
  http: HttpClient,
  url: string,
  options?: RequestOptions,
): Promise<{ body: JsonObject; sourceTime?: Date }> {
  const reply = await http.get(url, {
    ...options,
    accept: "application/json",
    readErrors: (status) => status === 400,
  });
  const body = asObject(reply.json());
  if (reply.status !== 400 && body.status !== "failed") return { body, sourceTime: clockOf(reply) };
  const said = asText(body.message ?? body.errors)?.slice(0, 200) ?? String(reply.status);
  const code = said === "IDNO-NOT-FOUND" ? "not-found" : "source-error";
  throw new SourceError(code, message("harvesters.nada.reported", { said }));
}

export async function searchStudies(
  http: HttpClient,
  url: string,
  query: RequestOptions["query"],
  options?: RequestOptions,
): Promise<{ rows: unknown[]; total: number; sourceTime?: Date }> {
  // Only the order by title has further keys to break its ties.
  const ordered = { ...query, sort_by: "title", sort_order: "asc" };
  const { body, sourceTime } = await call(http, `${siteOf(url)}/api/catalog/search`, {
    ...options,
    query: ordered,
  });
  const { rows, found } = asObject(body.result);
  const total = asNumber(found);
  // An empty catalog may have no `result`, and a search that failed has none either.
  if (!body.result && asNumber(body.found) === 0 && (await isEmpty(http, url)))
    return { rows: [], total: 0, sourceTime };
  if (!Array.isArray(rows) || total === undefined) throw unexpectedReply(message("harvesters.nada.notAList"));
  return { rows, total, sourceTime };
}

async function isEmpty(http: HttpClient, url: string): Promise<boolean> {
  const listed = await call(http, `${siteOf(url)}/api/catalog/list_idno`).catch(() => undefined);
  return asNumber(listed?.body.total) === 0;
}

/** How the API is asked for a study. NADA refuses most punctuation in a path, and only newer versions take an id. */
export function referenceTo(idno: string, id: unknown): string {
  return /^[\w.,~:= -]+$/.test(idno) ? encodeURIComponent(idno) : `${asNumber(id)}?id_format=id`;
}

/** A study's record, with its `resources`. */
export async function readStudy(http: HttpClient, url: string, reference: string): Promise<JsonObject> {
  const api = `${siteOf(url)}/api/catalog`;
  const { dataset } = (await call(http, `${api}/${reference}`)).body;
  if (!isObject(dataset)) throw unexpectedReply(message("harvesters.nada.notAStudy"));
  try {
    const { resources } = (await call(http, `${api}/resources/${reference}`)).body;
    if (!Array.isArray(resources)) throw unexpectedReply(message("harvesters.nada.notAStudy"));
    return { ...dataset, resources };
  } catch (error) {
    // A version that cannot list resources takes the word for a study's idno.
    if (hasCode(error, "not-found")) return dataset;
    throw error;
  }
}
