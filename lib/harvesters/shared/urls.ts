import { message } from "../../messages/message";
import { SourceError } from "../../model/errors";
import type { Candidate } from "../harvester";

/** Appends a path to a URL's own, and keeps its query: `joinUrl("https://x/a?k=1", "b")` is `https://x/a/b?k=1`. */
export function joinUrl(base: string | URL, path: string): string {
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/${path.replace(/^\/+/, "")}`;
  url.hash = "";
  return url.href;
}

/** A link made absolute, or nothing if it is no URL. */
export function resolveUrl(href: string | null | undefined, base: string | URL): string | undefined {
  return href?.trim() ? URL.parse(href, base)?.href : undefined;
}

/**
 * Where a page's next link leads. A server behind a proxy often writes its own links with plain http, or without
 * the folder that it is served under.
 */
export function nextPageUrl(link: string | undefined, page: string): string | undefined {
  const [next, current] = [link?.trim() ? URL.parse(link, page) : undefined, new URL(page)];
  if (next?.host !== current.host) return next?.href;
  if (next.protocol === "http:") next.protocol = current.protocol;
  if (next.search && next.pathname !== "/" && current.pathname.endsWith(next.pathname))
    next.pathname = current.pathname;
  return next.href;
}

/** With no query, fragment or final slash. */
export function bareUrl(url: string | URL): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/\/+$/, "");
}

/** The end of an address that is one item's page. Nothing lies under it, and its site lies before it. */
const ITEM_PAGE =
  /\/(?:explore\/)?(?:datasets?|records?|layers|organi[sz]ations?|dataverse|communities)\/.+/i;

/**
 * Where to look for an endpoint, likeliest first: each path under the pasted one, under its first
 * segment, and under the host's root. The path "" stands for those places themselves.
 */
export function wellKnownUrls(pasted: URL, paths: string[]): string[] {
  const folder = pasted.pathname.replace(/\/[^/]*\.(?:html?|php|jsp|aspx?|json|xml)$|\/+$/i, "");
  const site = folder.replace(ITEM_PAGE, "");
  const bases = [site, site.split("/", 2).join("/"), ""].map((path) => pasted.origin + path);
  const guesses = bases.flatMap((base) => paths.map((path) => (path ? joinUrl(base, path) : base)));
  return [...new Set(paths.includes("") ? [pasted.origin + folder, ...guesses] : guesses)];
}

/** Tries every URL at once. One that throws, or gives nothing, is simply no candidate. */
export async function probe(
  urls: string[],
  check: (url: string) => Promise<Candidate | undefined>,
): Promise<Candidate[]> {
  const results = await Promise.allSettled([...new Set(urls)].map(check));
  const found = results.flatMap((result) => (result.status === "fulfilled" && result.value) || []);
  return found.filter(({ url }, index) => found.findIndex((other) => other.url === url) === index);
}

/** Returns a check that throws when a chain of next links comes back to a page that it has seen. */
export function cycleGuard(): (url: string) => void {
  const seen = new Set<string>();
  return (url) => {
    if (seen.has(url)) {
      const words = message("harvesters.paging.cycle");
      throw new SourceError("repeated-page", words, { remedy: "source" });
    }
    seen.add(url);
  };
}
