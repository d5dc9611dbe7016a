import type { Rows } from "@/lib/db";
import { store } from "@/lib/storage/store";
import { rejectedKey, rowsKey, sourceKey } from "../layout";
import { currentOf, downloadOf, heldOf, type StoredDownload, type StoredVersion } from "../table-record";

export function filesOf(tableId: string, stored: StoredVersion | null | undefined): string[] {
  if (!stored) return [];
  return [rowsKey(tableId, stored.version), rejectedKey(tableId, stored.version), sourceKey(tableId, stored)];
}

/** The key of every file that a table's record may point at. */
export function filesInUse(table: Pick<Rows.DataTable, "id" | "current" | "held" | "download">): string[] {
  const download = downloadOf(table);
  const newest = download ? [sourceKey(table.id, download)] : [];
  const versions = [currentOf(table), heldOf(table)?.version];
  return [...new Set([...versions.flatMap((version) => filesOf(table.id, version)), ...newest])];
}

/** The newest download, if it is of the table's present link and the store has its copy. */
export async function keptDownload(table: Rows.DataTable): Promise<StoredDownload | undefined> {
  const last = downloadOf(table);
  if (last?.url !== table.url) return undefined;
  return (await (await store()).size(sourceKey(table.id, last))) === undefined ? undefined : last;
}
