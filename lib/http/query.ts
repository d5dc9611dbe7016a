import type { RequestOptions } from "./types";

/**
 * Sets parameters, replacing those of the same name in any letter case; undefined removes one. The rest
 * of the query keeps its exact spelling, because servers sign and compare their own links.
 */
export function withQuery(url: string | URL, query: NonNullable<RequestOptions["query"]>): URL {
  const replaced = new Set(Object.keys(query).map((name) => name.toLowerCase()));
  const result = new URL(url);
  const pairs = result.search
    .slice(1)
    .split("&")
    .filter((pair) => pair && !replaced.has(nameOf(pair).toLowerCase()));

  for (const [name, value] of Object.entries(query)) {
    // OData's options start with a dollar sign, which some of its servers do not decode.
    const key = encodeURIComponent(name).replace(/^%24/, "$");
    if (value !== undefined) pairs.push(`${key}=${encodeURIComponent(value)}`);
  }
  result.search = pairs.join("&");
  return result;
}

export function withoutParameters(url: string | URL, names: string[]): URL {
  return withQuery(url, Object.fromEntries(names.map((name) => [name, undefined])));
}

function nameOf(pair: string): string {
  const [name = ""] = new URLSearchParams(pair).keys();
  return name;
}
