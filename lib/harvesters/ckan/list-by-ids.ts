import { SourceError } from "../../model/errors";
import type { GatherContext, ListingEnd, Page } from "../harvester";
import { hasCode } from "../shared/failures";
import { namesOnly } from "../shared/names-only";
import { type Cursor, listBySearch, type Pages } from "./list-by-search";
import type { CkanOptions } from "./options";

type Context = GatherContext<CkanOptions, Cursor>;

export function listIdentifiers(context: Context): AsyncGenerator<Page<never, Cursor>, ListingEnd> {
  return namesOnly(listBySearch({ ...context, cursor: undefined }, { idsOnly: true }));
}

/**
 * Lists packages by search. Its index has a copy of each, and one that is damaged is counted but not sent, or
 * breaks its page. Then the rest are named by a list of ids, and read from the database one by one.
 */
export async function* listPackages(context: Context): Pages<ListingEnd> {
  try {
    return yield* listBySearch(context, { listRest: (announced) => listRest(context, announced) });
  } catch (error) {
    const isBrokenPage = hasCode(error, "not-json", "server-error", "too-large", "too-deep");
    const end = isBrokenPage && (yield* listRest(context));
    if (!end) throw error;
    return end;
  }
}

async function* listRest(context: Context, announced = 0): Pages<ListingEnd | undefined> {
  const pages = listIdentifiers(context);
  const named: string[] = [];
  let least = announced;
  try {
    let step = await pages.next();
    for (; !step.done; step = await pages.next()) {
      named.push(...step.value.entries.flatMap(({ remoteId }) => remoteId ?? []));
      least = Math.max(announced, step.value.total ?? 0);
    }
    if (step.value.coverage === "unproven" || named.length < least) return undefined;
    yield {
      entries: named.map((remoteId) => ({ remoteId, ref: remoteId })),
      total: named.length,
      overlaps: true,
    };
    return step.value;
  } catch (error) {
    if (error instanceof SourceError) return undefined;
    throw error;
  }
}
