import { message } from "@/lib/messages/message";
import { defineHarvester } from "../harvester";
import { SEARCH_WINDOW } from "../shared/date-windows";
import type { JsonObject } from "../shared/loose-json";
import { asChanges, byOffset, type Offset } from "../shared/paging";
import { rereadEach } from "../shared/reread";
import { detect } from "./detect";
import { isUnscoped, scopeOf } from "./scope";
import { between, InvenioOptions, searchRecords } from "./search";
import { toDataset } from "./to-dataset";

export default defineHarvester<InvenioOptions, JsonObject, Offset>({
  info: {
    id: "invenio",
    title: "InvenioRDM and Zenodo",
    description: "Each record of type dataset in a site or a community. All its versions are one dataset.",
    exampleUrl: "https://zenodo.org/communities/example",
    group: "research",
    knownAs: ["Zenodo", "InvenioRDM", "CaltechDATA"],
  },
  options: InvenioOptions,
  refuse: ({ url }) => (isUnscoped(scopeOf(url)) ? message("harvesters.invenio.noScope") : undefined),
  pagesCanShift: true,

  // Invenio states its rate limits in each reply, and the client obeys them.
  async *gather(context) {
    const changed = between("updated", { from: context.since?.getTime() });
    const end = yield* byOffset(context, {
      pageSize: 100,
      numbered: true,
      limit: SEARCH_WINDOW,
      read: (page) => searchRecords(context, [changed, between("created", page.dates)], page),
    });
    return asChanges(end, context.since, async () => (await searchRecords(context, [], { size: 1 })).total);
  },

  reread: (records, context) =>
    rereadEach(records, async (id) => {
      const { entries } = await searchRecords(context, [`parent.id:${JSON.stringify(id)}`], { size: 1 });
      return entries.find(({ remoteId }) => remoteId === id);
    }),

  toDataset,
  // Each record also repeats its communities' whole descriptions, and the site's links and labels.
  noise: ["stats", "revision", "revision_id", "communities/entries", "links", "ui", "swh"],
  originalUrl: (id, { url }) => new URL(`/records/${encodeURIComponent(id)}`, url).href,
  detect,
});
