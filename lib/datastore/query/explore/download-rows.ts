import type { DownloadRows } from "@/lib/model/table-query";
import type { Download } from "../download";
import { headerOf } from "../query";
import { requireTable } from "../require-table";
import { writeRows } from "../write-rows";
import { queryOfView } from "./view";

export async function downloadRows(
  { format, ...view }: DownloadRows,
  signal?: AbortSignal,
): Promise<Download> {
  const table = await requireTable({ id: view.id });
  const query = queryOfView(table, view);
  const name = table.title.replace(/\.[ct]sv$/i, "").slice(0, 80) || "table";
  return { name, format, pieces: writeRows(query, format, { titles: query.select.map(headerOf), signal }) };
}
