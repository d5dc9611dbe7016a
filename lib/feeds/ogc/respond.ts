import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { readQuery } from "../parameters";
import { feedReply } from "../replies";
import { catalog, collections, conformance, landingPage, sortables } from "./documents";
import { item, items } from "./items";
import { CATALOG, GEOJSON, ITEMS, JSON_SCHEMA, JSON_TYPE, OPENAPI } from "./links";
import { openApi } from "./openapi";
import { FormatQuery } from "./query";

const DOCUMENTS = new Map<string, [write: () => object | Promise<object>, mediaType: string]>([
  ["/ogc", [landingPage, JSON_TYPE]],
  ["/ogc/api", [openApi, OPENAPI]],
  ["/ogc/conformance", [conformance, JSON_TYPE]],
  ["/ogc/collections", [collections, JSON_TYPE]],
  [CATALOG, [catalog, JSON_TYPE]],
  [`${CATALOG}/sortables`, [sortables, JSON_SCHEMA]],
]);

/** OGC API Records 1.0, with the whole catalog as its one collection. */
export async function answerOgc({ pathname, searchParams }: URL): Promise<Response> {
  const path = pathname.replace(/\/$/, "");
  if (path === ITEMS) return reply(await items(searchParams), GEOJSON);

  const [write, mediaType = GEOJSON] = path.startsWith(`${ITEMS}/`)
    ? [() => item(path.slice(ITEMS.length + 1))]
    : (DOCUMENTS.get(path) ?? []);
  if (!write) throw new AppError("not_found", message("feeds.ogc.noSuchPath", { items: ITEMS }));
  readQuery(FormatQuery, searchParams);
  return reply(await write(), mediaType);
}

const reply = (body: object, mediaType: string): Response => feedReply(JSON.stringify(body), mediaType);
