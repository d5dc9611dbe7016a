import { message } from "../../messages/message";
import { defineHarvester } from "../harvester";
import { type DateWindow, SEARCH_WINDOW } from "../shared/date-windows";
import type { JsonObject } from "../shared/loose-json";
import { asChanges, byOffset, type Offset } from "../shared/paging";
import { detect } from "./detect";
import { PortalOptions } from "./options";
import { findScope, isAllOfArcGisOnline, searchItems } from "./portal";
import { COUNTERS, pageOf, toDataset } from "./to-dataset";

const END_OF_TIME = Date.UTC(9999, 0);

export default defineHarvester<PortalOptions, JsonObject, Offset>({
  info: {
    id: "arcgis-portal",
    title: "ArcGIS Online and Enterprise",
    description: "Each service or data file that an organisation or a group shares is a dataset.",
    exampleUrl: "https://example.maps.arcgis.com",
    group: "maps",
    knownAs: ["ArcGIS Online", "ArcGIS Enterprise", "Portal for ArcGIS", "Esri"],
  },
  options: PortalOptions,
  refuse: ({ url }) => (isAllOfArcGisOnline(url) ? message("harvesters.arcgisPortal.needsScope") : undefined),
  pagesCanShift: true,

  async *gather(context) {
    const { http, url, since } = context;
    const scope = await findScope(http, url);
    const types = `(${context.options.types.map((type) => `type:"${type}"`).join(" OR ")})`;
    const changed = between("modified", { from: since?.getTime() });

    const end = yield* byOffset(context, {
      pageSize: 100,
      limit: SEARCH_WINDOW,
      read({ offset, size, dates, options }) {
        const clauses = [types, changed, between("created", dates)];
        return searchItems(http, scope, { clauses, start: offset + 1, num: size }, options);
      },
    });
    return asChanges(end, since, async () => {
      const { total } = await searchItems(http, scope, { clauses: [types], num: 1 });
      return total === SEARCH_WINDOW ? undefined : total;
    });
  },

  toDataset,
  noise: COUNTERS,
  originalUrl: (remoteId, { url }) => pageOf(url, remoteId),
  detect,
});

/** A range holds both of its ends, as epoch milliseconds of 19 digits. */
function between(field: string, { from, until }: DateWindow): string | undefined {
  if (from === undefined && until === undefined) return undefined;
  const ends = [from ?? 0, (until ?? END_OF_TIME) - 1].map((time) => String(time).padStart(19, "0"));
  return `${field}:[${ends.join(" TO ")}]`;
}
