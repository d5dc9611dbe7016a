import { MAX_RECORD_LENGTH } from "../csv/records";
import { storedColumn } from "../layout";
import { literal } from "../types/value-format";

export interface CsvBody {
  file: string;
  separator: string;
  /** How many records come before the rows. */
  skip: number;
  width: number;
  parallel: boolean;
}

/** SQL for a file's rows as text, without the blank ones. Anything irregular in the file is an error. */
export function csvRows({ file, separator, skip, width, parallel }: CsvBody): string {
  const cells = Array.from({ length: width }, (_, index) => storedColumn(index));
  // Nearly every row shows in its first cell that it is not blank, so the rest are seldom looked at.
  const isFilled = `CASE WHEN ${storedColumn(0)} BETWEEN '!' AND '~' THEN true ELSE trim(concat(${cells.join(", ")})) <> '' END`;
  return `(SELECT * FROM read_csv(${literal(file)},
    columns = {${cells.map((cell) => `${cell}: 'VARCHAR'`).join(", ")}},
    delim = ${literal(separator)}, quote = '"', escape = '"', skip = ${skip}, header = false,
    auto_detect = false, strict_mode = true, hive_partitioning = false, compression = 'none',
    max_line_size = ${MAX_RECORD_LENGTH}, buffer_size = ${MAX_RECORD_LENGTH}, parallel = ${parallel}
  ) WHERE ${isFilled})`;
}

/** Whether DuckDB stopped at something in the file's layout or bytes. */
export function isCsvError(error: unknown): boolean {
  return error instanceof Error && /^(Invalid Input|Not implemented) Error: .*CSV/.test(error.message);
}
