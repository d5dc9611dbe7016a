import type { PublicDataset } from "@/lib/catalog/public-datasets";
import { resolveRelations } from "@/lib/catalog/relations";
import type { Relation } from "@/lib/model/dataset/dataset";
import { doiOf } from "@/lib/model/dataset/identities";
import { datasetUri } from "./identity";

/** Gives `write` each dataset with its relations, which lead to this portal where they can. */
export async function writeEach(
  datasets: PublicDataset[],
  write: (dataset: PublicDataset, relations: Relation[]) => string,
): Promise<string[]> {
  const resolve = await resolveRelations(datasets);
  return datasets.map((dataset) => {
    const relations = dataset.document.relations?.map((relation) => {
      const id = resolve(dataset, relation.target);
      // A DOI says the same to everyone.
      return id && !doiOf(relation.target) ? { ...relation, target: datasetUri(id) } : relation;
    });
    return write(dataset, relations ?? []);
  });
}
