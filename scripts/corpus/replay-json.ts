import type { Harvester } from "@/lib/harvesters/harvester";
import type { Handler } from "@/test/support/serve";
import { type CheckResult, type CorpusFile, differences } from "./check";
import { type Harvested, harvestServed } from "./harvest-served";

/** What the STAC, OGC API, SensorThings and ArcGIS folders all say of a file. */
export interface ExpectedJson {
  kind: string;
  datasets: number;
  skipped: number;
  first: { identifier: string | number | null; title: string | null } | null;
  total?: number | null;
  next?: string | null;
  dataLinks?: string[];
}

/** Harvests `path` from a loopback server. Unless it is told otherwise, the server has nothing else. */
export function replay(
  harvester: Harvester,
  path: string,
  handler: Handler,
  options = {},
): Promise<Harvested> {
  const orNotFound: Handler = async (url, response, request) =>
    (await handler(url, response, request)) ?? response.writeHead(404).end();
  return harvestServed(harvester, orNotFound, { path, options });
}

/** Points a file's links at the loopback server, so that following them can be seen. */
export function rehosted(bytes: Buffer, origin: string): string {
  return bytes.toString().replace(/("(?:href|@iot\.nextLink)"\s*:\s*")https?:\/\/[^/"?]+/g, `$1${origin}`);
}

function isSamePlace(request: URL | undefined, link: string): boolean {
  const { pathname, search } = new URL(link);
  return request?.pathname === pathname && request.search === search;
}

/** The comparisons for one page of a listing. Its next page is missing, so that harvest must fail there. */
export function comparePage(result: Harvested, expected: ExpectedJson, idPrefix = ""): CheckResult {
  const { items, datasets, skipped, failed, total, error, requests } = result;
  const { first, next } = expected;
  // The corpus counts a service among what is no dataset, and here it is a record of its own.
  const services = datasets.filter(({ document }) => document.kind === "service").length;
  const problems = differences({
    datasets: [datasets.length - services, expected.datasets],
    "skipped or services": [skipped.length + services, expected.skipped],
    failed: [failed.length, 0],
    total: [total, expected.total],
    identifier: [datasets[0]?.remoteId, first?.identifier == null ? undefined : idPrefix + first.identifier],
    title: [datasets[0]?.document.title, first?.title?.trim().replace(/\s+/g, " ")],
    ...(next
      ? { "next link followed": [Boolean(error) && isSamePlace(requests.at(-1), next), true] }
      : { error: [error?.message, null] }),
  });
  return { items, problems };
}

/** For STAC and OGC API: a page of collections or items, or a landing page that must lead to /collections. */
export async function checkOgcDocument(
  harvester: Harvester,
  { bytes, expected }: CorpusFile<ExpectedJson>,
): Promise<CheckResult> {
  const itemsOf = /\/collections\/([^/]+)\/items/.exec(expected.kind)?.[1];
  const path = itemsOf ? `/sample/collections/${itemsOf}/items` : "/sample";
  const result = await replay(harvester, path, (url) => {
    if (url.pathname === path) return rehosted(bytes, url.origin);
    return expected.dataLinks && url.pathname.endsWith("/collections") ? { collections: [] } : undefined;
  });

  const { items, problems } = comparePage(result, expected, itemsOf && `${itemsOf}/`);
  if (!expected.dataLinks) return { items, problems };
  const collections = new URL(expected.dataLinks[0] ?? "http://host/sample/collections").pathname;
  const asked = result.requests.slice(1).map(({ pathname }) => pathname);
  return { items, problems: [...problems, ...differences({ "requests after it": [asked, [collections]] })] };
}
