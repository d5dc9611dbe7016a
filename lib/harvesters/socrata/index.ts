import { message } from "../../messages/message";
import {
  type Candidate,
  defineHarvester,
  type DetectContext,
  type GatherContext,
  recordOf,
} from "../harvester";
import { hasCode } from "../shared/failures";
import { asObject, type JsonObject } from "../shared/loose-json";
import { byCursor, type Listed, type Listing } from "../shared/paging";
import { PageSize } from "../shared/smaller-pages";
import { CATALOG, domainsOf, searchAssets, SocrataOptions } from "./discovery";
import { portalOf, toDataset } from "./to-dataset";

type Context = GatherContext<SocrataOptions, string>;

/** An asset weighs about 10 KB. */
const PAGE_SIZE = 500;

export default defineHarvester<SocrataOptions, JsonObject, string>({
  info: {
    id: "socrata",
    title: "Socrata",
    description: "Each table, map, file or external link of a Socrata portal is a dataset.",
    exampleUrl: "https://data.example.org",
    group: "portals",
    knownAs: ["Tyler Data & Insights", "SODA", "Discovery API"],
  },
  options: SocrataOptions,
  refuse: ({ url }) => (domainsOf(url) ? undefined : message("harvesters.socrata.needsScope")),

  async *gather(context) {
    const changes = context.since && !context.cursor && (await readChanges(context, context.since));
    if (!changes) return yield* listAssets(context);
    yield { ...changes, total: changes.entries.length };
    return { coverage: "changes", wholeTotal: changes.total };
  },

  toDataset,
  noise: ["page_views", "download_count"],
  originalUrl: (remoteId, { url }) => `${portalOf(url)}/d/${encodeURIComponent(remoteId)}`,
  detect,
});

/** Scrolls by id, because offsets end at 10,000 and can repeat an asset. */
function listAssets(context: Context): Listing<JsonObject, string> {
  return byCursor(context, {
    pageSize: PAGE_SIZE,
    async read({ cursor, size, options }) {
      const page = await searchAssets(context, { scroll_id: cursor ?? "", limit: size }, options);
      // A later page may count only what is left.
      const total = cursor === undefined ? page.total : undefined;
      const isAll = page.entries.length === total;
      return {
        ...page,
        total,
        next: isAll ? undefined : page.entries.findLast(({ remoteId }) => remoteId)?.remoteId,
      };
    },
  });
}

/**
 * There is no filter by date, so this reads the latest assets, in one page that nothing can slip out of. It gives
 * nothing if even a long page does not reach back to `since`, or the portal does not sort by that date.
 */
async function readChanges(context: Context, since: Date): Promise<Listed<JsonObject> | undefined> {
  const oldest = await searchAssets(context, { order: "updatedAt ASC", limit: 1 }).catch((error: unknown) => {
    if (!hasCode(error, "rejected")) throw error;
  });
  if (!oldest) return undefined;

  for (const wanted of [PAGE_SIZE / 10, PAGE_SIZE]) {
    const page = await new PageSize(wanted).ask((limit, options) =>
      searchAssets(context, { order: "updatedAt DESC", limit }, options),
    );
    // Assets of one date look sorted in any order, but then both ends of the list are the same.
    if (page.entries[0]?.remoteId === oldest.entries[0]?.remoteId) return undefined;
    const times = page.entries.map((entry) =>
      Date.parse(String(asObject(asObject(recordOf(entry)).resource).updatedAt)),
    );
    if (!times.every((time, index) => time <= (times[index - 1] ?? Infinity))) return undefined;
    const firstOld = times.findIndex((time) => time < +since);
    if (firstOld >= 0) return { ...page, entries: page.entries.slice(0, firstOld) };
  }
  return undefined;
}

async function detect({ url: pasted, http }: DetectContext): Promise<Candidate[]> {
  const domains = domainsOf(pasted);
  if (!domains)
    return [{ url: pasted.origin, confidence: 0.6, note: message("harvesters.socrata.needsScope") }];
  const url =
    domains === pasted.hostname
      ? pasted.origin
      : `${pasted.origin}${CATALOG}?${new URLSearchParams({ domains })}`;
  await searchAssets({ http, url, options: { views: false } }, { limit: 1 });
  return [{ url, confidence: 0.96, note: message("harvesters.socrata.richer") }];
}
