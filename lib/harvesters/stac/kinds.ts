import { fieldsOf } from "../shared/ogc/to-draft";
import { inheritLinks, licenceLinks } from "../shared/ogc/links";
import { asObject, holdsSomething, isObject, type JsonObject } from "../shared/loose-json";

export type Kind = "catalog" | "collection" | "item";

/** What a STAC document is, if it is one. Before 1.0 only items had a `type`. */
export function kindOf(body: JsonObject): Kind | undefined {
  const type = String(body.type).toLowerCase();
  if (type === "catalog" || type === "collection") return type;
  if (type === "feature") return "item";
  if (body.extent && body.license && body.id) return "collection";
  return body.stac_version ? "catalog" : undefined;
}

/** An item seldom repeats its collection's licence and providers, though they hold for it. */
export function withCollectionTerms(item: JsonObject, collection: JsonObject): JsonObject {
  const { license, providers, keywords } = fieldsOf(collection);
  // Malformed properties stay as they are, for the mapping to refuse.
  if (!isObject(item.properties) && holdsSomething(item.properties)) return item;
  const properties = { license, providers, keywords, ...asObject(item.properties) };
  return inheritLinks({ ...item, properties }, licenceLinks(collection));
}
