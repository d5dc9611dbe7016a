import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import type { CandidateView } from "@/lib/model/repository/discovery";

/** At or below this, a harvester only says that it could read the endpoint too. */
const FALLBACK = 0.5;
const CATALOGS = ["csw", "stac", "erddap", "thredds"];
const HUB_FEED = /\/api\/feed\/dcat/;

/** The standards, by how much their records say. A platform's own API says more than any of its exports. */
const RICHEST_FIRST =
  "csw stac sensorthings sdmx dcat ogc-api waf sparql oai-pmh arcgis ows schema-org".split(" ");

export const isProven = ({ confidence }: CandidateView): boolean => confidence > FALLBACK;

/**
 * Best first: proven endpoints, then whichever is closest to what was pasted, then the richest, then the surest.
 * A map server gives way to a catalog on its host, whose records say more about the same data.
 */
export function rankCandidates(found: CandidateView[], pasted: URL): CandidateView[] {
  const catalog = found.filter(isProven).find(({ protocol }) => CATALOGS.includes(protocol));
  const givesWay = ({ protocol }: CandidateView): boolean => protocol === "ows" && catalog !== undefined;
  const merits = (candidate: CandidateView): number[] => [
    Number(isProven(candidate)),
    Number(!givesWay(candidate)),
    closeness(new URL(candidate.url), pasted),
    richness(candidate),
    candidate.confidence,
  ];

  const ranked = found
    .toSorted((a, b) => {
      const [ofA, ofB] = [merits(a), merits(b)];
      return ofB.map((merit, index) => merit - (ofA[index] ?? 0)).find(Boolean) ?? 0;
    })
    .filter((candidate, index, all) => all.findIndex((other) => isSame(candidate, other)) === index);

  function noteOn(candidate: CandidateView): string | undefined {
    if (catalog && givesWay(candidate))
      return say(message("repositories.detection.betterCatalog", { protocol: catalog.protocolTitle }));
    if (candidate.note) return candidate.note;
    if (HUB_FEED.test(candidate.url)) return say(message("repositories.detection.hubFeed"));
    return candidate === ranked[0] ? whyFirst(candidate, ranked) : undefined;
  }
  return ranked.map((candidate) => ({ ...candidate, note: noteOn(candidate) }));
}

function richness({ protocol }: CandidateView): number {
  return -RICHEST_FIRST.indexOf(protocol);
}

/** Nothing where it has no rival. */
function whyFirst(first: CandidateView, ranked: CandidateView[]): string | undefined {
  const rivals = ranked.filter(({ protocol }) => protocol !== first.protocol);
  const richer = rivals.find((rival) => isProven(rival) && richness(rival) > richness(first));
  if (richer) return say(message("repositories.detection.asPasted", { richer: richer.protocolTitle }));
  if (!rivals[0]) return undefined;
  const why = RICHEST_FIRST.includes(first.protocol) ? "fullerRecords" : "ownApi";
  return say(message(`repositories.detection.${why}`, { other: rivals[0].protocolTitle }));
}

/** How much of the pasted URL an endpoint accounts for. One that lies elsewhere on the host has none. */
function closeness(endpoint: URL, pasted: URL): number {
  // A THREDDS catalog's page and its XML differ only in their extension.
  const pathOf = ({ pathname }: URL): string => pathname.replace(/(?:\.html|\.xml|\/*)$/, "/");
  const path = pathOf(endpoint);
  if (!pathOf(pasted).startsWith(path)) return 0;
  const shared = [...endpoint.searchParams].filter(
    ([name, value]) => pasted.searchParams.get(name) === value,
  );
  return path.length + shared.length;
}

function isSame(a: CandidateView, b: CandidateView): boolean {
  const spelling = (url: string): string => url.replace(/\/+(?=\?|$)/, "");
  return a.protocol === b.protocol && spelling(a.url) === spelling(b.url);
}
