import { collectionFields, collectionsPage } from "./ogc-collections";
import { type MockProtocol, type MockRecord, notFound } from "./source";

function toCollection(record: MockRecord) {
  const self = `/ogcapi/collections/${encodeURIComponent(record.id)}`;
  return {
    ...collectionFields(record),
    itemType: "feature",
    crs: ["http://www.opengis.net/def/crs/OGC/1.3/CRS84", "http://www.opengis.net/def/crs/EPSG/0/25832"],
    links: [
      { rel: "self", type: "application/json", href: `${self}?f=json` },
      { rel: "alternate", type: "text/html", href: `${self}?f=html` },
      {
        rel: "items",
        type: "application/geo+json",
        title: "Features as GeoJSON",
        href: `${self}/items?f=json`,
      },
      { rel: "http://www.opengis.net/def/rel/ogc/1.0/queryables", href: `${self}/queryables` },
    ],
  };
}

export default {
  path: "/ogcapi",
  handler: (catalog) => (url, response, request) => {
    if (!/^\/ogcapi(?:\/collections)?\/?$/.test(url.pathname)) return notFound(response);
    if (url.searchParams.get("f") !== "json" && !request.headers.accept?.includes("json")) {
      return "<!doctype html><title>Mock OGC API</title>";
    }
    if (url.pathname.endsWith("/collections")) return collectionsPage(catalog, url, toCollection);
    return {
      title: "Mock OGC API",
      links: [
        { rel: "data", type: "application/json", href: "/ogcapi/collections" },
        { rel: "license", title: "CC0 1.0", href: "https://creativecommons.org/publicdomain/zero/1.0/" },
      ],
    };
  },
} satisfies MockProtocol;
