import { existsSync } from "node:fs";
import { stat, utimes } from "node:fs/promises";
import type { Rows } from "@/lib/db";
import { rejectedFile, rowsFile, sourceFile } from "../layout";
import { currentOf, downloadOf, type StoredDownload, type StoredVersion } from "../table-record";

function filesOf(tableId: string, current: StoredVersion | null): string[] {
  if (!current) return [];
  const { version, hash } = current;
  return [rowsFile(tableId, version), rejectedFile(tableId, version), sourceFile(tableId, hash)];
}

/** Every file that a table's record points at. */
export function filesInUse(table: Pick<Rows.DataTable, "id" | "current" | "download">): string[] {
  const download = downloadOf(table);
  const newest = download ? [sourceFile(table.id, download.hash)] : [];
  return [...new Set([...filesOf(table.id, currentOf(table)), ...newest])];
}

/** The newest download, if it is of the table's present link and still on disk. */
export function keptDownload(table: Rows.DataTable): StoredDownload | undefined {
  const last = downloadOf(table);
  return last?.url === table.url && existsSync(sourceFile(table.id, last.hash)) ? last : undefined;
}

/** The sweep spares what was touched lately, so queries and backups that have begun keep their files. */
export async function retireFiles(tableId: string, replaced: StoredVersion | null): Promise<void> {
  const now = new Date();
  await Promise.allSettled(filesOf(tableId, replaced).map((file) => utimes(file, now, now)));
}

/** In bytes. A file that does not exist has none. */
export async function sizeOf(files: string[]): Promise<number> {
  const found = await Promise.allSettled(files.map((file) => stat(file)));
  return found.reduce((sum, result) => sum + (result.status === "fulfilled" ? result.value.size : 0), 0);
}
