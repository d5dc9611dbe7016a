import { sql } from "@/lib/db";
import { cleanText } from "@/lib/model/clean-text";

export interface Named {
  id: string;
  live: boolean;
}

const FIND = `SELECT d."id", e."live" FROM "Dataset" d JOIN "CatalogEntry" e ON e."datasetKey" = d."key" WHERE`;

/** CKAN keeps a harvested package's id and name, so an old link may hold either. */
const WAYS = [
  `d."id" = ?`,
  `e."slug" = ?`,
  `d."repositoryId" IN (SELECT "id" FROM "Repository") AND d."remoteId" = ?`,
];

/** The datasets that go by a name and are or once were public: at most two, published and oldest first. */
export async function findByName(given: string): Promise<Named[]> {
  const name = cleanText(given) ?? "";
  for (const way of WAYS) {
    const rows = await sql.all<{ id: string; live: number }>(
      `${FIND} ${way} ORDER BY e."live" DESC, d."key" LIMIT 2`,
      [name],
    );
    if (rows.length) return rows.map(({ id, live }) => ({ id, live: live === 1 }));
  }
  return [];
}
