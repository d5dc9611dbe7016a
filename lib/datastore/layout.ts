import { join } from "node:path";
import { config } from "@/lib/config";

// Each version of a table is one Parquet file that is never written again. Its rows are in the order of
// the CSV file, so a row's number is Parquet's `file_row_number` plus one. An empty cell is null.

/** Columns are stored by position, so that no header ever becomes part of a statement. */
export function storedColumn(index: number): string {
  return `c${index}`;
}

/** Holds a folder for each table. */
export function tablesFolder(): string {
  return join(config().HARVEST_DATA_DIR, "tables");
}

/** Holds work in progress, and nothing that must outlive a crash. */
export function downloadsFolder(): string {
  return join(config().HARVEST_DATA_DIR, "downloads");
}

export function uploadsFolder(): string {
  return join(config().HARVEST_DATA_DIR, "uploads");
}

export function uploadFile(uploadId: string): string {
  return join(uploadsFolder(), uploadId);
}

/** The CSV file is kept, so that another encoding or dictionary needs no new download and loses nothing. */
export function sourceFile(tableId: string, hash: string): string {
  return join(tablesFolder(), tableId, `${hash}.source`);
}

export function rowsFile(tableId: string, version: string): string {
  return join(tablesFolder(), tableId, `${version}.parquet`);
}

export function rejectedFile(tableId: string, version: string): string {
  return join(tablesFolder(), tableId, `${version}.rejected.csv`);
}
