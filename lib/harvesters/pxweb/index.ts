import { defineHarvester } from "../harvester";
import { hasCode } from "../shared/failures";
import type { Offset } from "../shared/paging";
import { readConfig } from "./config";
import { detect } from "./detect";
import { endpointOf, urlOf } from "./endpoint";
import { listTables } from "./list-tables";
import { fetchTable, PxWebOptions, type Table } from "./table";
import { tableToDataset } from "./to-dataset";
import { walkFolders } from "./walk-folders";

/** For a version 1 that does not state its rate. Many allow ten calls in ten seconds. */
const CAUTIOUS = { delayMs: 1100 };

export default defineHarvester<PxWebOptions, Table, Offset>({
  info: {
    id: "pxweb",
    title: "PxWeb",
    description:
      "Each table of a statistics database, through version 1 or 2 of its API. Figures are never read.",
    exampleUrl: "https://statistics.example.org/api/v2",
    group: "statistics",
    knownAs: ["PxWebApi", "PC-Axis", "Statbank", "StatFin"],
  },
  options: PxWebOptions,
  pagesCanShift: true,

  async *gather(context) {
    const endpoint = endpointOf(context.url);
    const config = readConfig(context.http, endpoint);
    if (endpoint.version === 2) return yield* listTables(context, endpoint.root, await config);

    const { delayMs } = await config.catch((error: unknown) => {
      if (hasCode(error, "unexpected-reply", "rejected", "not-found")) return CAUTIOUS;
      throw error;
    });
    return yield* walkFolders(context, endpoint, delayMs);
  },

  fetch: fetchTable,
  toDataset: tableToDataset,
  noise: ["sortCode", "links"],
  originalUrl(remoteId, { url }) {
    const { version, root } = endpointOf(url);
    return urlOf(root, version === 1 ? remoteId.split("/") : ["tables", remoteId]);
  },
  detect,
});
