import { sql } from "@/lib/db";

/** Whether a dataset was once public and no longer is. Its page then answers 410 rather than 404. */
export async function isGone(id: string): Promise<boolean> {
  const [entry] = await sql.all<{ live: number }>(
    `SELECT "live" FROM "CatalogEntry" JOIN "Dataset" ON "key" = "datasetKey" WHERE "id" = ?`,
    [id],
  );
  return entry?.live === 0;
}
