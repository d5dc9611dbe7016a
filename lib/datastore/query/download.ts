import type { Caller } from "@/lib/model/account/caller";
import { type Pieces, streamBody } from "@/lib/shares/stream-reply";
import { spoolForSlowReader } from "./spool";

export const MEDIA_TYPES = {
  csv: "text/csv; charset=utf-8",
  tsv: "text/tab-separated-values; charset=utf-8",
  json: "application/json; charset=utf-8",
  jsonl: "application/jsonl; charset=utf-8",
  xml: "text/xml; charset=utf-8",
  parquet: "application/vnd.apache.parquet",
};

export interface Download {
  /** Of the file to save, without its extension. Leave it out for a reply that is only long. */
  name?: string;
  format: keyof typeof MEDIA_TYPES;
  pieces: Pieces;
  outdated?: boolean;
}

/** Marks rows as out of date in a reply whose body has no place to say it. */
export function outdatedHeaders(outdated: boolean | undefined): Record<string, string> {
  return outdated ? { "table-outdated": "true", "access-control-expose-headers": "table-outdated" } : {};
}

/** Sends a query's rows, whose reader must not keep the query open. */
export function sendRows(download: Download, caller: Caller): Promise<Response> {
  return sendDownload({ ...download, pieces: spoolForSlowReader(download.pieces) }, caller);
}

export async function sendDownload(
  { name, format, pieces, outdated }: Download,
  caller: Caller,
): Promise<Response> {
  const headers = {
    "content-type": MEDIA_TYPES[format],
    ...(name && { "content-disposition": attachment(`${name}.${format}`) }),
    ...outdatedHeaders(outdated),
    "cache-control": "no-cache",
  };
  return new Response(await streamBody("downloads", pieces, caller), { headers });
}

function attachment(fileName: string): string {
  const safe = fileName.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-");
  const ascii = safe.replace(/[^\w.-]/gu, "_");
  const plain = `attachment; filename="${ascii}"`;
  return ascii === safe ? plain : `${plain}; filename*=UTF-8''${encodeURIComponent(safe)}`;
}
