import { db } from "@/lib/db";
import type { Actor } from "@/lib/model/actor";
import { AppError } from "@/lib/model/errors";
import { piecesOf } from "./disk";
import { rejectedFile } from "./layout";
import { manageableBy, noSuchTable } from "./list-tables";
import type { Download } from "./query/download";
import { findServedTable } from "./served-table";
import { currentOf } from "./table-record";

/** The rows that were set aside. They are as public as the table, since its readers should know what it lacks. */
export async function rejectedRows(actor: Actor, { id }: { id: string }): Promise<Download> {
  const isServed = await findServedTable({ id });
  const table = await db.dataTable.findFirst({ where: { id, ...(!isServed && manageableBy(actor)) } });
  const current = table && currentOf(table);
  if (!current) throw noSuchTable();
  if (current.rejected === 0) throw new AppError("not_found", "No row of that table was set aside.");
  return { name: "rejected-rows", format: "csv", pieces: piecesOf(rejectedFile(id, current.version)) };
}
