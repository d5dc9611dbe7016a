import { readParameters, type CkanParameters } from "@/lib/model/ckan-action";
import { store } from "@/lib/storage/store";
import { requireTable } from "../../query/require-table";
import { describeField, fieldsOf } from "./fields";
import { Resource, tidy } from "./parameters";

export async function datastoreInfo(parameters: CkanParameters): Promise<object> {
  const table = await requireTable({ id: readParameters(Resource, tidy(parameters)).resource_id });
  const size = await (await store()).size(table.file);
  const [, ...fields] = fieldsOf(table).map(describeField);
  const unindexed = { notnull: false, index_name: null, is_index: false, uniquekey: false };
  return {
    meta: { id: table.id, count: table.rows, table_type: "BASE TABLE", size, idx_size: 0, aliases: [] },
    fields: fields.map((field) => ({ ...field, schema: { native_type: field.type, ...unindexed } })),
    outdated: table.outdated || undefined,
  };
}
