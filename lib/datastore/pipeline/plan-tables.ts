import { v7 as uuid } from "uuid";
import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { Prisma, Rows } from "@/lib/db";
import { DIRECT } from "@/lib/model/direct";
import { csvLinksOf, pairTables, type CsvLink } from "./csv-links";
import { isOwed, queued, queuePlace, type Urgency } from "./queue";

export type KnownTable = CsvLink & Pick<Rows.DataTable, "id" | "step" | "downloadState" | "droppedAt">;

export type TableChange =
  | { kind: "remove"; id: string; datasetKey: number }
  | { kind: "update"; id: string; data: Prisma.DataTableUpdateManyMutationInput }
  | { kind: "create"; data: Prisma.DataTableCreateManyInput };

/** What must change for a dataset's tables to match its published distributions. Nothing, if they do. */
export function planTables(
  dataset: PublicDataset,
  tables: KnownTable[],
  importsTables: boolean,
): TableChange[] {
  const links = csvLinksOf(dataset.document);
  const pairs = pairTables(links, tables);
  const urgency = dataset.protocol === DIRECT ? "asked" : "published";
  const datasetKey = dataset.key;

  // With imports off, no new table will take the place of one whose link has changed.
  if (!importsTables) for (const [link, table] of pairs) if (link.url !== table.url) pairs.delete(link);
  const kept = new Set(pairs.values());
  const removals = tables.filter((table) => !kept.has(table));

  const others = links.flatMap((link): TableChange | [] => {
    const table = pairs.get(link);
    if (table) {
      const data = { ...(differs(link, table) && link), ...workFor(link, table, urgency) };
      return Object.keys(data).length > 0 ? { kind: "update", id: table.id, data } : [];
    }
    if (!importsTables) return [];
    const queue = { step: "download", cause: "The dataset was published", queuedAt: queuePlace(urgency) };
    return { kind: "create", data: { id: uuid(), datasetKey, ...link, ...queue } };
  });
  return [...removals.map(({ id }): TableChange => ({ kind: "remove", id, datasetKey })), ...others];
}

function differs(link: CsvLink, table: KnownTable): boolean {
  return (Object.keys(link) as (keyof CsvLink)[]).some((field) => link[field] !== table[field]);
}

function workFor(
  link: CsvLink,
  table: KnownTable,
  urgency: Urgency,
): Prisma.DataTableUpdateManyMutationInput {
  if (table.droppedAt) return {};
  if (link.url !== table.url) {
    return { ...queued("download", urgency, "The download URL changed"), problem: null, problemCode: null };
  }
  if (link.dictionaryUrl !== table.dictionaryUrl)
    return queued("dictionary", urgency, "The dictionary's link changed");
  const wasSetDown = table.step === null && isOwed(table.downloadState);
  return wasSetDown ? queued("download", urgency, "The dataset was published again") : {};
}
