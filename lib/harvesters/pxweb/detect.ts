import { message } from "@/lib/messages/message";
import type { Candidate, DetectContext } from "../harvester";
import { tagsOf } from "../shared/html";
import { probe, resolveUrl } from "../shared/urls";
import { readConfig } from "./config";
import { endpointOf, PAGES, urlOf } from "./endpoint";

/** A file's name, or the language and table in an address of the newer PxWeb. */
const NOT_THE_SITE = /(?:\/[^/]*\.\w+|(?:\/[a-z]{2})?(?:\/table\/.*)?\/?)$/i;

export async function detect({ url, page, http }: DetectContext): Promise<Candidate[]> {
  const found = await probe(placesAround(url, page), async (address) => {
    await readConfig(http, endpointOf(address));
    return { url: address, confidence: 0.96, note: message("harvesters.pxweb.richer") };
  });
  const newer = found.find((candidate) => endpointOf(candidate.url).version === 2);
  const older = found.find((candidate) => endpointOf(candidate.url).version === 1);
  if (!newer || !older) return found.slice(0, 1);
  return [newer, { ...older, confidence: 0.9, note: message("harvesters.pxweb.olderVersion") }];
}

/** At most four, likeliest first. */
function placesAround(url: URL, page: string | undefined): string[] {
  const pasted = endpointOf(url);
  const address = pasted.version === 1 ? urlOf(pasted.root, pasted.path) : pasted.root;
  if (/\/v[0-2](?:-beta)?(?:\/|$)/.test(url.pathname)) return [address];

  const site = url.origin + (PAGES.exec(url.pathname)?.[1] ?? url.pathname.replace(NOT_THE_SITE, ""));
  const newer = [`${site}/api/v2`, `${url.origin}/api/v2`];
  if (pasted.version === 1) return [...newer, address];

  // A home page links to its databases, which shows where PxWeb lies and a language that it has.
  const linked = tagsOf(page)
    .flatMap(({ attributes }) => resolveUrl(attributes.href, url) ?? [])
    .find((link) => link.startsWith(`${url.origin}/`) && PAGES.test(new URL(link).pathname));
  const older = linked ? [endpointOf(linked).root] : [`${site}/api/v1/en`, `${url.origin}/PXWeb/api/v1/en`];
  return [...newer, ...older];
}
