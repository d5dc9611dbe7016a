import { z } from "zod";
import { config } from "@/lib/config";
import type { Caller } from "@/lib/model/account/caller";
import { outdatedHeaders, sendRows } from "../../query/download";
import { ROW_COUNT, type Output, type Query } from "../../query/query";
import { readPage } from "../../query/read-page";
import { requireTable } from "../../query/require-table";
import { writeJsonArray } from "../../query/write-rows";
import type { ServedTable } from "../../served-table";
import { labelsOf } from "../labels";
import { parseBracketQuery, type BracketQuery } from "./parse-sql";
import { Scope, wholeRow } from "./scope";

// In a query string it is enough to name it.
const Wish = z
  .unknown()
  .transform((value) => value !== undefined && value !== null && value !== false)
  .optional();

export const SqlRequest = z.object({
  query: z.string().max(20_000),
  show_db_columns: Wish,
  "show-db-columns": Wish,
});

export async function runSql(asked: z.infer<typeof SqlRequest>, caller: Caller): Promise<Response> {
  const parsed = parseBracketQuery(asked.query);
  const table = await requireTable({ id: parsed.tableId });
  const query = translate(parsed, table, Boolean(asked.show_db_columns || asked["show-db-columns"]));
  const { outdated } = table;

  // Scripts count on getting every row when they set no limit, so those are streamed.
  if (query.limit === undefined && parsed.select !== "count") {
    return sendRows(
      { format: "json", pieces: writeJsonArray(query, "json-object", { caller }), outdated },
      caller,
    );
  }
  const { lines } = await readPage(query, { format: "json-object", count: false, caller });
  const headers = { "content-type": "application/json", ...outdatedHeaders(outdated) };
  return new Response(`[${lines.join(",")}]`, { headers });
}

function translate(parsed: BracketQuery, table: ServedTable, byName: boolean): Query {
  const { select, where, sorts, limit, offset } = parsed;
  const scope = new Scope([{ table, alias: "t" }]);
  const labels = labelsOf(table.columns);

  const chosen = (): Output[] => {
    if (select === "count") return [{ name: "expression", expression: ROW_COUNT }];
    if (select !== "*")
      return select.map((name) => ({ name, expression: scope.resolve({ property: name }) }));
    return wholeRow(table, byName);
  };
  return {
    table,
    select: chosen().map(({ name, expression }) => ({
      name: (!byName && expression.kind === "column" && labels[expression.index]) || name,
      expression,
      asText: true,
    })),
    where: where.map(({ column, value }) => ({
      kind: "in",
      of: scope.resolve({ property: column }),
      values: [value],
      ignoreCase: true,
    })),
    sorts: (select === "count" ? [] : sorts).map(({ column, descending }) => ({
      by: scope.resolve({ property: column }),
      descending,
      emptyFirst: !descending,
    })),
    limit: limit === undefined ? undefined : Math.min(limit, config().HARVEST_QUERY_ROWS_LIMIT),
    offset,
  };
}
