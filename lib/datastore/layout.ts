import { randomBytes } from "node:crypto";

// Each version of a table is one Parquet file that is never written again. Its rows are in the order of
// the CSV file, so a row's number is Parquet's `file_row_number` plus one. An empty cell is null.

/** Columns are stored by position, so that no header ever becomes part of a statement. */
export function storedColumn(index: number): string {
  return `c${index}`;
}

// The keys of the datastore's files.

export const TABLES = "tables";
export const UPLOADS = "uploads";

/** Names a version, or a copy of a CSV file. */
export function newFileName(): string {
  return randomBytes(8).toString("hex");
}

export function uploadKey(uploadId: string): string {
  return `${UPLOADS}/${uploadId}`;
}

/**
 * The CSV file is kept, so that another encoding or dictionary needs no new download and loses nothing.
 * Format 1 named it by its hash.
 */
export function sourceKey(tableId: string, { copy, hash }: { copy?: string; hash: string }): string {
  return `${TABLES}/${tableId}/${copy ?? hash}.source`;
}

export function rowsKey(tableId: string, version: string): string {
  return `${TABLES}/${tableId}/${version}.parquet`;
}

export function rejectedKey(tableId: string, version: string): string {
  return `${TABLES}/${tableId}/${version}.rejected.csv`;
}

/** The id of the table or upload that a file was stored for. */
export function ownerOf(key: string): string {
  return key.split("/")[1] ?? "";
}
