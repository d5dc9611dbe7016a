import { z } from "zod";
import {
  dropImports,
  ImportTargets,
  listImports,
  startImports,
  summariseImport,
} from "@/lib/datastore/compat/dkan/imports";
import { DkanRequest, requestSchema } from "@/lib/datastore/compat/dkan/request";
import { downloadQuery, runQuery } from "@/lib/datastore/compat/dkan/run-query";
import { runSql, SqlRequest } from "@/lib/datastore/compat/dkan/run-sql";
import { requireTable } from "@/lib/datastore/query/require-table";
import type { ServedTable } from "@/lib/datastore/served-table";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { ById, Id } from "@/lib/model/paging";
import { publicCallerOf } from "../caller";
import { editRoute, route, type Route } from "../route";

const READS = ["GET", "POST"] as const;
const Nothing = z.object({});
const QueryAtPath = DkanRequest.extend({
  tableId: Id.optional(),
  datasetId: Id.optional(),
  index: z.string().optional(),
});

async function tableAt({
  tableId,
  datasetId,
  index = "",
}: Omit<z.infer<typeof QueryAtPath>, keyof DkanRequest>): Promise<ServedTable | undefined> {
  if (tableId) return requireTable({ id: tableId });
  if (!datasetId) return undefined;
  if (!/^\d{1,6}$/.test(index)) throw new AppError("not_found", message("queries.dkan.badIndex"));
  return requireTable({ datasetId, index: Number(index) });
}

const queryRoutes = ["/query", "/query/{tableId}", "/query/{datasetId}/{index}"].flatMap((base) =>
  READS.flatMap((method) =>
    [
      { path: base, summary: "Query a table", run: runQuery },
      { path: `${base}/download`, summary: "Download a query's rows", run: downloadQuery },
    ].map(({ run, ...spec }) =>
      route(
        { ...spec, method, access: "public", input: QueryAtPath },
        async (_actor, { tableId, datasetId, index, ...query }, request) =>
          run(query, await tableAt({ tableId, datasetId, index }), await publicCallerOf(request)),
      ),
    ),
  ),
);

/** Everything below /api/1/datastore. */
export const dkanRoutes: Route[] = [
  ...queryRoutes,
  route(
    { method: "GET", path: "/query/schema", summary: "Describe a query", access: "public", input: Nothing },
    async () => Response.json(requestSchema()),
  ),
  ...READS.map((method) =>
    route(
      { method, path: "/sql", summary: "Query in bracket syntax", access: "public", input: SqlRequest },
      async (_actor, input, request) => runSql(input, await publicCallerOf(request)),
    ),
  ),
  route(
    { method: "GET", path: "/imports/{id}", summary: "Describe a table", access: "public", input: ById },
    async (_actor, { id }) => Response.json(await summariseImport(id)),
  ),
  editRoute(
    { method: "DELETE", path: "/imports/{id}", summary: "Drop a table", access: "table.manage", input: ById },
    async (actor, { id }, ifMatch) => Response.json(await dropImports(actor, { resource_id: id }, ifMatch)),
  ),
  route(
    { method: "GET", path: "/imports", summary: "List imports", access: "table.manage", input: Nothing },
    async (actor) => Response.json(await listImports(actor)),
  ),
  editRoute(
    {
      method: "POST",
      path: "/imports",
      summary: "Import again",
      access: "table.manage",
      input: ImportTargets,
    },
    async (actor, targets, ifMatch, { signal }) =>
      Response.json(await startImports(actor, targets, ifMatch, signal)),
  ),
  editRoute(
    {
      method: "DELETE",
      path: "/imports",
      summary: "Drop tables",
      access: "table.manage",
      input: ImportTargets,
    },
    async (actor, targets, ifMatch) => Response.json(await dropImports(actor, targets, ifMatch)),
  ),
];
