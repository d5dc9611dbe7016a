import { IS_PUBLIC } from "@/lib/catalog/dataset-status";
import { db, type Prisma, type Rows } from "@/lib/db";
import type { Actor } from "@/lib/model/account/actor";
import { can, organisationsFor } from "@/lib/model/account/permissions";
import type { Column, TableSummary } from "@/lib/model/table/table";
import { rowsKey } from "./layout";
import { currentOf, isOutdated } from "./table-record";
import { showColumn, summaryOf } from "./table-summary";

export interface ServedTable {
  id: string;
  /** Null for a table that stands alone. */
  datasetId: string | null;
  title: string;
  /** Its key in the store, laid out as layout.ts says. A replaced file stays for some minutes, for queries that have begun. */
  file: string;
  /** Changes whenever the rows or columns do. */
  version: string;
  columns: Column[];
  rows: number;
  /** Every reply that holds its rows says so. */
  outdated: boolean;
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
  const { version, rows } = current;
  const columns = current.columns.map(showColumn);
  const outdated = isOutdated(table, current);
  const file = rowsKey(table.id, version);
  return { id: table.id, datasetId, title: table.title, file, version, columns, rows, outdated };
}

/** In the order of the dataset's distributions. Only its staff see those of a dataset that is not public. */
export async function tablesOfDataset(actor: Actor, datasetId: string): Promise<TableSummary[]> {
  const own = { repository: { organisationId: { in: organisationsFor(actor, "dataset.read") } } };
  const visible = can(actor, "dataset.read") ? {} : { OR: [IS_PUBLIC, own] };
  const tables = await db.dataTable.findMany({
    where: { dataset: { id: datasetId, ...visible } },
    include: { dataset: { select: { repository: { select: { protocol: true } } } } },
    orderBy: { position: "asc" },
  });
  return tables.map((table) => summaryOf(table, table.dataset?.repository.protocol));
}
