import { join } from "node:path";
import { createHttpClient } from "@/lib/http/client";
import { charsetOf } from "@/lib/http/decode-text";
import { isPassing } from "@/lib/http/failures";
import type { Validators } from "@/lib/http/types";
import type { ReadingChoices } from "@/lib/model/table";
import { isUtf8WithAccents } from "../csv/decode-file";
import { moveDurably } from "../disk";
import { problemOf } from "../import-error";
import { sourceFile } from "../layout";
import { receiveCsv } from "../receive-csv";
import { kilobytes, sizeLimit } from "../size-limits";
import { downloadOf, problemsOf, type StoredDownload } from "../table-record";
import type { Lease } from "./lease";
import { describeFile } from "./local-file";
import { declaredCharset, type Origin } from "./origin";
import { isOwed } from "./queue";
import { keptDownload } from "./table-files";

/** After these, a link is left alone until the next harvest. */
const RETRY_AFTER_MINUTES = [1, 10, 60];

interface Arrival extends Omit<StoredDownload, "url"> {
  path: string;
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
  const { table } = lease;
  const last = downloadOf(table);
  const kept = keptDownload(table);
  const known = isOwed(table.downloadState) ? undefined : kept?.validators;
  const arrival = origin.path
    ? await lookAtFile(lease, origin.path, folder, known)
    : await fetchLink(lease, origin, folder, known);
  if (!arrival) return;

  const { path, hash, bytes, validators } = arrival;
  const charset = arrival.charset ?? (await declaredCharset(table));
  const stored: StoredDownload = { url: table.url, hash, bytes, charset, validators };
  if (kept?.hash !== hash) {
    if (last && last.hash !== hash) await forgetOutgrownEncoding(lease, path);
    if (!origin.path) await moveDurably(path, sourceFile(table.id, hash));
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

async function fetchLink(
  lease: Lease,
  origin: Origin,
  folder: string,
  known: Validators | undefined,
): Promise<Arrival | undefined> {
  const { table, signal } = lease;
  // A link that is down is tried again later from the queue, so that it does not hold up the others.
  const http = createHttpClient({ ...origin.client, signal, retries: 0 });
  const accept = "text/csv, text/tab-separated-values, */*;q=0.5";
  const reply = await http.stream(table.url, { accept, validators: known, maxBytes: Infinity });
  if (reply.status === 304) return void reply.cancel();

  const { headers, body, validators } = reply;
  const size = (!headers.has("content-encoding") && Number(headers.get("content-length"))) || undefined;
  const path = join(folder, "download");
  const received = await receiveCsv(path, {
    body,
    size,
    signal,
    replacedKilobytes: table.diskKilobytes,
    onProgress: (bytes) => (lease.progress = { bytes, totalBytes: size }),
  }).finally(() => reply.cancel());
  return { ...received, path, charset: charsetOf(headers), validators };
}

/** A file on this machine is not copied yet: the import does that while it reads the original. */
async function lookAtFile(
  { table }: Lease,
  path: string,
  folder: string,
  known: Validators | undefined,
): Promise<Arrival | undefined> {
  const file = await describeFile(path);
  if (file.validators.etag === known?.etag) return undefined;
  const checkSize = await sizeLimit(folder, table.diskKilobytes);
  checkSize(file.bytes);
  return { ...file, path };
}
