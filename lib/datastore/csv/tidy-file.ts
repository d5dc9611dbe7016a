import { open } from "node:fs/promises";
import Papa from "papaparse";
import type { ReadingChoices } from "@/lib/model/table";
import { ImportError } from "../import-error";
import { decodeFile } from "./decode-file";
import { cellsOf, isBlank, MAX_RECORD_LENGTH, RecordCutter, type CsvRecord } from "./records";

export interface TidyJob {
  source: string;
  reading: Required<ReadingChoices>;
  width: number;
  /** Gets the rows: UTF-8, line feeds, no header, and `width` cells in each. */
  target: string;
  /** Gets the rows that were set aside, each with its line number and the reason. */
  rejectedFile: string;
  signal: AbortSignal;
}

export function unclosedQuote(line: number): ImportError {
  return new ImportError("quote", `A quote in the row on line ${line} is never closed.`, { line });
}

export function overlong(line: number): ImportError {
  const message = `The row on line ${line} is longer than 16 MB, so a quote in it is probably never closed.`;
  return new ImportError("quote", message, { line });
}

/** Rewrites a file that DuckDB cannot read as it is. Returns how many rows were set aside. */
export async function tidyFile(job: TidyJob): Promise<number> {
  const { reading, width } = job;
  const cutter = new RecordCutter(reading.separator);
  const [target, rejects] = await Promise.all([open(job.target, "w"), open(job.rejectedFile, "w")]);
  let toSkip = reading.headerRow;
  let rejected = 0;

  async function write(records: CsvRecord[]): Promise<void> {
    const kept: string[] = [];
    const setAside: (string | number)[][] = [];
    for (const record of records) {
      if (record.fault === "open-quote") throw unclosedQuote(record.line);
      if (toSkip-- > 0 || isPadding(record)) continue;
      const row = fitted(record, width, reading.separator);
      if (row === undefined) setAside.push([record.line, reasonFor(record, width), record.text]);
      else kept.push(row);
    }
    rejected += setAside.length;
    if (kept.length > 0) await target.appendFile(`${kept.join("\n")}\n`);
    if (setAside.length > 0)
      await rejects.appendFile(`${Papa.unparse(setAside, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`);
  }

  try {
    // A first line of its own settles the line end, and keeps a row from passing for a byte order mark.
    await target.appendFile("rows\n");
    await rejects.appendFile("line,reason,row\r\n");
    for await (const piece of decodeFile(job.source, reading.encoding)) {
      job.signal.throwIfAborted();
      await write(cutter.cut(piece, false));
      if (cutter.unfinished.length > MAX_RECORD_LENGTH) throw overlong(cutter.line);
    }
    await write(cutter.cut("", true));
    return rejected;
  } finally {
    await Promise.all([target.close(), rejects.close()]);
  }
}

/** An empty line, or the end-of-file mark that DOS programs write. */
function isPadding({ text }: CsvRecord): boolean {
  return text === "" || text === "\x1a";
}

/** The record with exactly `width` cells, unless that would lose something. */
function fitted(record: CsvRecord, width: number, separator: string): string | undefined {
  if (record.fault) return undefined;
  const surplus = record.cellCount - width;
  if (surplus === 0) return record.text;
  if (surplus < 0) return record.text + separator.repeat(-surplus);
  if (record.text.endsWith(separator.repeat(surplus))) return record.text.slice(0, -surplus);

  const cells = cellsOf(record, separator);
  if (!cells.slice(width).every(isBlank)) return undefined;
  return Papa.unparse([cells.slice(0, width)], { delimiter: separator });
}

function reasonFor(record: CsvRecord, width: number): string {
  return record.fault ? "Text follows a closing quote" : `${record.cellCount} cells under ${width} headers`;
}
