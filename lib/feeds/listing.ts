import { type PublicDataset, readPublicDatasets } from "@/lib/catalog/public-datasets";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { type DocumentsRead, passingKeys } from "@/lib/search/filter/evaluate";
import { costOf, EVERYTHING, type FilterTree, isEverything } from "@/lib/search/filter/tree";
import { currentListing, type Listed } from "@/lib/search/memory/listing";

export type { Listed };

/** More than search's parameters can make. */
const MOST_CONDITIONS = 128;

export interface Contents {
  version: number;
  lastChange: number;
  /** The repositories that have ever published a dataset. */
  repositoryIds: string[];
  /** In order of id. It follows the catalog, so take what you need from it before you next await. */
  all(): readonly Listed[];
  /** Requests that give one name share one list, until the catalog changes. */
  remember(name: string, make: () => Promise<readonly Listed[]>): Promise<readonly Listed[]>;
}

/** With every change that was committed before this call. */
export async function currentContents(): Promise<Contents> {
  const listing = await currentListing();
  const { version, selections } = listing;
  return {
    version,
    lastChange: listing.lastChange,
    repositoryIds: [...listing.repositoryIds.keys()],
    all: () => listing.sorted(),
    async remember(name, make) {
      const known = selections.get(name);
      if (known?.version === version) return known.entries;
      const entries = await make();
      selections.set(name, { version, entries });
      return entries;
    },
  };
}

/** The public datasets that pass a filter, in order of id. */
export function liveEntries(
  contents: Contents,
  filter = EVERYTHING,
  readDocuments?: (filter: FilterTree, contents: Contents) => Promise<DocumentsRead>,
): Promise<readonly Listed[]> {
  if (costOf(filter) > MOST_CONDITIONS) {
    throw new AppError("invalid", message("feeds.tooManyConditions", { most: MOST_CONDITIONS }));
  }
  return contents.remember(JSON.stringify(filter), async () => {
    const passes = isEverything(filter)
      ? undefined
      : await passingKeys(filter, await readDocuments?.(filter, contents));
    return contents.all().filter(({ live, key }) => live && (!passes || passes[key]));
  });
}

/** Where a page begins that follows this id. Paging by id skips nothing when the catalog changes. */
export function indexAfter(entries: readonly Listed[], id: string): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((entries[middle]?.id ?? "") <= id) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function entryWith(entries: readonly Listed[], id: string): Listed | undefined {
  const entry = entries[indexAfter(entries, id) - 1];
  return entry?.id === id ? entry : undefined;
}

/** Leaves out any that have been withdrawn since they were listed. */
export function datasetsOf(entries: readonly Listed[]): Promise<PublicDataset[]> {
  return readPublicDatasets({ keys: entries.map(({ key }) => key) });
}
