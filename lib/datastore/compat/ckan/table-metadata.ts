import { db } from "@/lib/db";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { IS_SERVED } from "../../served-table";
import type { Search } from "./parameters";

export const TABLE_METADATA = "_table_metadata";

const FIELDS = [
  { id: "_id", type: "text" },
  { id: "name", type: "name" },
  { id: "alias_of", type: "name" },
];

/** CKAN's list of all tables, which poses as a table itself. Scripts page through it, or look one name up. */
export async function listTableMetadata(
  search: Search,
): Promise<{ fields: object[]; records: object[]; total: number }> {
  const { filters = {}, q, full_text, sort, fields, records_format, limit, offset } = search;
  const { name, ...otherFilters } = { name: undefined as unknown, ...filters };
  if (
    q ||
    full_text ||
    sort ||
    fields ||
    records_format !== "objects" ||
    Object.keys(otherFilters).length > 0
  ) {
    throw new AppError("invalid", message("queries.ckan.metadataParameters", { table: TABLE_METADATA }));
  }

  // Nobody has reviewed a table from the command line, so only someone who knows its id finds it.
  const asked =
    name === undefined
      ? { datasetKey: { not: null } }
      : { id: { in: [name].flat().slice(0, 500).map(String) } };
  const where = { AND: [IS_SERVED, asked] };
  const skip = Math.min(offset ?? 0, 1e9);
  const tables = await db.dataTable.findMany({
    where,
    select: { id: true },
    orderBy: { id: "asc" },
    take: limit,
    skip,
  });
  const records = tables.map(({ id }) => ({ _id: id, name: id, alias_of: null }));
  return { fields: FIELDS, records, total: await db.dataTable.count({ where }) };
}
