import { LICENCES, type Published } from "../sample";
import { filesOf, pageOf, type Protocol, publisherOf, type Site } from "./site";

function stacCollection(site: Site, dataset: Published): object {
  const { id, title, description, keywords, bbox, period = [] } = dataset;
  const licence = LICENCES[dataset.licence ?? "by"];
  return {
    type: "Collection",
    stac_version: "1.0.0",
    id,
    title,
    description,
    keywords,
    license: licence.id,
    created: dataset.issued,
    updated: dataset.modified,
    providers: [{ name: publisherOf(site, dataset), roles: ["producer", "host"] }],
    extent: {
      spatial: { bbox: [bbox] },
      temporal: { interval: [[0, 1].map((end) => (period[end] ? `${period[end]}T00:00:00Z` : null))] },
    },
    assets: Object.fromEntries(
      filesOf(site, dataset).map(({ name, url }) => [name, { href: url, title: name, roles: ["data"] }]),
    ),
    links: [
      { rel: "license", href: licence.url, title: licence.title },
      { rel: "alternate", type: "text/html", href: pageOf(site, dataset) },
    ],
  };
}

export const stac: Protocol = {
  path: "/stac",
  answer(site, { pathname }) {
    if (pathname === "/stac/collections")
      return { collections: site.datasets.map((each) => stacCollection(site, each)), links: [] };
    if (pathname !== "/stac") return undefined;
    return {
      type: "Catalog",
      stac_version: "1.0.0",
      id: site.plan.slug,
      title: site.plan.name,
      description: site.plan.name,
      conformsTo: ["https://api.stacspec.org/v1.0.0/core", "https://api.stacspec.org/v1.0.0/collections"],
      links: [{ rel: "data", type: "application/json", href: `${site.origin}/stac/collections` }],
    };
  },
};
