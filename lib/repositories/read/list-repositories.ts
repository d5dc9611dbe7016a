import type { Actor } from "@/lib/model/account/actor";
import type {
  RepositoryList,
  RepositoryQuery,
  RepositoryStatus,
  RepositoryView,
} from "@/lib/model/repository/repository";
import { fold } from "@/lib/search/text/words";
import { noSuchRepository } from "../find-repository";
import { type Overview, readOverviews } from "./read-overviews";
import { repositoryViews } from "./repository-views";

const alphabet = new Intl.Collator("en", { numeric: true });
const NEVER = Number.MAX_SAFE_INTEGER;

const ORDERS: Record<RepositoryQuery["sort"], (a: Overview, b: Overview) => number> = {
  name: (a, b) => alphabet.compare(a.name, b.name),
  newest: (a, b) => b.createdAt.getTime() - a.createdAt.getTime(),
  "last-attempt": (a, b) => (b.lastAttemptAt?.getTime() ?? 0) - (a.lastAttemptAt?.getTime() ?? 0),
  eligible: (a, b) => (a.eligibleAt?.getTime() ?? NEVER) - (b.eligibleAt?.getTime() ?? NEVER),
};

/** Filters and sorts here, where case, accents and missing times behave the same on both databases. */
export async function listRepositories(actor: Actor, query: RepositoryQuery): Promise<RepositoryList> {
  const matching = (await readOverviews(actor)).filter(matcherFor(query));

  const statuses: RepositoryList["statuses"] = {};
  for (const status of matching.flatMap(listedUnder)) statuses[status] = (statuses[status] ?? 0) + 1;

  const { status } = query;
  const live = matching.filter((overview) => overview.status !== "deleted");
  const listed = (status ? matching.filter((overview) => listedUnder(overview).includes(status)) : live).sort(
    (a, b) => ORDERS[query.sort](a, b) || (a.id < b.id ? -1 : 1),
  );
  const items = await repositoryViews(actor, listed.slice(query.offset, query.offset + query.limit));
  return { items, total: listed.length, statuses, all: live.length };
}

/** Held withdrawals wait whatever else is said of a repository, so their filter finds it under any status. */
function listedUnder({ status, held }: Overview): RepositoryStatus[] {
  return held > 0 && status !== "held" && status !== "deleted" ? [status, "held"] : [status];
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

/** Deleted ones too: their history and datasets remain. */
export async function getRepository(actor: Actor, { id }: { id: string }): Promise<RepositoryView> {
  const [view] = await repositoryViews(actor, await readOverviews(actor, id));
  if (!view) throw noSuchRepository();
  return view;
}
