import { config } from "@/lib/config";
import { db, type Rows, transaction } from "@/lib/db";
import { message, type Message } from "@/lib/messages/message";
import { fromStored } from "@/lib/messages/stored";
import { wordsOf } from "@/lib/model/errors";
import { collectIfPossible } from "@/lib/storage/collect-files";
import { kilobytesOf } from "@/lib/storage/inventory";
import { withWorkFolder } from "@/lib/storage/scratch";
import { StoreError } from "@/lib/storage/store";
import type { Lease } from "@/lib/tasks/lease";
import { MAX_CRASHES } from "@/lib/tasks/run-task";
import type { Handler } from "@/lib/tasks/task";
import { reportOn } from "../dictionary/report";
import {
  dictionaryHash,
  fetchDictionary,
  resolveDictionary,
  type ResolvedDictionary,
} from "../dictionary/resolve-dictionary";
import { deleteTables } from "../erase-tables";
import { NOTHING_HELD } from "../held-version";
import { ImportError, problemOf } from "../import-error";
import {
  currentOf,
  dictionaryOf,
  downloadOf,
  problemsOf,
  type StoredDictionary,
  type StoredDownload,
  type StoredVersion,
} from "../table-record";
import { downloadStep } from "./download-step";
import { fileSourceOf, type FileSource } from "./file-source";
import { dictionaryStep, importStep } from "./import-step";
import { acceptIfStillSmall, nextLookAtHeld } from "./place-version";
import { isOutstanding, DOWNLOAD, type Download, IMPORT, type Import } from "./queue";
import { filesInUse, keptDownload } from "./table-files";
import { TableWork } from "./table-work";

/** Failures that are not the file's fault, so the same file deserves another try. */
const CIRCUMSTANCES = ["budget", "disk-full"];

const RETRY_SECONDS = [1, 10];
const MOST_SECONDS_FOR_STORE = 300;

export const downloadHandler: Handler<Download> = {
  ...DOWNLOAD,
  slots: () => config().HARVEST_CONCURRENCY,
  // A dead link fails at once and costs three writes, and there may be thousands.
  paceMs: 25,
  run: ({ id, isCommand }, lease) =>
    isCommand
      ? discardTable(id)
      : workOn(id, lease, async (work, origin, folder) => {
          const fetched = await fetchOutstanding(work, origin, folder);
          if (await needsImportSlot(work.table)) await work.queueImport(fetched);
          else await complete(work, origin, folder, fetched);
        }),
  retrySeconds: RETRY_SECONDS,
  abandon: giveUp,
};

export const importHandler: Handler<Import> = {
  ...IMPORT,
  slots: () => config().HARVEST_IMPORT_CONCURRENCY,
  run: (fetched, lease) =>
    workOn(fetched.id, lease, (work, origin, folder) => complete(work, origin, folder, fetched)),
  retrySeconds: RETRY_SECONDS,
  abandon: giveUp,
};

/** Both tasks' work in one, for a command that has the file's login. */
export function importNow(work: TableWork, origin: FileSource): Promise<void> {
  return withFolder(work, async (folder) =>
    complete(work, origin, folder, await fetchOutstanding(work, origin, folder)),
  );
}

export async function discardTable(id: string): Promise<void> {
  await transaction((tx) => deleteTables(tx, [id]));
  await collectIfPossible();
}

async function workOn(
  id: string,
  lease: Lease,
  steps: (work: TableWork, origin: FileSource, folder: string) => Promise<void>,
): Promise<void> {
  const table = await db.dataTable.findUnique({ where: { id } });
  if (!table) return;
  const work = new TableWork(table, lease);
  const origin = await fileSourceOf(table);
  if (!origin) return work.finish(nextLookAtHeld(table));
  if (lease.task.crashes > 0 && table.step !== "check") work.note(message("datastore.event.resumed"));
  const wasWaiting = problemsOf(table).store !== undefined;
  await withFolder(work, (folder) => steps(work, origin, folder)).catch((error: unknown) => {
    if (!(error instanceof StoreError)) throw error;
    return waitForStore(id, lease, error, wasWaiting);
  });
}

/** The table stays as it was last saved, and what is owed stays owed, for as long as the store is away. */
async function waitForStore(id: string, lease: Lease, error: StoreError, wasWaiting: boolean): Promise<void> {
  const table = await db.dataTable.findUnique({ where: { id } });
  if (!table) return;
  const work = new TableWork(table, lease);
  const problem = problemOf(error);
  work.report({ store: problem });
  if (!wasWaiting) work.note(problem.message);
  const seconds = Math.min(5 * 2 ** (lease.task.attempt - 1), MOST_SECONDS_FOR_STORE);
  await work.postpone(new Date(Date.now() + seconds * 1000));
}

