import { message } from "../../messages/message";
import { type Candidate, defineHarvester, type DetectContext, type GatherContext } from "../harvester";
import { asSecond, SEARCH_WINDOW } from "../shared/date-windows";
import { hasCode } from "../shared/failures";
import type { JsonObject } from "../shared/loose-json";
import { asChanges, byOffset, type Listing, type Offset } from "../shared/paging";
import { catalogAround, isWholeHub, recordUrl } from "./addresses";
import { exportCatalog, searchCatalog } from "./catalog";
import { OdsOptions } from "./options";
import { toDataset } from "./to-dataset";

type Context = GatherContext<OdsOptions, Offset>;

const PAGE_SIZE = 100;

/** A publisher can set `modified` by hand, or keep it still. The portal sets the other two. */
const DATES_OF_CHANGE = ["metadata_processed", "data_processed", "modified"];

export default defineHarvester<OdsOptions, JsonObject, Offset>({
  info: {
    id: "opendatasoft",
    title: "Opendatasoft",
    description: "Each dataset of an Opendatasoft portal, with its exports and attachments.",
    exampleUrl: "https://example.opendatasoft.com",
    group: "portals",
    knownAs: ["Huwise", "ODS", "Explore API"],
  },
  options: OdsOptions,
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
  originalUrl: (remoteId, { url }) => recordUrl(url, remoteId),
  detect,
});

async function* listDatasets(context: Context, since: Date | undefined): Listing<JsonObject, Offset> {
  const where = since && DATES_OF_CHANGE.map((field) => `${field} >= date'${asSecond(+since)}'`).join(" or ");
  const pages = byOffset(context, {
    pageSize: PAGE_SIZE,
    read: ({ offset, size, options }) =>
      searchCatalog(context, { where, order_by: "dataset_id", limit: size, offset }, options),
  });
  const first = await pages.next();
  if (first.done) return first.value;

  const { total = 0, sourceTime } = first.value;
  // `offset + limit` must stay under the window, not at it.
  if (total <= SEARCH_WINDOW - PAGE_SIZE || context.sampleSize !== undefined) {
    yield first.value;
    return yield* pages;
  }
  for await (const entries of exportCatalog(context, where))
    yield { entries, total, sourceTime, overlaps: context.cursor !== undefined };
  return { coverage: "complete" };
}

async function detect({ url: pasted, http }: DetectContext): Promise<Candidate[]> {
  const url = catalogAround(pasted);
  if (isWholeHub(url)) return [{ url, confidence: 0.6, note: message("harvesters.opendatasoft.needsScope") }];
  await searchCatalog({ http, url }, { limit: 1 });
  return [{ url, confidence: 0.96, note: message("harvesters.opendatasoft.richer") }];
}
