import { query } from "@/lib/db";
import { cleanText } from "@/lib/model/text/clean-text";

export interface Named {
  id: string;
  live: boolean;
}

const ENTRIES = query
  .selectFrom("Dataset")
  .innerJoin("CatalogEntry", "datasetKey", "key")
  .select(["id", "live"])
  .orderBy("live", "desc")
  .orderBy("key")
  .limit(2);

/** CKAN keeps a harvested package's id and name, so an old link may hold either. */
const WAYS = [
  (name: string) => ENTRIES.where("id", "=", name),
  (name: string) => ENTRIES.where("slug", "=", name),
  // Remote ids are indexed only within a repository.
  (name: string) =>
    ENTRIES.where("Dataset.repositoryId", "in", query.selectFrom("Repository").select("id")).where(
      "remoteId",
      "=",
      name,
    ),
];

/** The datasets that go by a name and are or once were public: at most two, published and oldest first. */
export async function findByName(given: string): Promise<Named[]> {
  const name = cleanText(given) ?? "";
  for (const way of WAYS) {
    const found = await way(name).execute();
    if (found.length) return found;
  }
  return [];
}
