import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "@/lib/model/errors";
import { reportOn } from "../dictionary/report";
import { dictionaryHash, fetchDictionary, resolveDictionary } from "../dictionary/resolve-dictionary";
import { remove } from "../disk";
import { ImportError } from "../import-error";
import { downloadsFolder } from "../layout";
import { kilobytes } from "../size-limits";
import { currentOf, downloadOf, parseJson, problemsOf, type StoredDictionary } from "../table-record";
import { downloadStep } from "./download-step";
import { dictionaryStep, importStep } from "./import-step";
import type { Lease } from "./lease";
import { originOf, type Origin } from "./origin";
import { isOwed } from "./queue";
import { filesInUse, keptDownload, sizeOf } from "./table-files";

const MAX_CRASHES = 3;
/** Failures that are not the file's fault, so the same file deserves another try. */
const CIRCUMSTANCES = ["budget", "disk-full"];

/** Does whatever a table's states say is owed: download, import, dictionary. Each is safe to repeat. */
export async function processTable(lease: Lease, knownOrigin?: Origin): Promise<void> {
  const { table } = lease;
  const folder = join(downloadsFolder(), `${table.id}.${table.attempt}`);
  try {
    const origin = knownOrigin ?? (await originOf(table));
    const checkAt = origin && (await takeSteps(lease, origin, folder));
    await lease.finish(checkAt);
  } catch (error) {
    if (!lease.signal.aborted) throw error;
    await lease.giveBack();
  } finally {
    lease.close();
    await remove(folder);
  }
}

async function takeSteps(lease: Lease, origin: Origin, folder: string): Promise<Date | undefined> {
  const { table } = lease;
  let checkAt: Date | undefined;

  if (table.crashes >= MAX_CRASHES) {
    giveUp(lease);
  } else {
    if (table.step !== "check") lease.note(table.crashes > 0 ? "Resumed after a crash." : `${table.cause}.`);
    if (CIRCUMSTANCES.includes(problemsOf(table).import?.code ?? ""))
      lease.change({ importState: "waiting" });
    if (needsDownload(lease)) checkAt = await downloadStep(lease, origin, folder);
    await buildWhatIsOwed(lease, origin, folder);
  }

  if (currentOf(table)?.url !== origin.shownUrl && table.current) {
    lease.change({ current: null, importedAt: null, dictionaryReport: null, dictionaryState: "none" });
    lease.note("Dropped the rows of the earlier link, which the dataset no longer names.");
  }
  if (table.download && downloadOf(table)?.url !== table.url) lease.change({ download: null });
  lease.change({ diskKilobytes: kilobytes(await sizeOf(filesInUse(table))) });
  return checkAt;
}

function giveUp(lease: Lease): void {
  const { problem } = new ImportError(
    "crashed",
    `The worker stopped ${MAX_CRASHES} times while on this file.`,
  );
  const downloadState = isOwed(lease.table.downloadState) ? "failed" : lease.table.downloadState;
  lease.change({ downloadState, importState: "failed" });
  lease.report({ import: problem });
  lease.note(problem.message);
}

function needsDownload({ table }: Lease): boolean {
  return table.step === "check" || isOwed(table.downloadState) || !keptDownload(table);
}

async function buildWhatIsOwed(lease: Lease, origin: Origin, folder: string): Promise<void> {
  const { table } = lease;
  const download = downloadOf(table);
  const canImport = download?.url === table.url && isOwed(table.importState);
  if (!canImport && !table.current) return;

  await mkdir(folder, { recursive: true });
  let error = await refreshLinkedDictionary(lease, origin);
  const dictionary = await resolveDictionary(table);
  if (canImport) await importStep({ lease, dictionary, folder }, download, origin);

  const current = currentOf(table);
  if (current?.url !== origin.shownUrl) return;
  if (current.dictionaryHash !== dictionaryHash(dictionary?.dictionary, current.columns)) {
    error = (await dictionaryStep({ lease, dictionary, folder }, current)) ?? error;
  }
  const report = reportOn(currentOf(table) ?? current, dictionary, error);
  const outcome = report?.error || report?.misfits.length ? "failed" : "done";
  lease.change({
    dictionaryState: report ? outcome : "none",
    dictionaryReport: report && JSON.stringify(report),
  });
}

/** Returns why the link could not be read. The last copy then stays in use. */
async function refreshLinkedDictionary(lease: Lease, origin: Origin): Promise<string | undefined> {
  const { table, signal } = lease;
  if (!table.dictionaryUrl || parseJson<StoredDictionary>(table.dictionary)?.source === "own") return;
  try {
    const dictionary = await fetchDictionary(table.dictionaryUrl, table.url, { ...origin.client, signal });
    lease.change({ dictionary: JSON.stringify({ source: "linked", dictionary } satisfies StoredDictionary) });
  } catch (error) {
    signal.throwIfAborted();
    return messageOf(error);
  }
}
