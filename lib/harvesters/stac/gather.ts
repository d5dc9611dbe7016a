import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import type { Entry, GatherContext } from "../harvester";
import { hasCode, unexpectedReply } from "../shared/failures";
import { documentReader, type JsonDocument, type ReadDocument } from "../shared/json-document";
import { restartIfInsidePart } from "../shared/listing-parts";
import { asTexts, type JsonObject } from "../shared/loose-json";
import { jsonLinks, linksOf, resolveLinks } from "../shared/ogc/links";
import { askForCollection, dataLink, type Pages, readCollections } from "../shared/ogc/lists";
import { kindOf } from "./kinds";
import { listApi, type StacSource } from "./list-api";
import { isChosen, type StacOptions } from "./options";
import { CatalogWalk } from "./walk-catalog";

/** Collections can be 100 KB each, and servers that are asked for too many refuse or time out. */
const PAGE_SIZE = 250;
const IS_API = "api";

export async function* gather(context: GatherContext<StacOptions, string>): Pages {
  const { url, options, http, cursor, sampleSize } = context;
  restartIfInsidePart(cursor);
  const source = { read: documentReader(http), http, url, options, pageSize: sampleSize ?? PAGE_SIZE };
  if (cursor) return yield* listApi(source, cursor);

  const root = await source.read(url);
  const collections = await firstCollections(source, root);
  if (collections) return { ...(yield* listApi(source, collections)), memory: IS_API };
  if (!kindOf(root.body)) throw unexpectedReply(message("harvesters.stac.notACatalog"));
  return yield* new CatalogWalk(source).pages(root);
}

/** An API that cuts its list short still answers for each collection. A query in the URL may be why one is lacking. */
export async function recheck(
  remoteId: string,
  context: GatherContext<StacOptions, string>,
): Promise<Entry<JsonObject> | undefined> {
  const { url, options, memory } = context;
  const listsAll = memory === IS_API && options.grain === "collections" && !new URL(url).search;
  return listsAll && isChosen(options, remoteId) ? askForCollection(context, remoteId) : undefined;
}

/** An API also lists its collections as children, often only some of them, so /collections comes first. */
async function firstCollections(
  { read, pageSize }: StacSource,
  root: JsonDocument,
): Promise<JsonDocument | undefined> {
  const { body } = root;
  const kind = kindOf(body);
  if (Array.isArray(body.collections)) return root;
  if (kind === "collection" || kind === "item") return undefined;

  // Children are the route only where nothing promises /collections: its failure must not look like a short list.
  const promised = dataLink(root) ?? asTexts(body.conformsTo).find((uri) => /collections|features/.test(uri));
  const hasBranches = linksOf(body).some(({ rel }) => rel === "child" || rel === "item");
  const isStatic = !body.conformsTo && (hasBranches || /\.json(?:\?|$)/.test(root.url));
  if (!promised && isStatic) return undefined;

  try {
    return await readCollections(read, root, { limit: pageSize });
  } catch (error) {
    if (!hasCode(error, "not-found") || (promised && !(await leadsToApis(read, root)))) throw error;
    if (!hasBranches && jsonLinks(body, "search").length > 0)
      throw new SourceError("unexpected-reply", message("harvesters.stac.onlySearch"), { remedy: "source" });
    return undefined;
  }
}

/** The root of NASA's CMR promises what only its children have: each is an API of its own. */
async function leadsToApis(read: ReadDocument, root: JsonDocument): Promise<boolean> {
  const children = dataLink(root) ? [] : jsonLinks(resolveLinks(root.body, root.url), "child").slice(0, 3);
  const answers = await Promise.allSettled(children.map(({ href }) => read(href)));
  return answers.some((answer) => answer.status === "fulfilled" && dataLink(answer.value));
}
