import { message } from "@/lib/messages/message";
import type { Candidate, DetectContext } from "../harvester";
import { Crawler } from "./crawler";
import { markupOf, PAGE_TYPES, textOfPage } from "./landing-page";
import { findSitemaps, isJsonFile, likeliestFirst, scopeOf } from "./list-pages";
import { type Location, readSitemap } from "./sitemap";

/** Most portals describe their datasets so beside a richer API. */
const CONFIDENCE = 0.5;

/** Enough of a page to judge, even where the page is cut off in the middle of its script. */
const SAYS_DATASET = /"@type"\s*:\s*(?:\[[^\]]{0,200})?"(?:sc:|schema:|https?:\/\/schema\.org\/)?Dataset"/;

export async function detect({ url: pasted, page = "", http }: DetectContext): Promise<Candidate[]> {
  // Someone is waiting, and these few requests are no crawl.
  const crawler = new Crawler({
    ...http,
    get: (url, options) => http.get(url, { ...options, delayMs: undefined }),
  });
  const describes = async ({ url }: Location): Promise<boolean> => {
    const reply = await crawler.get(url, { accept: PAGE_TYPES });
    return markupOf(textOfPage(reply)).datasets.length > 0;
  };
  const isDescribed = SAYS_DATASET.test(page) && /ld(?:\+|&#)/i.test(page);
  const onlyPage = {
    url: pasted.href,
    confidence: CONFIDENCE,
    note: message("harvesters.schemaOrg.onlyPage"),
  };
  if (isJsonFile(pasted.href)) return (await describes({ url: pasted.href })) ? [onlyPage] : [];

  // A dataset's page stands for its site, and any other address for what lies under it.
  const url = isDescribed ? `${pasted.origin}/` : pasted.href;
  const pages = await somePages(crawler, url).catch(() => []);
  if (isDescribed && pages.length === 0) return [onlyPage];

  const [first] = pages;
  const likely = pages.slice(0, 200);
  // The first of a section's pages is often its index.
  const samples = isDescribed ? [] : [...new Set([first, likely[likely.length >> 1], likely.at(-1)])];
  const verdicts = await Promise.all(samples.map((sample) => sample && describes(sample).catch(() => false)));
  if (!isDescribed && !verdicts.includes(true)) return [];
  return [{ url, confidence: CONFIDENCE, note: message("harvesters.schemaOrg.fromSitemap") }];
}

async function somePages(crawler: Crawler, url: string): Promise<Location[]> {
  const [top] = likeliestFirst(await findSitemaps(crawler, url));
  const sitemap = await top?.read();
  const [child] = likeliestFirst(sitemap?.sitemaps ?? []);
  const { pages = [] } = (child ? await readSitemap(crawler, child.url) : sitemap) ?? {};
  return likeliestFirst(pages.filter(scopeOf(url)));
}
