import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { findServedTable, type ServedTable } from "../served-table";

/** A table that is not public gets the same answer as one that never existed. */
export async function requireTable(which: Parameters<typeof findServedTable>[0]): Promise<ServedTable> {
  const table = await findServedTable(which);
  if (table) return table;
  throw new AppError(
    "not_found",
    "id" in which ? message("queries.noTable", which) : message("queries.noTableAt", which),
  );
}
