import { siteSettings } from "@/lib/site/settings";
import { publicUrl } from "../identity";
import { CATALOG, CATALOG_ID, GEOJSON, ITEMS, JSON_SCHEMA, OPENAPI, ownLink, profileLink } from "./links";
import { SORTABLES } from "./query";

const CONFORMANCE = {
  "ogcapi-features-1": ["core", "geojson", "oas30"],
  "ogcapi-records-1": [
    "searchable-catalog",
    "record-core",
    "record-collection",
    "record-core-query-parameters",
    "records-api",
    "sorting",
    "json",
    "oas30",
  ],
};

export async function landingPage(): Promise<object> {
  const site = await siteSettings();
  return {
    title: site.catalogTitle,
    description: site.catalogDescription,
    links: [
      ownLink("self", "/ogc"),
      ownLink("service-desc", "/ogc/api", OPENAPI),
      ownLink("conformance", "/ogc/conformance"),
      ownLink("data", "/ogc/collections"),
    ],
  };
}

export function conformance(): object {
  return {
    conformsTo: Object.entries(CONFORMANCE).flatMap(([standard, classes]) =>
      classes.map((name) => `http://www.opengis.net/spec/${standard}/1.0/conf/${name}`),
    ),
  };
}

export async function collections(): Promise<object> {
  return { collections: [await catalog()], links: [ownLink("self", "/ogc/collections")] };
}

export async function catalog(): Promise<object> {
  const site = await siteSettings();
  return {
    id: CATALOG_ID,
    type: "Collection",
    itemType: "record",
    title: site.catalogTitle,
    description: site.catalogDescription,
    defaultSortOrder: [{ field: "id", direction: "asc" }],
    links: [
      ownLink("self", CATALOG),
      ownLink("alternate", "/", "text/html"),
      ownLink("items", ITEMS, GEOJSON),
      ownLink("http://www.opengis.net/def/rel/ogc/1.0/sortables", `${CATALOG}/sortables`, JSON_SCHEMA),
      profileLink("ogc-catalog"),
    ],
  };
}

export function sortables(): object {
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $id: publicUrl(`${CATALOG}/sortables`),
    type: "object",
    properties: Object.fromEntries(SORTABLES.map((name) => [name, { type: "string" }])),
    additionalProperties: false,
  };
}
