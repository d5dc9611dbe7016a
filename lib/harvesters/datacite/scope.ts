import { withQuery } from "@/lib/http/query";

/** Any of these makes a search narrower than all of DataCite. */
const FILTERS = /^(?:(?:client|provider|consortium|affiliation|funder)[-_]id|prefix|query)$/;

/** Pages of the API, of Commons and of Fabrica, with the filter that each stands for. */
const PAGES: [RegExp, string][] = [
  [/^\/(?:clients|repositories)\/([\w-]+\.[\w.-]+)/, "client-id"],
  [/^\/providers\/(\w+)/, "provider-id"],
  [/^\/prefixes\/(10\.\d+)/, "prefix"],
  [/^\/(ror\.org\/\w+)/, "affiliation-id"],
];

export const isDatacite = (url: string | URL): boolean =>
  /(?:^|\.)datacite\.org$/.test(new URL(url).hostname);

/** The API behind any of DataCite's sites. */
export function apiOf(address: string | URL): string {
  const { origin, hostname } = new URL(address);
  if (!isDatacite(address)) return origin;
  return `https://api.${/\b(?:test|stage)\./.exec(hostname)?.[0] ?? ""}datacite.org`;
}

/** The search of DOIs that an address stands for. */
export function searchOf(address: string | URL): URL {
  const { pathname, search, searchParams } = new URL(address);
  const dois = `${apiOf(address)}/dois`;
  if (/^\/dois\/?$/.test(pathname)) {
    const paging = [...searchParams.keys()].filter((name) =>
      /^(?:page|fields)\[|^(?:sort|detail)$/.test(name),
    );
    return withQuery(dois + search, Object.fromEntries(paging.map((name) => [name, undefined])));
  }
  const filters = PAGES.map(([page, filter]) => [filter, page.exec(pathname)?.[1]] as const);
  return withQuery(dois, { ...Object.fromEntries(filters), query: searchParams.get("query") || undefined });
}

export function hasScope(address: string | URL): boolean {
  return [...searchOf(address).searchParams].some(
    ([name, value]) => FILTERS.test(name) && !/^[\s*]*$/.test(value),
  );
}
