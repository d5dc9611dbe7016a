import { z } from "zod";
import type { Prisma, Rows } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import type { Message } from "@/lib/messages/message";
import { StoredMessage } from "@/lib/messages/stored";
import { Dictionary } from "@/lib/model/table/dictionary";
import {
  Column,
  DictionaryReport,
  Misfit,
  ReadingChoices,
  TableEvent,
  TableProblem,
  TableVersion,
  type TableState,
} from "@/lib/model/table/table";

const EVENTS_KEPT = 20;

const StoredColumn = Column.extend({ note: StoredMessage.optional() });
export type StoredColumn = z.infer<typeof StoredColumn>;

/** `DataTable.current`. */
const StoredVersion = TableVersion.extend({
  columns: z.array(StoredColumn),
  /** Names its files. */
  version: z.string(),
  /** Of the CSV file that it was made from. */
  hash: z.string(),
  /** Names the stored copy of that file. */
  copy: z.string().optional(),
  /** Of the dictionary fields that were applied. */
  dictionaryHash: z.string().optional(),
  misfits: z.array(Misfit).optional(),
});
export type StoredVersion = z.infer<typeof StoredVersion>;

/** `DataTable.held`: made from the newest download, and kept from replacing the current version. */
const StoredHeldVersion = z.object({
  version: StoredVersion,
  loss: z.object({ of: z.enum(["columns", "rows"]), reason: StoredMessage }),
});
export type StoredHeldVersion = z.infer<typeof StoredHeldVersion>;

/** `DataTable.download`: the newest file, whether or not it made a table. */
const StoredDownload = z.object({
  url: z.string(),
  /** Of its content; or of what `LocalFile.describe` knows, if it needed no download. */
  hash: z.string(),
  /** Names its stored copy. */
  copy: z.string().optional(),
  bytes: z.number(),
  charset: z.string().optional(),
  validators: z.object({ etag: z.string(), lastModified: z.string() }).partial().optional(),
});
export type StoredDownload = z.infer<typeof StoredDownload>;

const StoredProblem = TableProblem.extend({ message: StoredMessage, remedy: StoredMessage });
export type StoredProblem = z.infer<typeof StoredProblem>;

/** `DataTable.problem`. A download that works again must not hide that its file is still bad. */
const StoredProblems = z.object({
  download: StoredProblem.optional(),
  import: StoredProblem.optional(),
  /** The work waits for the file store. */
  store: StoredProblem.optional(),
  /** Downloads in a row that failed for a passing reason. */
  tries: z.number().optional(),
});
export type StoredProblems = z.infer<typeof StoredProblems>;

/** `DataTable.dictionary`. A linked one is a copy, for when its link does not answer. */
const StoredDictionary = z.object({ source: z.enum(["own", "linked"]), dictionary: Dictionary });
export type StoredDictionary = z.infer<typeof StoredDictionary>;

/** `DataTable.dictionaryReport`. */
const StoredReport = DictionaryReport.extend({ error: StoredMessage.optional() });
export type StoredReport = z.infer<typeof StoredReport>;

/** `DataTable.log`. */
const StoredEvents = z.array(TableEvent.extend({ message: StoredMessage }));

type Having<Name extends keyof Rows.DataTable> = Pick<Rows.DataTable, Name>;

export function currentOf(table: Having<"current">): StoredVersion | null {
  return parseJsonColumn(StoredVersion, table.current);
}

export function heldOf(table: Having<"held">): StoredHeldVersion | null {
  return parseJsonColumn(StoredHeldVersion, table.held);
}

export function downloadOf(table: Having<"download">): StoredDownload | null {
  return parseJsonColumn(StoredDownload, table.download);
}

export function choicesOf(table: Having<"choices">): ReadingChoices {
  return parseJsonColumn(ReadingChoices, table.choices);
}

export function problemsOf(table: Having<"problem">): StoredProblems {
  return parseJsonColumn(StoredProblems, table.problem) ?? {};
}

/** The one to show. */
export function chiefProblem(problems: StoredProblems): StoredProblem | undefined {
  return problems.download ?? problems.import ?? problems.store;
}

export function dictionaryOf(table: Having<"dictionary">): StoredDictionary | null {
  return parseJsonColumn(StoredDictionary, table.dictionary);
}

export function dictionaryReportOf(table: Having<"dictionaryReport">): StoredReport | null {
  return parseJsonColumn(StoredReport, table.dictionaryReport);
}

export function eventsOf(table: Having<"log">): z.infer<typeof StoredEvents> {
  return parseJsonColumn(StoredEvents, table.log);
}

export function withEvent(table: Having<"log">, message: Message): string {
  return JSON.stringify([...eventsOf(table), { at: new Date().toISOString(), message }].slice(-EVENTS_KEPT));
}

/** A routine check for new content is not worth showing as work. */
const WORK = ["download", "import", "dictionary"];
const AT_REST = { droppedAt: null, OR: [{ step: null }, { step: "check" }] };

/** `stateOf`, as filters. */
export const IN_STATE: Record<TableState, Prisma.DataTableWhereInput> = {
  dropped: { droppedAt: { not: null } },
  running: { step: { in: WORK }, startedAt: { not: null } },
  waiting: {
    OR: [
      { step: { in: WORK }, startedAt: null },
      { ...AT_REST, problemCode: null, current: null },
    ],
  },
  failed: { ...AT_REST, problemCode: { not: null } },
  held: { ...AT_REST, problemCode: null, held: { not: null } },
  ready: { ...AT_REST, problemCode: null, held: null, current: { not: null } },
};

export function stateOf(table: Rows.DataTable): TableState {
  if (table.droppedAt) return "dropped";
  if (WORK.includes(table.step ?? "")) return table.startedAt ? "running" : "waiting";
  if (table.problemCode) return "failed";
  if (table.held) return "held";
  return table.current ? "ready" : "waiting";
}

export function isOutdated(table: Rows.DataTable, current: StoredVersion): boolean {
  const download = downloadOf(table);
  const wasRefused = ["not-csv", "too-large"].includes(table.problemCode ?? "");
  return wasRefused || download?.url !== table.url || download.hash !== current.hash;
}
