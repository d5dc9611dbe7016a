import { v7 as uuid } from "uuid";
import type { PublicDataset } from "@/lib/catalog/public-datasets";
import type { Prisma, Rows } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { DIRECT } from "@/lib/model/dataset/direct";
import { PRIORITY } from "@/lib/tasks/task";
import { NOTHING_HELD } from "../held-version";
import { presentUrl } from "../uploads/present-url";
import { csvLinksOf, pairTables, type CsvLink } from "./csv-links";
import { isOutstanding, type Work } from "./queue";

export type KnownTable = CsvLink & Pick<Rows.DataTable, "id" | "step" | "downloadState" | "droppedAt">;

export type TableChange =
  | { kind: "remove"; id: string; datasetKey: number }
  | { kind: "update"; id: string; data: Prisma.DataTableUpdateManyMutationInput; work?: Work }
  | { kind: "create"; data: Prisma.DataTableCreateManyInput & { id: string }; priority: number };

const AFRESH = { importState: "waiting", problem: null, problemCode: null, ...NOTHING_HELD };

/** What must change for a dataset's tables to match its published distributions. Nothing, if they do. */
export function planTables(
  dataset: PublicDataset,
  tables: KnownTable[],
  importsTables: boolean,
): TableChange[] {
  const links = withKnownUrls(csvLinksOf(dataset.document), tables, dataset.protocol);
  const pairs = pairTables(links, tables);
  const priority = dataset.protocol === DIRECT ? PRIORITY.asked : PRIORITY.normal;
  const datasetKey = dataset.key;

  // With imports off, no new table will take the place of one whose link has changed.
  if (!importsTables) for (const [link, table] of pairs) if (link.url !== table.url) pairs.delete(link);
  const kept = new Set(pairs.values());
  const removals = tables.filter((table) => !kept.has(table));

  const others = links.flatMap((link): TableChange | [] => {
    const table = pairs.get(link);
    if (table) {
      const work = workFor(link, table, priority);
      const data = { ...link, ...(work && link.url !== table.url && AFRESH) };
      return (work ?? differs(link, table)) ? { kind: "update", id: table.id, data, work } : [];
    }
    if (!importsTables) return [];
    return { kind: "create", data: { id: uuid(), datasetKey, ...link }, priority };
  });
  return [...removals.map(({ id }): TableChange => ({ kind: "remove", id, datasetKey })), ...others];
}

/** An upload whose address has only followed the portal's is the same file, and keeps the link that its table knows. */
function withKnownUrls(links: CsvLink[], tables: KnownTable[], protocol: string): CsvLink[] {
  const known = new Map(tables.map(({ url }) => [presentUrl(url, protocol), url]));
  return links.map((link) => ({ ...link, url: known.get(presentUrl(link.url, protocol)) ?? link.url }));
}

function differs(link: CsvLink, table: KnownTable): boolean {
  return (Object.keys(link) as (keyof CsvLink)[]).some((field) => link[field] !== table[field]);
}

function workFor(link: CsvLink, table: KnownTable, priority: number): Work | undefined {
  if (table.droppedAt) return undefined;
  if (link.url !== table.url)
    return { step: "download", priority, cause: message("datastore.cause.urlChanged") };
  if (link.dictionaryUrl !== table.dictionaryUrl)
    return { step: "dictionary", priority, cause: message("datastore.cause.dictionaryLinkChanged") };
  const isLeftUndone = table.step === null && isOutstanding(table.downloadState);
  return isLeftUndone
    ? { step: "download", priority, cause: message("datastore.cause.publishedAgain") }
    : undefined;
}
