import type { List } from "@/lib/model/paging";
import type { SearchFilters } from "@/lib/model/search/search";
import { currentCatalog } from "@/lib/search/memory/follow-catalog";
import { digestOf } from "@/lib/search/names";
import { firstInOrder, orderOf } from "@/lib/search/ordering";
import { type PublicDataset, readPublicDatasets, readPublicIds } from "./public-datasets";

/** The id of the public dataset here that one of a dataset's relations leads to. */
export type ResolveRelation = (dataset: Pick<PublicDataset, "key">, target: string) => string | undefined;

/** Looks up the targets of all these datasets' relations at once. Without any, it reads nothing. */
export async function resolveRelations(
  datasets: readonly Pick<PublicDataset, "key" | "repositoryId" | "document">[],
): Promise<ResolveRelation> {
  const related = datasets.filter(({ document }) => document.relations);
  if (related.length === 0) return () => undefined;

  const { relations } = (await currentCatalog()).memory;
  const meanings = new Map<number, (from: number) => number | undefined>();
  const leadsTo = new Map<string, number>();
  for (const { key, repositoryId, document } of related) {
    for (const { target } of document.relations ?? []) {
      const name = digestOf(target, repositoryId);
      const meaning = meanings.get(name) ?? relations.meaningOf(name);
      meanings.set(name, meaning);
      const other = meaning(key);
      if (other) leadsTo.set(`${key} ${target}`, other);
    }
  }
  const ids = await readPublicIds([...new Set(leadsTo.values())]);
  return ({ key }, target) => ids.get(leadsTo.get(`${key} ${target}`) ?? 0);
}

export interface Related extends List<PublicDataset> {
  /** The relation that they have to it. `inSeries` stands for `isPartOf` too. */
  type: string;
  /** The search that finds them all. */
  filters: Required<Pick<SearchFilters, "relatedTo" | "relation">>;
}

/** The public datasets that point at this one, by type of relation: the newest `limit` of each, and their total. */
export async function relatedTo(
  { key, id }: Pick<PublicDataset, "key" | "id">,
  { limit }: { limit: number },
): Promise<Related[]> {
  const { memory } = await currentCatalog();
  const newest = orderOf(memory, { sort: "newest" });
  const groups = [...memory.relations.pointingAt(key)].sort(([a], [b]) => (a < b ? -1 : 1));
  return Promise.all(
    groups.map(async ([type, keys]) => ({
      type,
      total: keys.size,
      items: await readPublicDatasets({ keys: firstInOrder([...keys], limit, newest) }),
      filters: { relatedTo: id, relation: [type] },
    })),
  );
}
