import { config } from "@/lib/config";
import { message } from "@/lib/messages/message";
import { SourceError } from "@/lib/model/errors";
import type { Gap, GatherContext } from "../harvester";
import { gapOf, hasCode } from "../shared/failures";
import { resolveUrl, wellKnownUrls } from "../shared/urls";
import type { Crawler } from "./crawler";
import { type Location, readSitemap, type Sitemap } from "./sitemap";

const MAX_SITEMAPS = 50_000;
/** Dataverse has only the second once it is large. */
const USUAL_NAMES = ["sitemap.xml", "sitemap_index.xml"];
/** What a site answers for a sitemap that it does not have. */
const ABSENT = ["not-found", "html-page", "not-xml", "unexpected-document", "forbidden", "disallowed"];
const NO_PAGE = /\.(?:pdf|docx?|pptx?|jpe?g|png|gif|svg|webp|mp[34])$/i;
const ABOUT_DATA = /data|record|catalog|doi|stud(?:y|ies)/i;

export interface ListedPage extends Location {
  /** The top sitemap that leads to it. Pages move between the sitemaps of one index as the site grows. */
  part: string;
}

export const isSitemap = (url: string): boolean =>
  /\.xml(?:\.gz)?$|sitemap[^/]*\.(?:txt|gz)$|\/sitemap$/i.test(new URL(url).pathname);

export const isJsonFile = (url: string): boolean => /\.json(?:ld)?$/i.test(new URL(url).pathname);

export const isLikely = ({ url }: Location): boolean =>
  ABOUT_DATA.test(url.slice(url.indexOf("/", "https://".length)));

/** Pages that look like datasets' come first, so that a preview of a large site shows some. */
export function likeliestFirst<Item extends Location>(items: Item[]): Item[] {
  return [...items.filter(isLikely), ...items.filter((item) => !isLikely(item))];
}

/** The sitemaps that a site names, or else the first that it has under a usual name. */
export async function findSitemaps(
  crawler: Crawler,
  url: string,
): Promise<{ url: string; read(): Promise<Sitemap> }[]> {
  const named = isSitemap(url)
    ? [url]
    : (await crawler.sitemapsOf(url)).flatMap((each) => resolveUrl(each, url) ?? []);
  if (named.length > 0)
    return [...new Set(named)].map((url) => ({ url, read: () => readSitemap(crawler, url) }));

  for (const guess of wellKnownUrls(new URL(url), USUAL_NAMES).slice(-2 * USUAL_NAMES.length)) {
    try {
      const sitemap = await readSitemap(crawler, guess);
      return [{ url: guess, read: async () => sitemap }];
    } catch (error) {
      if (!hasCode(error, ...ABSENT)) throw error;
    }
  }
  return [];
}

/** Under the source's own path, on whichever host the sitemap puts them. */
export function scopeOf(source: string): (page: Location) => boolean {
  const { pathname, search } = new URL(source);
  const folder = isSitemap(source) ? "/" : pathname.replace(/(?:\/index\.\w+|\/*)$/, "/");
  return ({ url }) => {
    const page = new URL(url);
    return (
      `${page.pathname}/`.startsWith(folder) &&
      !NO_PAGE.test(page.pathname) &&
      (isSitemap(source) || !search || `${page.search}&`.startsWith(`${search}&`))
    );
  };
}

/** Every page that the site's sitemaps list, once. A sitemap that fails is a gap, unless there is nothing else. */
export async function listPages(
  crawler: Crawler,
  context: GatherContext<unknown>,
): Promise<{ pages: ListedPage[]; gaps: Gap[] }> {
  const tops = isJsonFile(context.url) ? [] : await findSitemaps(crawler, context.url);
  const queue = tops.map((top) => ({ ...top, part: `${top.url.replace(/^https?:\/\//, "")}/` }));
  const visited = new Set(queue.map(({ url }) => url));
  const isInScope = scopeOf(context.url);
  const pages = new Map<string, ListedPage>();
  const gaps: Gap[] = [];

  // An array visits what is added to it on the way.
  for (const { url, part, read } of queue) {
    try {
      const sitemap = await read();
      for (const page of sitemap.pages) if (isInScope(page)) pages.set(page.url, { ...page, part });
      for (const { url } of likeliestFirst(sitemap.sitemaps))
        if (visited.size < visited.add(url).size)
          queue.push({ url, part, read: () => readSitemap(crawler, url) });
    } catch (error) {
      if (queue.length === 1) throw error;
      const path = new URL(url).pathname;
      const failure = await crawler.localFailure(error, context.url);
      gaps.push(
        gapOf(part, failure, (cause) => message("harvesters.schemaOrg.sitemapUnread", { path, cause })),
      );
    }

    const limits = { sitemaps: MAX_SITEMAPS, pages: config().HARVEST_MAX_RECORDS };
    if (queue.length > limits.sitemaps || pages.size > limits.pages)
      throw new SourceError("endless-listing", message("harvesters.schemaOrg.tooManySitemaps", limits), {
        remedy: "source",
      });
    if (context.sampleSize && pages.size > context.sampleSize * 50 && url !== queue.at(-1)?.url) {
      gaps.push({ part: "", reason: message("harvesters.schemaOrg.onlySomeSitemaps"), remedy: "retry" });
      break;
    }
  }
  return { pages: likeliestFirst([...pages.values()]), gaps };
}
