import { db } from "@/lib/db";
import { message } from "@/lib/messages/message";
import type { Actor } from "@/lib/model/account/actor";
import { canSomewhere } from "@/lib/model/account/permissions";
import { AppError } from "@/lib/model/errors";
import { readStored } from "@/lib/storage/local-files";
import { rejectedKey } from "./layout";
import { manageableBy, noSuchTable } from "./list-tables";
import type { Download } from "./query/download";
import { findServedTable } from "./served-table";
import { currentOf } from "./table-record";

/** The rows that were set aside. They are as public as the table, since its readers should know what it lacks. */
export async function rejectedRows(actor: Actor, { id }: { id: string }): Promise<Download> {
  const isServed = await findServedTable({ id });
  if (!isServed && !canSomewhere(actor, "table.manage")) throw noSuchTable();
  const table = await db.dataTable.findFirst({ where: { id, ...(!isServed && manageableBy(actor)) } });
  const current = table && currentOf(table);
  if (!current) throw noSuchTable();
  if (current.rejected === 0) throw new AppError("not_found", message("datastore.notFound.rejectedRows"));
  return { name: "rejected-rows", format: "csv", pieces: readStored(rejectedKey(id, current.version)) };
}
