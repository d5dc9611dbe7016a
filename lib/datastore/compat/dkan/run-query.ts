import { config } from "@/lib/config";
import { message } from "@/lib/messages/message";
import type { Caller } from "@/lib/model/account/caller";
import { AppError } from "@/lib/model/errors";
import { sendRows } from "../../query/download";
import { columnOf, headerOf, type Query } from "../../query/query";
import { readPage } from "../../query/read-page";
import { requireTable } from "../../query/require-table";
import { writeRows, type FileFormat } from "../../query/write-rows";
import type { ServedTable } from "../../served-table";
import type { DkanRequest } from "./request";
import { fieldsOf } from "./schema";
import { RECORD_NUMBER, type Resource, wholeRow } from "./scope";
import { translateQuery } from "./translate";

type Resources = [Resource, ...Resource[]];

/** `table` is the one that the path names, if it names one. */
export async function runQuery(
  given: DkanRequest,
  table: ServedTable | undefined,
  caller: Caller,
): Promise<Response> {
  const most = config().HARVEST_QUERY_ROWS_LIMIT;
  const asked = { ...given, limit: given.limit ?? most };
  if (asked.limit > most) throw new AppError("invalid", message("queries.dkan.limitTooHigh", { most }));

  const resources = await resourcesOf(asked, table);
  const query = translateQuery(asked, resources);
  if (asked.format !== "json") return send(query, asked.format, resources, caller);

  const { lines, total } = await readPage(asked.results ? query : { ...query, limit: 0 }, {
    format: asked.keys ? "json-object" : "json-array",
    count: asked.count,
    caller,
  });
  const rest = JSON.stringify({
    count: total,
    outdated: isOutdated(resources) || undefined,
    schema: asked.schema ? schemaOf(resources, asked.rowIds) : undefined,
    query: {
      ...asked,
      resources: resources.map(({ table, alias }) => ({ id: table.id, alias })),
      properties: asked.properties?.length ? asked.properties : query.select.map(({ name }) => name),
    },
  });
  // The rows are JSON already, and parsing them would move columns with names like numbers to the front.
  const body = asked.results ? `{"results":[${lines.join(",")}],${rest.slice(1)}` : rest;
  return new Response(body, { headers: { "content-type": "application/json" } });
}

export async function downloadQuery(
  asked: DkanRequest,
  table: ServedTable | undefined,
  caller: Caller,
): Promise<Response> {
  const resources = await resourcesOf(asked, table);
  if (asked.format === "json") throw new AppError("invalid", message("queries.dkan.downloadFormat"));
  const query = translateQuery({ ...asked, limit: asked.limit || undefined }, resources);
  const response = await send(query, asked.format, resources, caller);
  // Private, so that no shared cache outlives a takedown.
  response.headers.set("cache-control", "private, max-age=3600");
  return response;
}

function send(query: Query, format: FileFormat, resources: Resources, caller: Caller): Promise<Response> {
  const select = query.select.map(({ name, expression }) => ({
    name,
    expression,
    pattern: format === "csv" ? columnOf(expression)?.format : undefined,
  }));
  const pieces = writeRows({ ...query, select }, format, {
    titles: select.map(headerOf),
    caller,
  });
  return sendRows({ name: "data", format, pieces, outdated: isOutdated(resources) }, caller);
}

function isOutdated(resources: Resources): boolean {
  return resources.some(({ table }) => table.outdated);
}

async function resourcesOf(
  { resources = [], joins = [] }: DkanRequest,
  table?: ServedTable,
): Promise<Resources> {
  if (table && resources.length + joins.length > 0) {
    throw new AppError("invalid", message("queries.dkan.tableInPath"));
  }
  if (table) return [{ table, alias: "t" }];

  const [main, ...others] = await Promise.all(
    resources.map(async ({ id, alias }) => ({ alias, table: await requireTable({ id }) })),
  );
  if (!main) throw new AppError("invalid", message("queries.dkan.noTable"));
  return [main, ...others];
}

function schemaOf(resources: Resources, rowIds: boolean): object {
  return Object.fromEntries(
    resources.map(({ table }) => [
      table.id,
      { fields: fieldsOf(wholeRow(table, rowIds)), ...(rowIds && { "primary key": [RECORD_NUMBER] }) },
    ]),
  );
}
