import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { plural } from "@/lib/model/count-words";
import type { ReadingChoices } from "@/lib/model/table";
import { dictionaryHash, type ResolvedDictionary } from "../dictionary/resolve-dictionary";
import { moveDurably } from "../disk";
import { problemOf } from "../import-error";
import { rejectedFile, rowsFile, sourceFile } from "../layout";
import { convertCsv, type ConvertedCsv } from "../load/convert-csv";
import { budgetLeft, overBudget } from "../size-limits";
import { currentOf, type StoredDownload, type StoredVersion } from "../table-record";
import type { Lease } from "./lease";
import { readAndKeep } from "./local-file";
import type { Origin } from "./origin";
import { retireFiles, sizeOf } from "./table-files";

export interface Build {
  lease: Lease;
  dictionary: ResolvedDictionary | undefined;
  folder: string;
}

type Source = Pick<StoredVersion, "hash" | "bytes" | "url" | "importedAt">;

/** Makes a table of the newest download. If that fails, the version being served stays as it is. */
export async function importStep(build: Build, download: StoredDownload, origin: Origin): Promise<void> {
  const { lease, folder } = build;
  const choices = { encoding: download.charset, ...(JSON.parse(lease.table.choices) as ReadingChoices) };
  const target = sourceFile(lease.table.id, download.hash);
  const path = existsSync(target) ? undefined : origin.path;
  const importedAt = new Date();
  const source = {
    hash: download.hash,
    bytes: download.bytes,
    url: origin.shownUrl,
    importedAt: importedAt.toISOString(),
  };
  try {
    const read = (): Promise<ConvertedCsv> => convert(build, path ?? target, source.bytes, choices);
    const converted = await (path ? readAndKeep({ path, download, folder, target }, read) : read());
    const { rows, rejected } = await addVersion(build, source, converted);
    lease.change({ importState: "done", importedAt });
    lease.report({ import: undefined });
    lease.note(
      `Imported ${plural(rows, "row")}${rejected > 0 ? ` and set ${plural(rejected, "row")} aside` : ""}.`,
    );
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
    const converted = await convert(build, sourceFile(build.lease.table.id, hash), bytes, reading);
    await addVersion(build, { hash, bytes, url, importedAt }, converted);
    build.lease.note(build.dictionary ? "Applied the dictionary." : "Read the types from the file again.");
  } catch (error) {
    build.lease.signal.throwIfAborted();
    return problemOf(error).message;
  }
}

function convert(
  { lease, dictionary, folder }: Build,
  source: string,
  totalBytes: number,
  choices: ReadingChoices,
): Promise<ConvertedCsv> {
  lease.progress = { bytes: 0, totalBytes, rows: 0 };
  return convertCsv({
    source,
    choices,
    dictionary: dictionary?.dictionary,
    folder,
    signal: lease.signal,
    onProgress(share, rowLength) {
      const bytes = Math.round(share * totalBytes);
      lease.progress = { bytes, totalBytes, rows: Math.round(bytes / rowLength) };
    },
  });
}

/** Nothing points at the new files until the lease is saved, which is the swap. */
async function addVersion(
  { lease, dictionary }: Build,
  source: Source,
  { misfits, rows, rejected, columns, reading, ...files }: ConvertedCsv,
): Promise<StoredVersion> {
  const { table, signal } = lease;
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
