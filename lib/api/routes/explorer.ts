import { sendDownload } from "@/lib/datastore/query/download";
import { chartRows } from "@/lib/datastore/query/explore/chart-rows";
import { downloadRows } from "@/lib/datastore/query/explore/download-rows";
import { listRows } from "@/lib/datastore/query/explore/list-rows";
import { summariseColumns } from "@/lib/datastore/query/explore/summarise-columns";
import { listOf } from "@/lib/model/paging";
import {
  ChartRows,
  ColumnSummary,
  Distribution,
  DownloadRows,
  ListRows,
  RowList,
  SummariseColumns,
} from "@/lib/model/table-query";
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
    (_actor, input, { signal }) => listRows(input, signal),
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
    async (_actor, input, request) => sendDownload(await downloadRows(input, request.signal), request),
  ),
  route(
    {
      method: "GET",
      path: "/tables/{id}/summary",
      summary: "Summarise a table's columns, each with its commonest values or a histogram",
      access: "public",
      input: SummariseColumns,
      output: listOf(ColumnSummary),
    },
    (_actor, input, { signal }) => summariseColumns(input, signal),
  ),
  route(
    {
      method: "GET",
      path: "/tables/{id}/chart",
      summary: "Count or measure a table's rows by the values or ranges of one column",
      access: "public",
      input: ChartRows,
      output: Distribution,
    },
    (_actor, input, { signal }) => chartRows(input, signal),
  ),
];
