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
