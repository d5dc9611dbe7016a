import { z } from "zod";
import { wordsOf } from "../../model/errors";
import type { Entry, GatherContext, ListingEnd, Page } from "../harvester";
import { isLocalFailure } from "../shared/failures";
import { callAction, notCkan, type Package } from "./action-api";
import { showPackage } from "./read-package";

const NAMES_AT_ONCE = 20;

/** For DKAN 7 and other imitations that have no search: every name, then each package. */
export async function* listByName(
  context: GatherContext<unknown, unknown>,
): AsyncGenerator<Page<Package, never>, ListingEnd> {
  const { url, http } = context;
  const listed = z.array(z.string()).safeParse((await callAction(http, url, "package_list")).result);
  if (!listed.success) throw notCkan("package_list");
  const names = listed.data;

  // Read here and not in `fetch`, because only the package holds its id, and names can change.
  const show = async (name: string): Promise<Entry<Package>> => {
    try {
      return await showPackage(context, name);
    } catch (error) {
      if (!isLocalFailure(error)) throw error;
      return { error: wordsOf(error), title: name };
    }
  };

  for (let start = 0; start < names.length; start += NAMES_AT_ONCE) {
    const entries = await Promise.all(names.slice(start, start + NAMES_AT_ONCE).map(show));
    yield { entries, total: names.length };
  }
  return { coverage: "complete" };
}
