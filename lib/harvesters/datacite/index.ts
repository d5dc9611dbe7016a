import { message } from "@/lib/messages/message";
import { defineHarvester } from "../harvester";
import { asSecond } from "../shared/date-windows";
import type { JsonObject } from "../shared/loose-json";
import { namesOnly } from "../shared/names-only";
import { asChanges, byCursor } from "../shared/paging";
import { rereadEach } from "../shared/reread";
import { detect } from "./detect";
import { apiOf, hasScope, isDatacite } from "./scope";
import { DataciteOptions, searchDois } from "./search";
import { doiToDataset } from "./to-dataset";

/** The most that DataCite sends. Page numbers stop at 10,000 records, and a cursor never does. */
const pageSize = 1000;

export default defineHarvester<DataciteOptions, JsonObject, string>({
  info: {
    id: "datacite",
    title: "DataCite",
    description:
      "Each dataset DOI of one repository or organisation. DOIs for single versions and files are skipped.",
    exampleUrl: "https://api.datacite.org/dois?client-id=example.archive",
    group: "research",
    knownAs: ["DataCite Commons", "DOI", "Dryad", "Figshare"],
  },
  options: DataciteOptions,
  refuse: ({ url }) =>
    isDatacite(url) && !hasScope(url) ? message("harvesters.datacite.noScope") : undefined,

  async *gather(context) {
    const { since } = context;
    const clause = since && `updated:[${asSecond(since.getTime())} TO *]`;
    const end = yield* byCursor(context, {
      pageSize,
      read: (page) => searchDois(context, { ...page, clause }),
    });
    return asChanges(end, since, async () => (await searchDois(context, { size: 0 })).total);
  },

  listIdentifiers: (context) =>
    namesOnly(
      byCursor(context, { pageSize, read: (page) => searchDois(context, { ...page, fields: "doi" }) }),
    ),
  // A DOI's own address would answer outside the scope too, and in another shape.
  reread: (records, context) =>
    rereadEach(records, async (doi) => {
      const { entries } = await searchDois(context, { size: 1, clause: `doi:${JSON.stringify(doi)}` });
      return entries.find(({ remoteId }) => remoteId === doi);
    }),

  toDataset: doiToDataset,
  noise: [
    /^(?:view|download|citation|reference|part|partOf|version|versionOf)Count$/,
    "metadataVersion",
    "landingPage",
  ],
  originalUrl: (doi, { url }) => `${apiOf(url)}/dois/${doi.split("/").map(encodeURIComponent).join("/")}`,
  detect,
});
