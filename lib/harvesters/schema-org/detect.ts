import { message } from "@/lib/messages/message";
import type { Candidate, DetectContext } from "../harvester";
import { Crawler } from "./crawler";
import { PAGE_TYPES } from "./landing-page";
import { findSitemaps, isJsonFile, isLikely, isSitemap, likeliestFirst, scopeOf } from "./list-pages";
import { nameDatasets } from "./name-datasets";
import { type Location, readSitemap } from "./sitemap";

/** Most portals describe their datasets so beside a richer API. */
const CONFIDENCE = 0.5;
/** The start of a page may end in the middle of its script, so it is not parsed. */
const SAYS_DATASET = /"@type"\s*:\s*(?:\[[^\]]{0,200})?"(?:sc:|schema:|https?:\/\/schema\.org\/)?Dataset"/;

export async function detect({ url: pasted, page = "", http }: DetectContext): Promise<Candidate[]> {
  // Someone is waiting, and these few requests are no crawl. A probe that waited for another host's robots.txt
  // would hold its turn.
  const crawler = new Crawler({
    ...http,
    get: (url, options) =>
      http.get(url, {
        ...options,
        delayMs: undefined,
        onRedirect: async (target) =>
          new URL(target).origin === new URL(url).origin ? options?.onRedirect?.(target) : undefined,
      }),
  });
  const describes = async (url: string): Promise<boolean> =>
    (await nameDatasets(crawler, await crawler.get(url, { accept: PAGE_TYPES }))).entries.length > 0;
  const found = (url: string, note: "onlyPage" | "fromSitemap"): Candidate[] => [
    { url, confidence: CONFIDENCE, note: message(`harvesters.schemaOrg.${note}`) },
  ];
  if (isJsonFile(pasted.href)) return (await describes(pasted.href)) ? found(pasted.href, "onlyPage") : [];

  const site = await sampleSite(crawler, pasted.href).catch(() => undefined);
  const isDatasetPage = SAYS_DATASET.test(page);
  const alone = isDatasetPage ? found(pasted.href, "onlyPage") : [];
  if (!site) return alone;
  const mayBeListed = !site.isWhole || site.pages.some(({ url }) => url === pasted.href);
  if (isDatasetPage && mayBeListed) return found(site.url, "fromSitemap");

  // An address with several pages under it is a section, and any other stands for its site.
  const section = site.pages.filter(scopeOf(pasted.href));
  const isSection = isSitemap(pasted.href) || section.length > 1;
  const pages = likeliestFirst(isSection ? section : site.pages).slice(0, 200);
  // The first of those that look like datasets' is often their index.
  const places = [pages.filter(isLikely).length >> 1, pages.length >> 1, pages.length - 1, 0];
  const samples = [...new Set(places.flatMap((at) => pages[at]?.url ?? []))].slice(0, 3);
  const verdicts = await Promise.all(samples.map((url) => describes(url).catch(() => false)));
  return verdicts.includes(true) ? found(isSection ? pasted.href : site.url, "fromSitemap") : alone;
}

/** The pages of its likeliest sitemaps, whether those are all, and the address by which a harvest finds them all. */
async function sampleSite(
  crawler: Crawler,
  url: string,
): Promise<{ url: string; pages: Location[]; isWhole: boolean } | undefined> {
  const tops = await findSitemaps(crawler, url);
  const tried = await Promise.all(worthTrying(tops).map((top) => top.read().catch(() => undefined)));
  const children = tried.flatMap((sitemap) => sitemap?.sitemaps ?? []);
  const below = await Promise.all(
    worthTrying(children).map((child) => readSitemap(crawler, child.url).catch(() => undefined)),
  );
  const read = [...tried, ...below].filter((sitemap) => sitemap !== undefined);
  const pages = read.flatMap((sitemap) => sitemap.pages);
  if (!tops[0] || pages.length === 0) return undefined;

  const isNamed = (await crawler.sitemapsOf(url)).length > 0;
  const isWhole = read.length === tops.length + read.flatMap((sitemap) => sitemap.sitemaps).length;
  return { url: isNamed ? new URL("/", url).href : tops[0].url, pages, isWhole };
}

/** The one whose name speaks of data. Else the first, which often has a site's fixed pages only, and the last. */
function worthTrying<Item extends Location>(sitemaps: Item[]): Item[] {
  const likely = sitemaps.find(isLikely);
  return likely ? [likely] : sitemaps.filter((_, at) => at === 0 || at === sitemaps.length - 1);
}
