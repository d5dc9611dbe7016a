import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { createHttpClient } from "@/lib/http/client";
import { charsetOf } from "@/lib/http/decode-text";
import { isPassing } from "@/lib/http/failures";
import type { Validators } from "@/lib/http/types";
import type { ReadingChoices } from "@/lib/model/table";
import { isUtf8WithAccents } from "../csv/decode-file";
import { kilobytes, moveDurably, piecesOf, receiveCsv } from "../disk";
import { ImportError, problemOf } from "../import-error";
import { sourceFile } from "../layout";
import { downloadOf, problemsOf, type StoredDownload } from "../table-record";
import type { Lease } from "./lease";
import { declaredCharset, type Origin } from "./origin";
import { isOwed } from "./queue";

/** After these, a link is left alone until the next harvest. */
const RETRY_AFTER_MINUTES = [1, 10, 60];

interface Opened {
  body: AsyncIterable<Uint8Array>;
  size?: number;
  charset?: string;
  validators?: Validators;
  close(): void;
}

/** Fetches a table's file if it is new or has changed. Returns when to try again, if that is worth it. */
export async function downloadStep(lease: Lease, origin: Origin, folder: string): Promise<Date | undefined> {
  try {
    await download(lease, origin, folder);
  } catch (error) {
    lease.signal.throwIfAborted();
    const problem = problemOf(error);
    const { tries = 0, download: previous } = problemsOf(lease.table);
    if (problem.message !== previous?.message) lease.note(problem.message);
    lease.change({ downloadState: "failed" });
    lease.report({ download: problem, tries: tries + 1 });
    const minutes = isPassing(error) && RETRY_AFTER_MINUTES[tries];
    return minutes ? new Date(Date.now() + minutes * 60_000) : undefined;
  }

  lease.change({ downloadState: "done", checkedAt: new Date() });
  lease.report({ download: undefined, tries: undefined });
  if (!isOwed(lease.table.importState)) return undefined;
  // Saved now, so that a crash during the import does not cost the download.
  lease.change({ step: "import", importState: "running" });
  await lease.save();
}

async function download(lease: Lease, origin: Origin, folder: string): Promise<void> {
  const { table, signal } = lease;
  const last = downloadOf(table);
  const kept = last?.url === table.url && existsSync(sourceFile(table.id, last.hash)) ? last : undefined;
  const validators = isOwed(table.downloadState) ? undefined : kept?.validators;
  const file = origin.path
    ? await openFile(origin.path, validators)
    : await openLink(lease, origin, validators);
  if (!file) return;

  const target = join(folder, "download");
  const { hash, bytes } = await receiveCsv(target, {
    ...file,
    signal,
    replacedKilobytes: table.diskKilobytes,
    onProgress: (bytes) => (lease.progress = { bytes, totalBytes: file.size }),
  }).finally(() => file.close());

  const charset = file.charset ?? (await declaredCharset(table));
  const stored: StoredDownload = { url: table.url, hash, bytes, charset, validators: file.validators };
  if (kept?.hash !== hash) {
    if (last && last.hash !== hash) await forgetOutgrownEncoding(lease, target);
    await moveDurably(target, sourceFile(table.id, hash));
    lease.change({ diskKilobytes: table.diskKilobytes + kilobytes(bytes) });
  }
  lease.change({ download: JSON.stringify(stored) });
  if (kept?.hash === hash && kept.charset === charset) return;

  if (table.step === "check") lease.change({ cause: "The file changed at its source" });
  lease.change({ importState: "waiting" });
  lease.note(`Downloaded ${bytes.toLocaleString("en")} bytes.`);
}

/** A choice made for an older file would garble one that its publisher has since saved as UTF-8. */
async function forgetOutgrownEncoding(lease: Lease, file: string): Promise<void> {
  const { encoding, ...others } = JSON.parse(lease.table.choices) as ReadingChoices;
  if (!encoding || encoding === "utf-8" || !(await isUtf8WithAccents(file))) return;
  lease.change({ choices: JSON.stringify({ ...others, encoding: "utf-8" }) });
  lease.note(`The new file is UTF-8, so it is no longer read as ${encoding}.`);
}

async function openLink(lease: Lease, origin: Origin, validators?: Validators): Promise<Opened | undefined> {
  // A link that is down is tried again later from the queue, so that it does not hold up the others.
  const http = createHttpClient({ ...origin.client, signal: lease.signal, retries: 0 });
  const accept = "text/csv, text/tab-separated-values, */*;q=0.5";
  const reply = await http.stream(lease.table.url, { accept, validators, maxBytes: Infinity });
  if (reply.status === 304) return void reply.cancel();

  const length = reply.headers.has("content-encoding") ? 0 : Number(reply.headers.get("content-length"));
  return {
    body: reply.body,
    size: length || undefined,
    charset: charsetOf(reply.headers),
    validators: reply.validators,
    close: () => reply.cancel(),
  };
}

async function openFile(path: string, known?: Validators): Promise<Opened | undefined> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new ImportError("missing", "The file does not exist, or is a folder.");
  const etag = `${found.size}-${found.mtimeMs}`;
  if (etag === known?.etag) return undefined;

  return { body: piecesOf(path), size: found.size, validators: { etag }, close: () => {} };
}
