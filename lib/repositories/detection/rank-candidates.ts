import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import type { CandidateView } from "@/lib/model/repository/discovery";

/** At or below this, a harvester only says that it could read the endpoint too. */
const FALLBACK = 0.5;
const CATALOGS = ["csw", "stac"];
const HUB_FEED = /\/api\/feed\/dcat/;

/**
 * Best first: proven endpoints, then whichever is closest to what was pasted, then the surest. A map
 * server gives way to a catalog on its host, whose records say more about the same data.
 */
export function rankCandidates(found: CandidateView[], pasted: URL): CandidateView[] {
  const proven = found.filter(({ confidence }) => confidence > FALLBACK);
  const catalog = proven.find(({ protocol }) => CATALOGS.includes(protocol));
  const givesWay = ({ protocol }: CandidateView): boolean => protocol === "ows" && catalog !== undefined;
  const merits = (candidate: CandidateView): number[] => [
    Number(proven.includes(candidate)),
    Number(!givesWay(candidate)),
    closeness(new URL(candidate.url), pasted),
    candidate.confidence,
  ];

  const ranked = found.toSorted((a, b) => {
    const [ofA, ofB] = [merits(a), merits(b)];
    return ofB.map((merit, index) => merit - (ofA[index] ?? 0)).find(Boolean) ?? 0;
  });
  return ranked
    .filter((candidate, index) => ranked.findIndex((other) => isSame(candidate, other)) === index)
    .map((candidate) => {
      if (givesWay(candidate)) {
        const note = say(
          message("repositories.detection.betterCatalog", { protocol: catalog?.protocolTitle ?? "" }),
        );
        return { ...candidate, note };
      }
      if (!HUB_FEED.test(candidate.url)) return candidate;
      return {
        ...candidate,
        note: candidate.note ?? say(message("repositories.detection.hubFeed")),
      };
    });
}

/** How much of the pasted URL an endpoint accounts for. One that lies elsewhere on the host has none. */
function closeness(endpoint: URL, pasted: URL): number {
  const path = endpoint.pathname.replace(/\/*$/, "/");
  if (!`${pasted.pathname}/`.startsWith(path)) return 0;
  const shared = [...endpoint.searchParams].filter(
    ([name, value]) => pasted.searchParams.get(name) === value,
  );
  return path.length + shared.length;
}

function isSame(a: CandidateView, b: CandidateView): boolean {
  const spelling = (url: string): string => url.replace(/\/+(?=\?|$)/, "");
  return a.protocol === b.protocol && spelling(a.url) === spelling(b.url);
}
