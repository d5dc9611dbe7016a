import { message } from "../../messages/message";
import type { GatherContext } from "../harvester";
import { hasCode, unexpectedReply } from "../shared/failures";
import { documentReader, type JsonDocument } from "../shared/json-document";
import { restartIfInsidePart } from "../shared/listing-parts";
import { asTexts } from "../shared/loose-json";
import { linksOf } from "../shared/ogc/links";
import { dataLink, type Pages, readCollections } from "../shared/ogc/lists";
import { kindOf } from "./kinds";
import { listApi, type StacSource } from "./list-api";
import type { StacOptions } from "./options";
import { CatalogWalk } from "./walk-catalog";

/** Collections can be 100 KB each, and servers that are asked for too many refuse or time out. */
const PAGE_SIZE = 250;

export async function* gather(context: GatherContext<StacOptions, string>): Pages {
  const { url, options, http, cursor, memory, sampleSize } = context;
  restartIfInsidePart(cursor);
  const source = { read: documentReader(http), url, options, pageSize: sampleSize ?? PAGE_SIZE };
  if (cursor) return yield* listApi(source, cursor);

  const root = await source.read(url);
  const collections = await firstCollections(source, root);
  if (collections) return yield* listApi(source, collections);
  if (!kindOf(root.body)) throw unexpectedReply(message("harvesters.stac.notACatalog"));
  return yield* new CatalogWalk(source, new Set(asTexts(memory))).pages(root);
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

  return readCollections(read, root, { limit: pageSize }).catch((error: unknown) => {
    if (promised || !hasCode(error, "not-found")) throw error;
    return undefined;
  });
}