async function withFolder(work: TableWork, steps: (folder: string) => Promise<void>): Promise<void> {
  const { id, attempt } = work.lease.task;
  try {
    await work.begin();
    await withWorkFolder(steps, `${id}.${attempt}`);
  } catch (error) {
    if (work.lease.stopping.aborted) await work.putDown();
    throw error;
  } finally {
    await work.discardUnnamedFiles();
  }
}

/** A table's states say what is owed: download, import, dictionary. Each is safe to repeat. */
async function fetchOutstanding(work: TableWork, origin: FileSource, folder: string): Promise<Import> {
  const { table } = work;
  if (table.cause && table.step !== "check" && work.lease.task.crashes === 0)
    work.note(message("datastore.event.began", { cause: fromStored(table.cause) }));
  if (CIRCUMSTANCES.includes(problemsOf(table).import?.code ?? "")) work.change({ importState: "waiting" });
  const retryAt = (await needsDownload(work)) ? await downloadStep(work, origin, folder) : undefined;
  const hasRows = importable(table) ?? table.current;
  return {
    id: table.id,
    retryAt,
    dictionaryError: hasRows ? await refreshLinkedDictionary(work, origin) : undefined,
  };
}

function importable(table: Rows.DataTable): StoredDownload | undefined {
  const download = downloadOf(table);
  return download?.url === table.url && isOutstanding(table.importState) ? download : undefined;
}

/** A held version that comes due may have missed a dictionary. */
async function needsImportSlot(table: Rows.DataTable): Promise<boolean> {
  if (importable(table) ?? table.held) return true;
  const current = currentOf(table);
  return current !== null && !isMadeWith(current, await resolveDictionary(table, db));
}

function isMadeWith(version: StoredVersion, resolved: ResolvedDictionary | undefined): boolean {
  return version.dictionaryHash === dictionaryHash(resolved?.dictionary, version.columns);
}

async function complete(work: TableWork, origin: FileSource, folder: string, fetched: Import): Promise<void> {
  const { table } = work;
  await buildOutstanding(work, origin, folder, fetched.dictionaryError);
  if (table.download && downloadOf(table)?.url !== table.url) work.change({ download: null });
  work.change({ diskKilobytes: await kilobytesOf(filesInUse(table)) });
  await work.finish(fetched.retryAt ?? nextLookAtHeld(table));
}

async function giveUp({ id, isCommand }: Download, lease: Lease, error?: unknown): Promise<void> {
  if (isCommand) return discardTable(id);
  const table = await db.dataTable.findUnique({ where: { id } });
  if (!table) return;
  const work = new TableWork(table, lease);
  const crashed = message("tasks.tableAbandoned", { times: MAX_CRASHES });
  const problem = problemOf(error ?? new ImportError("crashed", crashed));
  const downloadState = isOutstanding(table.downloadState) ? "failed" : table.downloadState;
  work.change({ downloadState, importState: "failed", ...NOTHING_HELD });
  work.report({ import: problem });
  work.note(problem.message);
  await work.finish();
}

async function needsDownload({ table }: TableWork): Promise<boolean> {
  return table.step === "check" || isOutstanding(table.downloadState) || !(await keptDownload(table));
}

async function buildOutstanding(
  work: TableWork,
  origin: FileSource,
  folder: string,
  linkError?: Message,
): Promise<void> {
  const { table } = work;
  const download = importable(table);
  if (!download && !table.current) return;

  let error = linkError;
  const dictionary = await resolveDictionary(table, db);
  if (download) await importStep({ work, dictionary, folder }, download, origin);
  acceptIfStillSmall(work);

  const current = currentOf(table);
  if (!current) return;
  if (!isMadeWith(current, dictionary)) {
    error = (await dictionaryStep({ work, dictionary, folder }, current)) ?? error;
  }
  const report = reportOn(currentOf(table) ?? current, dictionary, error);
  const outcome = report?.error || report?.misfits.length ? "failed" : "done";
  work.change({
    dictionaryState: report ? outcome : "none",
    dictionaryReport: report && JSON.stringify(report),
  });
}

/** Returns why the link could not be read. The last copy then stays in use. */
async function refreshLinkedDictionary(work: TableWork, origin: FileSource): Promise<Message | undefined> {
  const { table, signal } = work;
  if (!table.dictionaryUrl || dictionaryOf(table)?.source === "own") return;
  try {
    const dictionary = await fetchDictionary(table.dictionaryUrl, table.url, { ...origin.client, signal });
    work.change({ dictionary: JSON.stringify({ source: "linked", dictionary } satisfies StoredDictionary) });
  } catch (error) {
    signal.throwIfAborted();
    return wordsOf(error);
  }
}
