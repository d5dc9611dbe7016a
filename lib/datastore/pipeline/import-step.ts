import { randomBytes } from "node:crypto";
import { mkdir } from "node:fs/promises";
import type { ReadingChoices } from "@/lib/model/table";
import { dictionaryHash, type ResolvedDictionary } from "../dictionary/resolve-dictionary";
import { budgetLeft, moveDurably, overBudget } from "../disk";
import { problemOf } from "../import-error";
import { rejectedFile, rowsFile, sourceFile } from "../layout";
import { convertCsv } from "../load/convert-csv";
import { currentOf, type StoredDownload, type StoredVersion } from "../table-record";
import type { Lease } from "./lease";
import { retireFiles, sizeOf } from "./table-files";

export interface Build {
  lease: Lease;
  dictionary: ResolvedDictionary | undefined;
  folder: string;
}

type Source = Pick<StoredVersion, "hash" | "bytes" | "url" | "importedAt">;

/** Makes a table of the newest download. If that fails, the version being served stays as it is. */
export async function importStep(build: Build, download: StoredDownload, shownUrl: string): Promise<void> {
  const { lease } = build;
  const choices = JSON.parse(lease.table.choices) as ReadingChoices;
  const importedAt = new Date();
  const source = {
    hash: download.hash,
    bytes: download.bytes,
    url: shownUrl,
    importedAt: importedAt.toISOString(),
  };
  try {
    const { rows, rejected } = await buildVersion(build, source, { encoding: download.charset, ...choices });
    lease.change({ importState: "done", importedAt });
    lease.report({ import: undefined });
    lease.note(`Imported ${counted(rows)}${rejected > 0 ? ` and set ${counted(rejected)} aside` : ""}.`);
  } catch (error) {
    lease.signal.throwIfAborted();
    const problem = problemOf(error);
    lease.change({ importState: "failed" });
    lease.report({ import: problem });
    lease.note(problem.message);
  }
}

/** Makes the served version again from its own file, with another dictionary. Returns why not, if it fails. */
export async function dictionaryStep(build: Build, current: StoredVersion): Promise<string | undefined> {
  const { hash, bytes, url, importedAt, reading } = current;
  try {
    await buildVersion(build, { hash, bytes, url, importedAt }, reading);
    build.lease.note(build.dictionary ? "Applied the dictionary." : "Read the types from the file again.");
  } catch (error) {
    build.lease.signal.throwIfAborted();
    return problemOf(error).message;
  }
}

/** Builds aside. Nothing points at the new files until the lease is saved, which is the swap. */
async function buildVersion(build: Build, source: Source, choices: ReadingChoices): Promise<StoredVersion> {
  const { lease, dictionary, folder } = build;
  const { table, signal } = lease;
  await mkdir(folder, { recursive: true });
  lease.progress = { bytes: 0, totalBytes: source.bytes, rows: 0 };
  const { misfits, rows, rejected, columns, reading, ...files } = await convertCsv({
    source: sourceFile(table.id, source.hash),
    choices,
    dictionary: dictionary?.dictionary,
    folder,
    signal,
    onProgress(share, rowLength) {
      const bytes = Math.round(share * source.bytes);
      lease.progress = { bytes, totalBytes: source.bytes, rows: Math.round(bytes / rowLength) };
    },
  });

  const bytes = source.bytes + (await sizeOf([files.rowsFile, files.rejectedFile]));
  if (bytes > (await budgetLeft(table.diskKilobytes))) throw overBudget();

  const version = randomBytes(8).toString("hex");
  signal.throwIfAborted();
  await moveDurably(files.rowsFile, rowsFile(table.id, version));
  if (rejected > 0) await moveDurably(files.rejectedFile, rejectedFile(table.id, version));
  await retireFiles(table.id, currentOf(table));

  const hash = dictionaryHash(dictionary?.dictionary, columns);
  const current = { ...source, version, rows, rejected, columns, reading, misfits, dictionaryHash: hash };
  lease.change({ current: JSON.stringify(current) });
  return current;
}

function counted(rows: number): string {
  return `${rows.toLocaleString("en")} ${rows === 1 ? "row" : "rows"}`;
}
