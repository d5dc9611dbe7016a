import type { ServedTable } from "../served-table";
import { allColumns, headerOf } from "./query";
import { writeRows, type FileFormat } from "./write-rows";

/**
 * A whole table as a file, in file order and with no time limit: for the command line, not the public.
 * CSV and TSV carry the headers as they were written; JSON Lines and Parquet carry the columns' names.
 */
export function exportTable(table: ServedTable, format: FileFormat): AsyncGenerator<string | Buffer> {
  const select = allColumns(table);
  return writeRows({ table, select }, format, { titles: select.map(headerOf), seconds: Infinity });
}
