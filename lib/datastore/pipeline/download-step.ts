import { join } from "node:path";
import { createHttpClient } from "@/lib/http/client";
import { charsetOf } from "@/lib/http/decode-text";
import { isPassing } from "@/lib/http/failures";
import type { Validators } from "@/lib/http/types";
import { message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { toStored } from "@/lib/messages/stored";
import { requireOwnStore } from "@/lib/storage/install-id";
import { kilobytes } from "@/lib/storage/inventory";
import { isUtf8WithAccents } from "../csv/decode-file";
import { problemOf } from "../import-error";
import { newFileName, sourceKey } from "../layout";
import { receiveCsv } from "../receive-csv";
import { sizeLimit } from "../size-limits";
import { choicesOf, downloadOf, problemsOf, type StoredDownload } from "../table-record";
import { declaredCharset, type FileSource } from "./file-source";
import type { LocalFile } from "./local-file";
import { isOutstanding } from "./queue";
import { keptDownload } from "./table-files";
import type { TableWork } from "./table-work";

/** After these, a link is left alone until the next harvest. */
const RETRY_AFTER_MINUTES = [1, 10, 60];

interface Arrival extends Omit<StoredDownload, "url" | "copy"> {
  withPath: LocalFile["withPath"];
}

/** Fetches a table's file if it is new or has changed. Returns when to try again, if that is worth it. */
export async function downloadStep(
  work: TableWork,
  origin: FileSource,
  folder: string,
): Promise<Date | undefined> {
  try {
    await download(work, origin, folder);
  } catch (error) {
    work.throwUnlessFileIsAtFault(error);
    return reportFailure(work, error);
  }

  work.change({ downloadState: "done", checkedAt: new Date() });
  work.report({ download: undefined, tries: undefined });
  if (isOutstanding(work.table.importState)) work.change({ step: "import" });
}

function reportFailure(work: TableWork, error: unknown): Date | undefined {
  const isRoutine = work.table.step === "check";
  const { tries = 0, download: previous } = isRoutine ? problemsOf(work.table) : {};
  work.lease.hostFailed = isPassing(error);
  const minutes = isPassing(error) && RETRY_AFTER_MINUTES[tries];
  const problem = { ...problemOf(error), ...(minutes && { remedy: message("datastore.outage.triedAgain") }) };
  if (!previous || say(problem.message) !== say(previous.message)) work.note(problem.message);
  work.change({ downloadState: "failed" });
  work.report({ download: problem, tries: tries + 1 });
  return minutes ? new Date(Date.now() + minutes * 60_000) : undefined;
}

async function download(work: TableWork, origin: FileSource, folder: string): Promise<void> {
  const { table } = work;
  const last = downloadOf(table);
  const kept = await keptDownload(table);
  // A file is not fetched from its publisher while there is nowhere to put it.
  if (!kept) await requireOwnStore();
  const isAskedFor = isOutstanding(table.downloadState);
  const known = isAskedFor ? undefined : kept?.validators;
  const arrival = origin.file
    ? await lookAtFile(work, origin.file, folder, known)
    : await fetchLink(work, origin, folder, known);
  if (!arrival) return;

  const { hash, bytes, validators } = arrival;
  const charset = arrival.charset ?? (await declaredCharset(table));
  const stored: StoredDownload = { url: table.url, hash, bytes, charset, validators };
  if (kept?.hash === hash) stored.copy = kept.copy;
  else {
    if (last && last.hash !== hash) await forgetOutgrownEncoding(work, arrival);
    stored.copy = newFileName();
    const key = sourceKey(table.id, stored);
    if (!origin.file) await arrival.withPath(work.signal, (path) => work.putFile(key, path, { cache: true }));
    work.change({ diskKilobytes: table.diskKilobytes + kilobytes(bytes) });
  }
  work.change({ download: JSON.stringify(stored) });
  if (!isAskedFor && kept?.hash === hash && kept.charset === charset) return;

  if (table.step === "check" && !isAskedFor)
    work.change({ cause: toStored(message("datastore.cause.fileChanged")) });
  work.change({ importState: "waiting" });
  work.note(message("datastore.event.downloaded", { bytes }));
}

/** A choice made for an older file would garble one that its publisher has since saved as UTF-8. */
async function forgetOutgrownEncoding(work: TableWork, arrival: Arrival): Promise<void> {
  const { encoding, ...others } = choicesOf(work.table);
  if (!encoding || encoding === "utf-8") return;
  if (!(await arrival.withPath(work.signal, isUtf8WithAccents))) return;
  work.change({ choices: JSON.stringify({ ...others, encoding: "utf-8" }) });
  work.note(message("datastore.event.nowUtf8", { encoding }));
}

async function fetchLink(
  work: TableWork,
  origin: FileSource,
  folder: string,
  known: Validators | undefined,
): Promise<Arrival | undefined> {
  const { table, signal } = work;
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
    onProgress: (bytes) => (work.progress = { bytes, totalBytes: size }),
  }).finally(() => reply.cancel());
  return { ...received, withPath: (_, use) => use(path), charset: charsetOf(headers), validators };
}

/** A file that is at hand is not copied yet: the import does that while it reads the original. */
async function lookAtFile(
  { table }: TableWork,
  file: LocalFile,
  folder: string,
  known: Validators | undefined,
): Promise<Arrival | undefined> {
  const found = await file.describe();
  if (found.validators.etag === known?.etag) return undefined;
  const checkSize = await sizeLimit(folder, table.diskKilobytes);
  checkSize(found.bytes);
  return { ...found, withPath: file.withPath };
}
