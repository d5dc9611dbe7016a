import type { Caller } from "@/lib/model/account/caller";
import type { DownloadRows, ListRows, RowList } from "@/lib/model/table/query";
import type { Download } from "../download";
import { headerOf } from "../query";
import { readPage, toCells, toObjects } from "../read-page";
import { requireTable } from "../require-table";
import { writeRows } from "../write-rows";
import { queryOfView } from "./view";

export async function listRows({ limit, offset, ...view }: ListRows, caller?: Caller): Promise<RowList> {
  const table = await requireTable({ id: view.id });
  const query = { ...queryOfView(table, view), limit, offset };
  const { lines, total = 0 } = await readPage(query, { count: true, caller });
  return {
    items: toObjects(query.select, toCells(lines)),
    total,
    columns: table.columns,
    tableRows: table.rows,
    outdated: table.outdated,
  };
}

export async function downloadRows({ format, ...view }: DownloadRows, caller?: Caller): Promise<Download> {
  const table = await requireTable({ id: view.id });
  const query = queryOfView(table, view);
  const name = table.title.replace(/\.[ct]sv$/i, "").slice(0, 80) || "table";
  const pieces = writeRows(query, format, { titles: query.select.map(headerOf), caller });
  return { name, format, pieces, outdated: table.outdated };
}
