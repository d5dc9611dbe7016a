import { collectionFields, collectionsPage } from "./ogc-collections";
import { type MockProtocol, type MockRecord, notFound } from "./source";

function toCollection(record: MockRecord, root: string) {
  const self = `${root}/collections/${encodeURIComponent(record.id)}`;
  return {
    type: "Collection",
    stac_version: "1.0.0",
    ...collectionFields(record),
    license: "CC-BY-4.0",
    providers: [
      { name: "Regional Mapping Agency", roles: ["producer", "licensor"], url: "https://maps.example.org" },
      { name: "Example Cloud", roles: ["host"] },
    ],
    summaries: { platform: ["survey-1", "survey-2"], instruments: ["msi"], gsd: [10, 20] },
    assets: {
      index: { href: `${self}/index.parquet`, type: "application/vnd.apache.parquet", roles: ["data"] },
      thumbnail: { href: `${self}/preview.png`, type: "image/png", roles: ["thumbnail"] },
    },
    links: [
      { rel: "self", type: "application/json", href: self },
      { rel: "root", type: "application/json", href: root },
      { rel: "items", type: "application/geo+json", href: `${self}/items` },
    ],
  };
}

export default {
  path: "/stac",
  handler: (catalog) => (url, response) => {
    const root = `${url.origin}/stac`;
    if (url.pathname === "/stac/collections") {
      return collectionsPage(catalog, url, (record) => toCollection(record, root));
    }
    if (!/^\/stac\/?$/.test(url.pathname)) return notFound(response);
    return {
      type: "Catalog",
      stac_version: "1.0.0",
      id: "mock",
      title: "Mock STAC API",
      description: "Imagery of the region",
      conformsTo: ["https://api.stacspec.org/v1.0.0/core", "https://api.stacspec.org/v1.0.0/collections"],
      links: [{ rel: "data", type: "application/json", href: `${root}/collections` }],
    };
  },
} satisfies MockProtocol;
