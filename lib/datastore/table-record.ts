import type { Prisma, Rows } from "@/lib/db";
import type { Validators } from "@/lib/http/types";
import type { Dictionary } from "@/lib/model/dictionary";
import {
  TableVersion,
  type Misfit,
  type TableEvent,
  type TableProblem,
  type TableState,
  type TableSummary,
} from "@/lib/model/table";

const EVENTS_KEPT = 20;

/** `DataTable.current`. */
export interface StoredVersion extends TableVersion {
  /** Names its files. */
  version: string;
  /** Of the CSV file that it was made from. */
  hash: string;
  /** Of the dictionary fields that were applied. */
  dictionaryHash?: string;
  misfits?: Misfit[];
}

/** `DataTable.download`: the newest file, whether or not it made a table. */
export interface StoredDownload {
  url: string;
  /** Of its content; or of its size and times, if it is on this machine. */
  hash: string;
  bytes: number;
  charset?: string;
  validators?: Validators;
}

/** `DataTable.problem`. A download that works again must not hide that its file is still bad. */
export interface StoredProblems {
  download?: TableProblem;
  import?: TableProblem;
  /** Downloads in a row that failed for a passing reason. */
  tries?: number;
}

/** `DataTable.dictionary`. A linked one is a copy, for when its link does not answer. */
export interface StoredDictionary {
  source: "own" | "linked";
  dictionary: Dictionary;
}

export function parseJson<Value>(text: string | null): Value | null {
  return text === null ? null : (JSON.parse(text) as Value);
}

export function currentOf(table: Pick<Rows.DataTable, "current">): StoredVersion | null {
  return parseJson(table.current);
}

export function downloadOf(table: Pick<Rows.DataTable, "download">): StoredDownload | null {
  return parseJson(table.download);
}

export function problemsOf(table: Pick<Rows.DataTable, "problem">): StoredProblems {
  return parseJson(table.problem) ?? {};
}

export function withEvent(log: string, message: string): string {
  const events = [...(JSON.parse(log) as TableEvent[]), { at: new Date().toISOString(), message }];
  return JSON.stringify(events.slice(-EVENTS_KEPT));
}

/** A routine check for new content is not worth showing as work. */
const WORK = ["download", "import", "dictionary"];
const AT_REST = { droppedAt: null, OR: [{ step: null }, { step: "check" }] };

/** `stateOf`, as filters. */
export const IN_STATE: Record<TableState, Prisma.DataTableWhereInput> = {
  dropped: { droppedAt: { not: null } },
  running: { step: { in: WORK }, leaseExpiresAt: { not: null } },
  waiting: {
    OR: [
      { step: { in: WORK }, leaseExpiresAt: null },
      { ...AT_REST, problemCode: null, current: null },
    ],
  },
  failed: { ...AT_REST, problemCode: { not: null } },
  ready: { ...AT_REST, problemCode: null, current: { not: null } },
};

function stateOf(table: Rows.DataTable): TableState {
  if (table.droppedAt) return "dropped";
  if (WORK.includes(table.step ?? "")) return table.leaseExpiresAt ? "running" : "waiting";
  if (table.problemCode) return "failed";
  return table.current ? "ready" : "waiting";
}

function isOutdated(table: Rows.DataTable, current: StoredVersion): boolean {
  const download = downloadOf(table);
  const wasRefused = ["not-csv", "too-large"].includes(table.problemCode ?? "");
  return wasRefused || download?.url !== table.url || download.hash !== current.hash;
}

export function summaryOf(table: Rows.DataTable): TableSummary {
  const { id, position, title, url } = table;
  const summary = { id, position, title, url, state: stateOf(table) };
  const current = currentOf(table);
  if (!current) return { ...summary, current, outdated: false };
  return { ...summary, current: TableVersion.parse(current), outdated: isOutdated(table, current) };
}
