import type { HttpClient } from "../../http/types";
import { message } from "../../messages/message";
import { NAMESPACES } from "../../vocabulary/namespaces";
import type { Candidate } from "../harvester";
import type { Tag } from "../shared/html";
import { getObject } from "../shared/json-document";
import { asObject, asObjects, asText, type JsonObject } from "../shared/loose-json";
import { joinUrl, resolveUrl } from "../shared/urls";

// EntryScape keeps each catalog in a numbered context of its store, and one store may serve many publishers.

const PUBLIC_CATALOGS = String.raw`rdfType:http\://www.w3.org/ns/dcat#Catalog AND public:true`;
const CONTEXT_IN_ADDRESS = /(?:\/(?:store|catalog)\/|esc_context=)(\d+)/;
const MOST_CATALOGS = 5;

/** The feeds of the catalog that an address or its page names, or else of the first few in the store. */
export async function entryScapeCatalogs(url: URL, tags: Tag[], http: HttpClient): Promise<Candidate[]> {
  const embedded = (name: string): string | undefined =>
    tags.map(({ attributes }) => attributes[`data-entryscape-${name}`]).find(Boolean);
  const store = resolveUrl(embedded("entrystore"), url) ?? `${url.origin}/store`;
  const context = CONTEXT_IN_ADDRESS.exec(url.href)?.[1] ?? embedded("context");
  const within = context ? ` AND context:${joinUrl(store, context).replaceAll(":", "\\:")}` : "";

  const reply = await getObject(http, joinUrl(store, "search"), {
    query: { type: "solr", query: PUBLIC_CATALOGS + within, limit: MOST_CATALOGS },
  }).catch(() => undefined);
  const catalogs = asObjects(asObject(reply?.body.resource).children);
  return catalogs.map((entry) => ({
    url: `${joinUrl(store, `${asText(entry.contextId)}/metadata/${asText(entry.entryId)}`)}?recursive=dcat`,
    title: titleOf(entry),
    confidence: 0.9,
    note: message(catalogs.length > 1 ? "harvesters.dcat.oneOfEntryScape" : "harvesters.dcat.entryScape"),
  }));
}

/** Its metadata is RDF/JSON: objects by predicate, by subject. */
function titleOf({ metadata }: JsonObject): string | undefined {
  const titles = Object.values(asObject(metadata)).flatMap((node) =>
    asObjects(asObject(node)[`${NAMESPACES.dct}title`]),
  );
  return asText(titles[0]?.value);
}
