import { withQuery } from "../../http/query";

export const DATASETS = "/api/explore/v2.1/catalog/datasets";
export const EXPORT = "/api/explore/v2.1/catalog/exports/json";

const HUBS = ["data.opendatasoft.com", "hub.huwise.com"];
const DATASET_PAGE = /\/(?:explore\/(?:embed\/)?(?:dataset|assets)|catalog\/datasets)\/([^/]+)/;

/** The filters of a search in the portal's pages or in its API, as the API spells them. */
export function filtersIn(url: string | URL): URLSearchParams {
  const { pathname, searchParams } = new URL(url);
  const filters = new URLSearchParams();
  // Those of a dataset's page choose its rows.
  if (DATASET_PAGE.test(pathname)) return filters;
  for (const [name, value] of searchParams) {
    const [, kind, facet] = /^(refine|exclude)(?:\.(.+))?$/.exec(name) ?? [];
    if (kind && value) filters.append(kind, facet ? `${facet}:${value}` : value);
  }
  return filters;
}

export function isWholeHub(url: string): boolean {
  return HUBS.includes(new URL(url).hostname) && !filtersIn(url).has("refine");
}

/** The address to register for a page. A hub names a dataset "name@portal", after the portal that it is from. */
export function catalogAround(page: URL): string {
  const portal = /(?:@|%40)([\w-]+)$/.exec(DATASET_PAGE.exec(page.pathname)?.[1] ?? "")?.[1];
  if (portal && HUBS.includes(page.hostname)) return `https://${portal}.opendatasoft.com`;
  const filters = filtersIn(page);
  return filters.size > 0 ? `${page.origin}/explore/?${filters}` : page.origin;
}

export function recordUrl(url: string, uid: string): string {
  return withQuery(new URL(DATASETS, url), { where: `dataset_uid=${JSON.stringify(uid)}` }).href;
}
