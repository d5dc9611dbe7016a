import { hash } from "node:crypto";
import { stat } from "node:fs/promises";
import { message } from "@/lib/messages/message";
import { withFile } from "@/lib/storage/local-files";
import { MissingFile, store } from "@/lib/storage/store";
import { ImportError } from "../import-error";
import { uploadKey } from "../layout";
import type { StoredDownload } from "../table-record";

type Description = Required<Pick<StoredDownload, "hash" | "bytes" | "validators">>;

/** A table's file that needs no download. */
export interface LocalFile {
  /** Tells one state of it from another, without reading it. */
  describe(): Promise<Description>;
  withPath<Result>(signal: AbortSignal, use: (path: string) => Promise<Result>): Promise<Result>;
}

export function fileOnThisMachine(path: string): LocalFile {
  return {
    async describe() {
      const found = await stat(path).catch(() => undefined);
      if (!found?.isFile()) throw new ImportError("missing", message("datastore.problem.missing"));
      const etag = `${found.size}-${found.mtimeMs}`;
      // Tools that keep a file's modification time cannot keep its change time.
      return { hash: hash("sha256", `${etag}-${found.ctimeMs}`), bytes: found.size, validators: { etag } };
    },
    withPath: (_, use) => use(path),
  };
}

/** An upload never changes, so its id tells it from any other. */
export function uploadedFile(id: string): LocalFile {
  return {
    async describe() {
      const bytes = await (await store()).size(uploadKey(id));
      if (bytes === undefined) throw new MissingFile();
      return { hash: hash("sha256", id), bytes, validators: { etag: id } };
    },
    withPath: (signal, use) => withFile(uploadKey(id), signal, use),
  };
}

/** Waits for a copy that is made while the original is read, and makes sure that both saw the same file. */
export async function requireSameFile(
  file: LocalFile,
  described: Pick<StoredDownload, "validators">,
  copying: Promise<void>,
  reading: Promise<unknown>,
): Promise<void> {
  await Promise.allSettled([copying, reading]);
  if ((await file.describe()).validators.etag !== described.validators?.etag) {
    throw new ImportError("changed", message("datastore.problem.changed"));
  }
  await copying;
}
