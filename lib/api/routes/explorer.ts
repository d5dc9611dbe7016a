import { sendRows } from "@/lib/datastore/query/download";
import { chartRows } from "@/lib/datastore/query/explore/chart-rows";
import { downloadRows, listRows } from "@/lib/datastore/query/explore/list-rows";
import { summariseColumns } from "@/lib/datastore/query/explore/summarise-columns";
import {
  Chart,
  ChartRows,
  DownloadRows,
  ListRows,
  RowList,
  SummariseColumns,
  SummaryList,
} from "@/lib/model/table/query";
import { callerOf } from "../caller";
import { route, type Route } from "../route";

export const explorerRoutes: Route[] = [
  route(
    {
      method: "GET",
      path: "/tables/{id}/rows",
      summary: "Filter, search, sort and page a table's rows",
      access: "public",
      input: ListRows,
      output: RowList,
    },
    (actor, input, request) => listRows(input, callerOf(actor, request)),
  ),
  route(
    {
      method: "GET",
      path: "/tables/{id}/download",
      summary: "Download a table, or a view of it, as CSV, TSV, JSON Lines or Parquet",
      access: "public",
      input: DownloadRows,
      output: "text/csv",
    },
    async (actor, input, request) => {
      const caller = callerOf(actor, request);
      return sendRows(await downloadRows(input, caller), caller);
    },
  ),
  route(
    {
      method: "GET",
      path: "/tables/{id}/summary",
      summary: "Summarise a table's columns, each with its commonest values or a histogram",
      access: "public",
      input: SummariseColumns,
      output: SummaryList,
    },
    (actor, input, request) => summariseColumns(input, callerOf(actor, request)),
  ),
  route(
    {
      method: "GET",
      path: "/tables/{id}/chart",
      summary: "Count or measure a table's rows by the values or ranges of one column",
      access: "public",
      input: ChartRows,
      output: Chart,
    },
    (actor, input, request) => chartRows(input, callerOf(actor, request)),
  ),
];
