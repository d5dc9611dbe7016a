import { recordAudit, type AuditEntry } from "@/lib/audit/record-audit";
import { db, transaction, type Prisma, type Rows, type Transaction } from "@/lib/db";
import { chunks, inBatches } from "@/lib/db/in-batches";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import type { IfMatch } from "@/lib/model/etag";
import type { TableSelection } from "@/lib/model/table/admin";
import { lockTables, requireTableUnchanged, tableEtag } from "./editable-table";
import { conditionsOf, manageableBy, noSuchTable } from "./list-tables";

type SelectedTable = Omit<Rows.DataTable, "dictionary" | "log">;

interface Change {
  /** As the audit log names it. */
  action: "reimport" | "choose" | "accept" | "drop";
  /** Leaves out the tables that it would not change. */
  concerns?(table: SelectedTable): boolean;
  detailsOf?(table: SelectedTable): object;
  apply(tx: Transaction, batch: SelectedTable[]): Promise<unknown>;
}

export interface Outcome {
  /** Of the tables that changed. */
  ids: string[];
  /** Of the table, if just one was named and it still exists. */
  etag?: string;
}

export const idsOf = (tables: { id: string }[]): string[] => tables.map((table) => table.id);

export function selectedBy(actor: Actor, { ids, ...filter }: TableSelection): Prisma.DataTableWhereInput {
  return { AND: [{ id: ids && { in: ids } }, manageableBy(actor), ...conditionsOf(filter)] };
}

/** Refuses the whole request if a table that it names is not the caller's, or not as they saw it. */
export async function changeTables(
  actor: Actor,
  selection: TableSelection,
  ifMatch: IfMatch,
  change: Change,
): Promise<Outcome> {
  const where = selectedBy(actor, selection);
  const selected = idsOf(
    await db.dataTable.findMany({ where, select: { id: true }, orderBy: { id: "asc" } }),
  );
  if (selected.length < new Set(selection.ids).size) throw noSuchTable();
  const seen = selection.etags ?? ifMatch;
  const outcome: Outcome = { ids: [] };

  async function changeTogether(tx: Transaction, ids: string[]): Promise<void> {
    await lockTables(tx, ids);
    for (const batch of chunks(ids)) {
      const tables = await readTables(tx, batch);
      for (const table of tables) requireTableUnchanged(table, seen);
      const concerned = tables.filter((table) => change.concerns?.(table) ?? true);
      if (concerned.length === 0) continue;
      await recordAudit(tx, actor, auditEntry(change, concerned));
      await change.apply(tx, concerned);
      outcome.ids.push(...idsOf(concerned));
    }
    if (selection.ids?.length === 1) outcome.etag = (await readTables(tx, ids)).map(tableEtag)[0];
  }

  // A refusal says that nothing was done, so a write that can be refused is one transaction.
  await (seen ? transaction((tx) => changeTogether(tx, selected)) : inBatches(selected, changeTogether));
  return outcome;
}

function readTables(tx: Transaction, ids: string[]): Promise<SelectedTable[]> {
  return tx.dataTable.findMany({ where: { id: { in: ids } }, omit: { dictionary: true, log: true } });
}

/** A table's title is its dataset's text, which an erasure must not find here. */
function auditEntry({ action, detailsOf }: Change, tables: SelectedTable[]): AuditEntry {
  const [only] = tables.length === 1 ? tables : [];
  return {
    action: `table.${action}`,
    subjectId: only?.id,
    summary: message(`datastore.audit.${action}`, { count: tables.length, id: only?.id ?? "" }),
    details: { ids: idsOf(tables), ...(only && detailsOf?.(only)) },
  };
}
