import { message } from "../../messages/message";
import { RecordError, SourceError } from "../../model/errors";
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

/** For a package that only a list of ids has named. */
export async function fetchPackage(id: string, context: GatherContext<unknown, unknown>): Promise<Package> {
  const entry = await showPackage(context, id);
  if ("raw" in entry) return entry.raw;
  throw new RecordError(message("harvesters.ckan.noIdentifier"));
}

/**
 * Search reads an index, which lacks packages while it is being rebuilt. The database still has them. Only the
 * index can say what passes a search or a filter, so with either one it is believed.
 */
export async function recheckPackage(
  id: string,
  context: GatherContext<CkanOptions, unknown>,
): Promise<Entry<Package> | undefined> {
  if (context.options.query || context.options.filter) return undefined;
  const entry = await showPackage(context, id).catch((error: unknown) => {
    if (!(error instanceof SourceError) || error.status === 429) throw error;
  });
  const isPublic =
    entry?.remoteId === id && "raw" in entry && entry.raw.state === "active" && !entry.raw.private;
  return isPublic ? entry : undefined;
}
