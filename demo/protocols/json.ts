import { LICENCES, type Published } from "../sample";
import { emailOf, filesOf, pageOf, type Protocol, publisherOf, type Site } from "./site";

function ckanPackage(site: Site, dataset: Published): object {
  const { id, title, description, keywords, theme, bbox, period, translations = {} } = dataset;
  const licence = dataset.licence && LICENCES[dataset.licence];
  const translated = (field: "title" | "description"): object =>
    Object.fromEntries(Object.entries(translations).map(([language, texts]) => [language, texts[field]]));
  const extras = { spatial: bbox?.join(","), temporal_start: period?.[0], temporal_end: period?.[1] };
  return {
    id,
    name: id,
    type: "dataset",
    state: "active",
    title,
    notes: description,
    title_translated: translated("title"),
    notes_translated: translated("description"),
    url: pageOf(site, dataset),
    organization: { name: site.plan.slug, title: publisherOf(site, dataset) },
    maintainer: "Open data desk",
    maintainer_email: emailOf(site),
    license_id: licence?.id,
    license_title: licence?.title,
    license_url: licence?.url,
    metadata_created: dataset.issued,
    metadata_modified: dataset.modified,
    tags: keywords.map((name) => ({ name })),
    groups: theme ? [{ title: theme }] : [],
    extras: Object.entries(extras).flatMap(([key, value]) => (value ? { key, value } : [])),
    resources: filesOf(site, dataset).map((file) => ({ id: file.name, ...file })),
  };
}

export const ckan: Protocol = {
  path: "",
  answer(site, { pathname, searchParams }) {
    if (pathname !== "/api/3/action/package_search") return undefined;
    const since = /metadata_modified:\[(\S+) TO/.exec(searchParams.get("fq") ?? "")?.[1] ?? "";
    const matches = site.datasets
      .filter(({ modified }) => modified >= since)
      .sort((a, b) => (a.id < b.id ? -1 : 1));
    const after = /\bid:\{"(.*?)"/.exec(searchParams.get("fq") ?? "")?.[1] ?? "";
    const rest = matches.filter(({ id }) => id > after);
    const page = rest
      .slice(Number(searchParams.get("start")))
      .slice(0, Number(searchParams.get("rows") ?? 10));
    return {
      success: true,
      result: { count: rest.length, results: page.map((each) => ckanPackage(site, each)) },
    };
  },
};

export const dataJson: Protocol = {
  path: "/data.json",
  answer(site, { pathname }) {
    if (pathname !== "/data.json") return undefined;
    const dataset = site.datasets.map((each) => ({
      "@type": "dcat:Dataset",
      identifier: pageOf(site, each),
      title: each.title,
      description: each.description,
      keyword: each.keywords,
      theme: [each.theme],
      accessLevel: "public",
      issued: each.issued,
      modified: each.modified,
      publisher: { name: publisherOf(site, each) },
      contactPoint: { fn: "Data enquiries", hasEmail: `mailto:${emailOf(site)}` },
      license: each.licence && LICENCES[each.licence].url,
      spatial: each.bbox?.join(","),
      temporal: each.period && `${each.period[0]}/${each.period[1] ?? ".."}`,
      language: ["en"],
      landingPage: pageOf(site, each),
      distribution: filesOf(site, each).map(({ name, url, format }) => ({
        title: name,
        downloadURL: url,
        format,
      })),
    }));
    return { conformsTo: "https://project-open-data.cio.gov/v1.1/schema", dataset };
  },
};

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
