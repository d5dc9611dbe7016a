import { message } from "@/lib/messages/message";
import type { Candidate, DetectContext } from "../harvester";
import { Crawler } from "./crawler";
import { PAGE_TYPES } from "./landing-page";
import { findSitemaps, isJsonFile, isSitemap, likeliestFirst, scopeOf } from "./list-pages";
import { nameDatasets } from "./name-datasets";
import { type Location, readSitemap } from "./sitemap";

/** Most portals describe their datasets so beside a richer API. */
const CONFIDENCE = 0.5;
/** The start of a page may end in the middle of its script, so it is not parsed. */
const SAYS_DATASET = /"@type"\s*:\s*(?:\[[^\]]{0,200})?"(?:sc:|schema:|https?:\/\/schema\.org\/)?Dataset"/;

export async function detect({ url: pasted, page = "", http }: DetectContext): Promise<Candidate[]> {
  // Someone is waiting, and these few requests are no crawl. A probe that waited for another would hold its turn.
  const crawler = new Crawler({
    ...http,
    get: (url, options) => http.get(url, { ...options, delayMs: undefined, onRedirect: undefined }),
  });
  const describes = async (url: string): Promise<boolean> =>
    (await nameDatasets(crawler, await crawler.get(url, { accept: PAGE_TYPES }))).entries.length > 0;
  const found = (url: string, note: "onlyPage" | "fromSitemap"): Candidate[] => [
    { url, confidence: CONFIDENCE, note: message(`harvesters.schemaOrg.${note}`) },
  ];
  if (isJsonFile(pasted.href)) return (await describes(pasted.href)) ? found(pasted.href, "onlyPage") : [];

  const site = await sampleSite(crawler, pasted.href).catch(() => undefined);
  if (SAYS_DATASET.test(page)) return site ? found(site.url, "fromSitemap") : found(pasted.href, "onlyPage");
  if (!site) return [];

  // An address with several pages under it is a section, and any other stands for its site.
  const section = site.pages.filter(scopeOf(pasted.href));
  const isSection = isSitemap(pasted.href) || section.length > 1;
  const pages = likeliestFirst(isSection ? section : site.pages).slice(0, 200);
  // The first is often an index.
  const samples = new Set([0, pages.length >> 1, pages.length - 1].flatMap((at) => pages[at]?.url ?? []));
  const verdicts = await Promise.all([...samples].map((url) => describes(url).catch(() => false)));
  return verdicts.includes(true) ? found(isSection ? pasted.href : site.url, "fromSitemap") : [];
}

/** The pages of its likeliest sitemap, and the address by which a harvest finds them all. */
async function sampleSite(
  crawler: Crawler,
  url: string,
): Promise<{ url: string; pages: Location[] } | undefined> {
  const [top] = likeliestFirst(await findSitemaps(crawler, url));
  if (!top) return undefined;
  const sitemap = await top.read();
  const [child] = likeliestFirst(sitemap.sitemaps);
  const { pages } = child ? await readSitemap(crawler, child.url) : sitemap;
  const isNamed = (await crawler.sitemapsOf(url)).length > 0;
  return pages.length > 0 ? { url: isNamed ? new URL("/", url).href : top.url, pages } : undefined;
}
