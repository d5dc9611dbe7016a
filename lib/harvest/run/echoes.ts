import { sql } from "@/lib/db";
import type { Item } from "../listing/import-entry";

/** Our feeds list a dataset's permanent URL among its identifiers, and other portals pass that on. */
const DATASET_URL = /\/datasets\/([\da-f-]{36})$/;

/** Skips new records that are this portal's own datasets come back, so that portals can harvest each other. */
export async function withoutEchoes(items: Item[], known: ReadonlyMap<string, unknown>): Promise<Item[]> {
  const idsOf = (item: Item): string[] =>
    item.kind === "dataset" && !known.has(item.remoteId)
      ? item.document.identifiers.flatMap((identifier) => DATASET_URL.exec(identifier)?.[1] ?? [])
      : [];
  const named = items.flatMap(idsOf);
  if (named.length === 0) return items;

  const rows = await sql.all<{ id: string }>(`SELECT "id" FROM "Dataset" WHERE "id" IN (?)`, [named]);
  const ours = new Set(rows.map(({ id }) => id));
  return items.map((item) =>
    idsOf(item).some((id) => ours.has(id))
      ? { kind: "skipped", remoteId: item.remoteId, reason: "It came from this portal in the first place" }
      : item,
  );
}
