import type { Actor } from "@/lib/model/actor";
import type { RepositoryList, RepositoryQuery } from "@/lib/model/repository";
import { fold } from "@/lib/search/text/words";
import { type Overview, readOverviews } from "./read-overviews";
import { repositoryViews } from "./repository-views";

const alphabet = new Intl.Collator("en", { numeric: true });
const NEVER = Number.MAX_SAFE_INTEGER;

const ORDERS: Record<RepositoryQuery["sort"], (a: Overview, b: Overview) => number> = {
  name: (a, b) => alphabet.compare(a.name, b.name),
  newest: (a, b) => b.createdAt - a.createdAt,
  "last-attempt": (a, b) => (b.lastAttemptAt ?? 0) - (a.lastAttemptAt ?? 0),
  eligible: (a, b) => (a.eligibleAt ?? NEVER) - (b.eligibleAt ?? NEVER),
};

/** Filters and sorts here, where case, accents and missing times behave the same on both databases. */
export async function listRepositories(actor: Actor, query: RepositoryQuery): Promise<RepositoryList> {
  const matching = (await readOverviews(actor)).filter(matcherFor(query));

  const statuses: RepositoryList["statuses"] = {};
  for (const { status } of matching) statuses[status] = (statuses[status] ?? 0) + 1;

  const listed = matching
    .filter(({ status }) => (query.status ? status === query.status : status !== "deleted"))
    .sort((a, b) => ORDERS[query.sort](a, b) || (a.id < b.id ? -1 : 1));
  const items = await repositoryViews(listed.slice(query.offset, query.offset + query.limit));
  return { items, total: listed.length, statuses };
}

function matcherFor({ q = "", protocol, organisationId }: RepositoryQuery): (overview: Overview) => boolean {
  const words = fold(q).split(/\s+/).filter(Boolean);
  return (overview) => {
    if (protocol && overview.protocol !== protocol) return false;
    if (organisationId && overview.organisationId !== organisationId) return false;
    if (words.length === 0) return true;
    const text = fold(`${overview.name} ${overview.url} ${overview.organisationName}`);
    return words.every((word) => text.includes(word));
  };
}
