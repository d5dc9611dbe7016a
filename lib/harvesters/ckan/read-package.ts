import { SourceError } from "../../model/errors";
import type { Entry, GatherContext } from "../harvester";
import { callAction, type Package } from "./action-api";
import { idOf, toEntry } from "./entries";
import type { CkanOptions } from "./options";
import { isRefusal, packageSearch } from "./package-search";

/** One package, unless it is gone or no longer among those that the options ask for. */
export async function readPackage(
  context: GatherContext<CkanOptions, unknown>,
  id: string,
): Promise<Entry<Package> | undefined> {
  try {
    const { results } = await packageSearch(context)({ sorted: false, dated: false }, { id });
    const found = results.find((item) => idOf(item) === id);
    if (found) return toEntry(found);
    if (results.length === 0) return undefined;
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }

  // The portal ignores or refuses a search by id.
  try {
    return await showPackage(context, id);
  } catch (error) {
    // CKAN answers 403 for a package that was deleted or made private.
    if (error instanceof SourceError && (error.status === 404 || error.status === 403)) return undefined;
    throw error;
  }
}

/** DKAN 7 sends the package in a list. */
export async function showPackage(
  { http, url }: GatherContext<unknown, unknown>,
  idOrName: string,
): Promise<Entry<Package>> {
  return toEntry([(await callAction(http, url, "package_show", { id: idOrName })).result].flat()[0]);
}
