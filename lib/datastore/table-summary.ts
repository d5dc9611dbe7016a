import type { Rows } from "@/lib/db";
import { say } from "@/lib/messages/say";
import type {
  Column,
  DictionaryReport,
  TableProblem,
  TableSummary,
  TableVersion,
} from "@/lib/model/table/table";
import {
  currentOf,
  dictionaryReportOf,
  isOutdated,
  stateOf,
  type StoredColumn,
  type StoredProblem,
  type StoredVersion,
} from "./table-record";
import { presentUrl } from "./uploads/present-url";

// What a table's record holds, in words and as the API shows it.

/** `protocol` is that of the table's repository, if it has one. */
export function summaryOf(table: Rows.DataTable, protocol?: string): TableSummary {
  const { id, position, title, url } = table;
  const summary = { id, position, title, url: presentUrl(url, protocol), state: stateOf(table) };
  const stored = currentOf(table);
  if (!stored) return { ...summary, current: null, outdated: false };
  return { ...summary, current: showVersion(stored, protocol), outdated: isOutdated(table, stored) };
}

export function showVersion(stored: StoredVersion, protocol: string | undefined): TableVersion {
  const { url, importedAt, bytes, rows, rejected, columns, reading } = stored;
  return {
    url: presentUrl(url, protocol),
    importedAt,
    bytes,
    rows,
    rejected,
    columns: columns.map(showColumn),
    reading,
  };
}

export function showColumn({ note, ...column }: StoredColumn): Column {
  return note ? { ...column, note: say(note) } : column;
}

export function showProblem(problem: StoredProblem): TableProblem {
  return { ...problem, message: say(problem.message), remedy: say(problem.remedy) };
}

export function showDictionaryReport(table: Rows.DataTable): DictionaryReport | null {
  const report = dictionaryReportOf(table);
  if (!report) return null;
  const { error, ...rest } = report;
  return error ? { ...rest, error: say(error) } : rest;
}
