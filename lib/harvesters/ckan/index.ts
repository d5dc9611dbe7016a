import { SourceError } from "../../model/errors";
import { type Candidate, defineHarvester, type DetectContext } from "../harvester";
import { isObject } from "../shared/loose-json";
import { VOLATILE } from "../shared/noise";
import { rereadEach } from "../shared/reread";
import { probe } from "../shared/urls";
import { callAction, type Package, siteOf } from "./action-api";
import { listIdentifiers, listPackages } from "./list-by-ids";
import { listByName } from "./list-by-name";
import type { Cursor } from "./list-by-search";
import { CkanOptions } from "./options";
import { fetchPackage, readPackage, recheckPackage } from "./read-package";
import { packageToDataset, pageOf } from "./to-dataset";

export default defineHarvester<CkanOptions, Package, Cursor>({
  info: {
    id: "ckan",
    title: "CKAN",
    description: "Each package of a CKAN portal is a dataset, and its resources are the distributions.",
    exampleUrl: "https://data.example.org",
    group: "portals",
  },
  options: CkanOptions,

  async *gather(context) {
    const pages = listPackages(context);
    let step;
    try {
      step = await pages.next();
    } catch (error) {
      // A list of names cannot be searched, so it stands in only for a listing of everything.
      if (!isUnknownAction(error) || context.cursor || context.options.query || context.options.filter)
        throw error;
      try {
        return yield* listByName(context);
      } catch (second) {
        throw isUnknownAction(second) ? error : second;
      }
    }
    if (step.done) return step.value;
    yield step.value;
    return yield* pages;
  },

  fetch: fetchPackage,
  listIdentifiers,
  recheck: recheckPackage,
  reread: (records, context) => rereadEach(records, (id) => readPackage(context, id)),
  toDataset: packageToDataset,
  // A portal that harvests others makes its tags anew, and its datastore notes each load on the resource.
  noise: [VOLATILE, "package_count", "tags/id", /^(?:datastore_|cache_|task_created$)/],
  originalUrl: (remoteId, { url }) => pageOf(url, remoteId),
  detect,
});

function isUnknownAction(error: unknown): boolean {
  return error instanceof SourceError && (error.status === 400 || error.status === 404);
}

async function detect({ url, http }: DetectContext): Promise<Candidate[]> {
  const organisation = /\/organization\/([\w-]+)/.exec(url.pathname)?.[1];
  const options = organisation ? { includeOrganisations: [organisation] } : undefined;

  const found = await probe([siteOf(url), url.origin, `${url.origin}/data`], async (site) => {
    const { result } = await callAction(http, site, "package_search", { rows: 1 });
    return isObject(result) && Array.isArray(result.results)
      ? { url: site, confidence: 0.95, options }
      : undefined;
  });
  return found.slice(0, 1);
}
