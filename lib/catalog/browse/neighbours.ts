import type { Actor } from "@/lib/model/account/actor";
import { chooseTexts, textsByLanguage } from "@/lib/model/dataset/languages";
import type { Neighbour, Neighbours } from "@/lib/model/dataset/neighbours";
import type { DatasetView } from "@/lib/model/dataset/view";
import { type PublicDataset, readPublicDatasets } from "../public-datasets";
import { relatedTo, resolveRelations } from "../relations";
import { visibleDataset } from "./visible-dataset";

const NAMING_AT_ONCE = 10;
/** A service may serve thousands. Those past this keep their links, under the names that it gives them. */
const MOST_TITLES_READ = 200;

/** With titles in the first of `languages` that each dataset has. */
export async function neighboursOf(
  actor: Actor,
  view: DatasetView,
  languages: string[],
): Promise<Neighbours> {
  const { key, id, repositoryId } = await visibleDataset(actor, view.id);
  const [resolve, naming] = await Promise.all([
    resolveRelations([{ key, repositoryId, document: view }]),
    relatedTo({ key, id }, { limit: NAMING_AT_ONCE }),
  ]);
  const relations = (view.relations ?? []).map((relation) => ({
    ...relation,
    id: resolve({ key }, relation.target),
  }));
  const ids = relations.flatMap((relation) => relation.id ?? []).slice(0, MOST_TITLES_READ);

  const neighbour = (other: PublicDataset): Neighbour => ({
    id: other.id,
    title: chooseTexts(textsByLanguage(other.document), languages).title,
  });
  const here = new Map((await readPublicDatasets({ ids })).map((other) => [other.id, neighbour(other)]));
  // A record may name one thing twice, such as a dataset for each of its layers.
  const byType = new Map<string, Map<string, Neighbour>>();
  for (const { type, ...other } of relations) {
    const items = byType.get(type) ?? new Map<string, Neighbour>();
    byType.set(type, items.set(other.id ?? other.target, here.get(other.id ?? "") ?? other));
  }
  return {
    named: [...byType].map(([type, items]) => ({ type, items: [...items.values()] })),
    naming: naming.map((group) => ({ ...group, items: group.items.map(neighbour) })),
  };
}
