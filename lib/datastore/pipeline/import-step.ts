import { stat } from "node:fs/promises";
import { message, type Message } from "@/lib/messages/message";
import type { ReadingChoices } from "@/lib/model/table/table";
import { kilobytesOf } from "@/lib/storage/inventory";
import { fileCache, withFile } from "@/lib/storage/local-files";
import { dictionaryHash, type ResolvedDictionary } from "../dictionary/resolve-dictionary";
import { lossIn, NOTHING_HELD } from "../held-version";
import { problemOf } from "../import-error";
import { newFileName, rejectedKey, rowsKey, sourceKey } from "../layout";
import { convertCsv, type ConvertedCsv } from "../load/convert-csv";
import { budgetLeft, overBudget } from "../size-limits";
import { choicesOf, currentOf, type StoredDownload, type StoredVersion } from "../table-record";
import type { FileSource } from "./file-source";
import { requireSameFile, type LocalFile } from "./local-file";
import { placeVersion } from "./place-version";
import { filesOf, keptDownload } from "./table-files";
import type { TableWork } from "./table-work";

export interface Build {
  work: TableWork;
  dictionary: ResolvedDictionary | undefined;
  folder: string;
}

type Source = Pick<StoredVersion, "hash" | "copy" | "bytes" | "url" | "importedAt">;

/** Makes a table of the newest download. If that fails, the version being served stays as it is. */
export async function importStep(build: Build, download: StoredDownload, origin: FileSource): Promise<void> {
  const { work } = build;
  const { table } = work;
  const { hash, bytes, charset } = download;
  const choices = { encoding: charset, ...choicesOf(table) };
  const current = currentOf(table);
  // Reading the old copy again while its link is dead makes the rows no newer.
  const isOldCopy = table.downloadState === "failed" && current?.hash === hash;
  const importedAt = isOldCopy ? current.importedAt : new Date().toISOString();
  try {
    const read = (path: string): Promise<ConvertedCsv> => convert(build, path, bytes, choices);
    const { copy, converted } =
      origin.file && !(await keptDownload(table))
        ? await readAndKeep(work, origin.file, download, read)
        : { copy: download.copy, converted: await readCopy(work, download, read) };
    const source = { hash, copy, bytes, url: origin.shownUrl, importedAt };
    placeVersion(work, await storeVersion(build, source, converted));
    work.change({ importState: "done" });
    work.report({ import: undefined });
  } catch (error) {
    work.throwUnlessFileIsAtFault(error);
    const problem = problemOf(error);
    work.change({ importState: "failed", ...NOTHING_HELD });
    work.report({ import: problem });
    work.note(problem.message);
  }
}

/** Makes the served version again from its own file, with another dictionary. Returns why not, if it fails. */
export async function dictionaryStep(build: Build, current: StoredVersion): Promise<Message | undefined> {
  const { hash, copy, bytes, url, importedAt, reading } = current;
  try {
    const converted = await readCopy(build.work, current, (path) => convert(build, path, bytes, reading));
    const version = await storeVersion(build, { hash, copy, bytes, url, importedAt }, converted);
    build.work.change({ current: JSON.stringify(version) });
    build.work.note(message(`datastore.event.${build.dictionary ? "appliedDictionary" : "inferredAgain"}`));
  } catch (error) {
    build.work.throwUnlessFileIsAtFault(error);
    return problemOf(error).message;
  }
}

type Read = (path: string) => Promise<ConvertedCsv>;

/** A CSV file is seldom read twice, so it leaves the cache afterwards. */
function readCopy(
  { table, signal }: TableWork,
  source: Pick<Source, "hash" | "copy">,
  read: Read,
): Promise<ConvertedCsv> {
  const key = sourceKey(table.id, source);
  return withFile(key, signal, read).finally(() => fileCache()?.forget(key));
}

/** Stores a copy of a file while it is being read. The copy stays even if the file makes no table. */
function readAndKeep(
  work: TableWork,
  file: LocalFile,
  download: StoredDownload,
  read: Read,
): Promise<{ copy: string; converted: ConvertedCsv }> {
  // An earlier try may have used up the name that the download was given.
  const kept = { ...download, copy: newFileName() };
  return file.withPath(work.signal, async (path) => {
    const copying = work.putFile(sourceKey(work.table.id, kept), path, { copy: true });
    const reading = read(path);
    await requireSameFile(file, download, copying, reading);
    work.change({ download: JSON.stringify(kept) });
    return { copy: kept.copy, converted: await reading };
  });
}

function convert(
  { work, dictionary, folder }: Build,
  source: string,
  totalBytes: number,
  choices: ReadingChoices,
): Promise<ConvertedCsv> {
  work.progress = { bytes: 0, totalBytes, rows: 0 };
  return convertCsv({
    source,
    choices,
    dictionary: dictionary?.dictionary,
    folder,
    signal: work.signal,
    onProgress(share, rowLength) {
      const bytes = Math.round(share * totalBytes);
      work.progress = { bytes, totalBytes, rows: Math.round(bytes / rowLength) };
    },
  });
}

/** Nothing points at the new files until the work is saved, which is the swap. */
async function storeVersion(
  { work, dictionary }: Build,
  source: Source,
  { misfits, rows, rejected, columns, reading, ...files }: ConvertedCsv,
): Promise<StoredVersion> {
  const { table } = work;
  const version = newFileName();
  const hash = dictionaryHash(dictionary?.dictionary, columns);
  const stored = { ...source, version, rows, rejected, columns, reading, misfits, dictionaryHash: hash };

  // A version that is held takes its room beside the one that is served.
  const current = currentOf(table);
  const staying = current && lossIn(stored, current) ? filesOf(table.id, current) : [];
  const made = [[rowsKey(table.id, version), files.rowsFile] as const];
  if (rejected > 0) made.push([rejectedKey(table.id, version), files.rejectedFile]);
  let bytes = source.bytes + 1024 * (await kilobytesOf(staying));
  for (const [, file] of made) bytes += (await stat(file)).size;
  if (bytes > (await budgetLeft(table.diskKilobytes))) throw overBudget();
  work.signal.throwIfAborted();

  for (const [key, file] of made) await work.putFile(key, file);
  return stored;
}
