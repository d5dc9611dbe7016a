import { hash } from "node:crypto";
import { constants, copyFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { moveDurably, whileSyncing } from "../disk";
import { ImportError } from "../import-error";
import type { StoredDownload } from "../table-record";

/** Tells one state of a file on this machine from another, without reading it. */
export async function describeFile(
  path: string,
): Promise<Required<Pick<StoredDownload, "hash" | "bytes" | "validators">>> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new ImportError("missing", "The file does not exist, or is a folder.");
  const etag = `${found.size}-${found.mtimeMs}`;
  // Tools that keep a file's modification time cannot keep its change time.
  return { hash: hash("sha256", `${etag}-${found.ctimeMs}`), bytes: found.size, validators: { etag } };
}

export interface Keeping {
  path: string;
  /** What `describeFile` said of it. */
  download: StoredDownload;
  /** For work in progress. */
  folder: string;
  target: string;
}

/** Copies a file while `read` works on the original, and makes sure that both saw the same file. */
export async function readAndKeep<Result>(
  { path, download, folder, target }: Keeping,
  read: () => Promise<Result>,
): Promise<Result> {
  const copy = join(folder, "download");
  const copying = whileSyncing(copy, copyFile(path, copy, constants.COPYFILE_FICLONE));
  const reading = read();
  await Promise.allSettled([copying, reading]);

  if ((await describeFile(path)).validators.etag !== download.validators?.etag) {
    throw new ImportError("changed", "The file changed while it was being read.");
  }
  await copying;
  await moveDurably(copy, target);
  return reading;
}
