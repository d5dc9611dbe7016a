import { IS_PUBLIC } from "@/lib/catalog/public-datasets";
import { db, type Prisma, type Rows } from "@/lib/db";
import { ownedBy, type Actor } from "@/lib/model/actor";
import type { Column, TableSummary } from "@/lib/model/table";
import { rowsFile } from "./layout";
import { currentOf, summaryOf } from "./table-record";

export interface ServedTable {
  id: string;
  /** Null for a table that stands alone. */
  datasetId: string | null;
  title: string;
  /** Laid out as layout.ts says. A replaced file stays for some minutes, for queries that have begun. */
  file: string;
  /** Changes whenever the rows or columns do. */
  version: string;
  columns: Column[];
  rows: number;
  url: string;
  importedAt: string;
}

export const IS_SERVED = {
  current: { not: null },
  OR: [{ datasetKey: null }, { dataset: IS_PUBLIC }],
} satisfies Prisma.DataTableWhereInput;

/** The one way to a table's rows for the public: it finds a table only while its dataset is published. */
export async function findServedTable(
  which: { id: string } | { datasetId: string; index: number },
): Promise<ServedTable | undefined> {
  const where =
    "id" in which ? { id: which.id } : { position: which.index, dataset: { id: which.datasetId } };
  const table = await db.dataTable.findFirst({
    where: { AND: [where, IS_SERVED] },
    include: { dataset: { select: { id: true } } },
  });
  return table ? toServedTable(table, table.dataset?.id ?? null) : undefined;
}

export function toServedTable(table: Rows.DataTable, datasetId: string | null): ServedTable | undefined {
  const current = currentOf(table);
  if (!current) return undefined;
  const { version, columns, rows, url, importedAt } = current;
  const file = rowsFile(table.id, version);
  return { id: table.id, datasetId, title: table.title, file, version, columns, rows, url, importedAt };
}

/** In the order of the dataset's distributions. Only its staff see those of a dataset that is not public. */
export async function tablesOfDataset(actor: Actor, datasetId: string): Promise<TableSummary[]> {
  const visible = actor.role === "admin" ? {} : { OR: [IS_PUBLIC, { repository: ownedBy(actor) }] };
  const tables = await db.dataTable.findMany({
    where: { dataset: { id: datasetId, ...visible } },
    orderBy: { position: "asc" },
  });
  return tables.map(summaryOf);
}
