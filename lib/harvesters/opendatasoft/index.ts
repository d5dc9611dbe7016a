import { z } from "zod";
import { message } from "../../messages/message";
import { type Candidate, defineHarvester, type DetectContext, type GatherContext } from "../harvester";
import { asSecond, type DateWindow, SEARCH_WINDOW } from "../shared/date-windows";
import { hasCode } from "../shared/failures";
import type { JsonObject } from "../shared/loose-json";
import { asChanges, byOffset, type Listing, type Offset } from "../shared/paging";
import { DATASETS, filtersIn, searchCatalog } from "./catalog";
import { toDataset } from "./to-dataset";

const Options = z.object({
  federated: z.boolean().default(true).meta({
    title: "Keep federated datasets",
    description: "Those that the portal shows on behalf of another.",
  }),
});
export type Options = z.infer<typeof Options>;
type Context = GatherContext<Options, Offset>;

const HUBS = ["data.opendatasoft.com", "hub.huwise.com"];
/** A publisher can set `modified` by hand, or keep it still. The portal sets the other two. */
const DATES_OF_CHANGE = ["metadata_processed", "data_processed", "modified"];

export default defineHarvester<Options, JsonObject, Offset>({
  info: {
    id: "opendatasoft",
    title: "Opendatasoft",
    description: "Each dataset of an Opendatasoft portal, with its exports and attachments.",
    exampleUrl: "https://example.opendatasoft.com",
    group: "portals",
    knownAs: ["Huwise", "ODS", "Explore API"],
  },
  options: Options,
  refuse: ({ url }) => (isWholeHub(url) ? message("harvesters.opendatasoft.needsScope") : undefined),
  pagesCanShift: true,

  async *gather(context) {
    const { since } = context;
    const count = async (): Promise<number | undefined> => (await searchCatalog(context, { limit: 1 })).total;
    try {
      return await asChanges(yield* listDatasets(context, since), since, count);
    } catch (error) {
      if (!since || !hasCode(error, "rejected")) throw error;
      return yield* listDatasets(context, undefined);
    }
  },

  toDataset,
  noise: ["records_count", "data_processed", "metadata_processed"],
  originalUrl: (remoteId, { url }) => new URL(`${DATASETS}/${encodeURIComponent(remoteId)}`, url).href,
  detect,
});

function listDatasets(context: Context, since: Date | undefined): Listing<JsonObject, Offset> {
  return byOffset(context, {
    pageSize: 100,
    // `offset + limit` must stay under the window, not at it.
    limit: SEARCH_WINDOW - 1,
    read({ offset, size, dates, options }) {
      const query = { where: whereOf(dates, since), order_by: "dataset_id", limit: size, offset };
      return searchCatalog(context, query, options);
    },
  });
}

/** Every dataset has a `metadata_processed`. An edit moves it into the last window, which is open. */
function whereOf({ from, until }: DateWindow, since: Date | undefined): string | undefined {
  const date = (time: number): string => `date'${asSecond(time)}'`;
  const clauses = [
    since && `(${DATES_OF_CHANGE.map((field) => `${field} >= ${date(+since)}`).join(" or ")})`,
    from && `metadata_processed >= ${date(from)}`,
    until && `metadata_processed < ${date(until)}`,
  ];
  return clauses.filter(Boolean).join(" and ") || undefined;
}

function isWholeHub(url: string): boolean {
  return HUBS.includes(new URL(url).hostname) && !filtersIn(url).has("refine");
}

async function detect({ url: pasted, http }: DetectContext): Promise<Candidate[]> {
  const filters = filtersIn(pasted);
  const url = filters.size > 0 ? `${pasted.origin}/explore/?${filters}` : pasted.origin;
  await searchCatalog({ http, url }, { limit: 1 });
  const note = message(`harvesters.opendatasoft.${isWholeHub(url) ? "needsScope" : "richer"}`);
  return [{ url, confidence: 0.96, note }];
}
