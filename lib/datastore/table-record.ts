import type { Rows } from "@/lib/db";
import type { TableState, TableSummary, TableVersion } from "@/lib/model/table";

/** `DataTable.current`. */
export interface StoredVersion extends TableVersion {
  /** Names its files. */
  version: string;
  /** Of the CSV file that it was made from. */
  hash: string;
}

export function parseJson<Value>(text: string | null): Value | null {
  return text === null ? null : (JSON.parse(text) as Value);
}

export function currentOf(table: Pick<Rows.DataTable, "current">): StoredVersion | null {
  return parseJson(table.current);
}

function stateOf(table: Rows.DataTable): TableState {
  if (table.droppedAt) return "dropped";
  if (table.problemCode) return "failed";
  return table.importState === "done" ? "ready" : "waiting";
}

export function summaryOf(table: Rows.DataTable): TableSummary {
  const current = currentOf(table);
  const { id, position, title, url } = table;
  return {
    id,
    position,
    title,
    url,
    state: stateOf(table),
    current,
    outdated: !!current && current.url !== url,
  };
}
