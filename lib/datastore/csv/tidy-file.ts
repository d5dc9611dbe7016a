import { isUtf8 } from "node:buffer";
import { createReadStream, createWriteStream } from "node:fs";
import { appendFile, writeFile } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import Papa from "papaparse";
import { message } from "@/lib/messages/message";
import type { ReadingChoices } from "@/lib/model/table/table";
import { FORMULA } from "@/lib/model/text/spreadsheet";
import { ImportError } from "../import-error";
import { undecodable } from "./decode-file";
import { cellsOf, isBlank, MAX_RECORD_LENGTH, RecordCutter, type CsvRecord } from "./records";

/** V8 gives any longer string pages of its own, which is slow. */
const PIECE_BYTES = 120 * 1024;
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;

export interface TidyJob {
  source: string;
  reading: Required<ReadingChoices>;
  width: number;
  /** Gets the rows: line feeds, no header, and `width` cells in each. */
  target: string;
  /** Gets the rows that were set aside, each with its line number and the reason. */
  rejectedFile: string;
  signal: AbortSignal;
}

export function unclosedQuote(line: number): ImportError {
  return new ImportError("quote", message("datastore.problem.unclosedQuote", { line }), { line });
}

export function overlong(line: number): ImportError {
  return new ImportError("quote", message("datastore.problem.overlong", { line }), { line });
}

/**
 * Rewrites a UTF-8 file that DuckDB cannot read as it is, and returns how many rows were set aside. Its
 * bytes pass through as Latin-1, which costs no decoding: whatever marks a cell or a row is ASCII.
 */
export async function tidyFile(job: TidyJob): Promise<number> {
  const { source, reading, width } = job;
  const cutter = new RecordCutter(reading.separator);
  const input = createReadStream(source, { encoding: "latin1", highWaterMark: PIECE_BYTES });
  let toSkip = reading.headerRow;
  let rejected = 0;

  async function utf8(text: string): Promise<Buffer> {
    const bytes = Buffer.from(text, "latin1");
    if (!isUtf8(bytes)) throw await undecodable(source, "utf-8", input.bytesRead);
    return bytes;
  }

  async function sort(records: CsvRecord[]): Promise<Buffer> {
    const kept: string[] = [];
    const setAside: (string | number)[][] = [];
    for (const record of records) {
      if (record.fault === "open-quote") throw unclosedQuote(record.line);
      if (record.text.length >= MAX_RECORD_LENGTH) throw overlong(record.line);
      if (toSkip-- > 0 || isPadding(record)) continue;
      const row = fitted(record, width, reading.separator);
      if (row === undefined) setAside.push([record.line, reasonFor(record, width), record.text]);
      else kept.push(row);
    }
    rejected += setAside.length;
    if (setAside.length > 0) {
      await appendFile(
        job.rejectedFile,
        await utf8(`${Papa.unparse(setAside, { escapeFormulae: FORMULA })}\r\n`),
      );
    }
    return utf8([...kept, ""].join("\n"));
  }

  async function* rows(pieces: AsyncIterable<string>): AsyncGenerator<Buffer | string> {
    // A first line of its own settles the line end, and keeps a row from passing for a byte order mark.
    yield "rows\n";
    await writeFile(job.rejectedFile, "line,reason,row\r\n");
    let isFirst = true;
    for await (const piece of pieces) {
      yield await sort(cutter.cut(isFirst ? piece.replace(BYTE_ORDER_MARK, "") : piece, false));
      if (cutter.unfinished.length > MAX_RECORD_LENGTH) throw overlong(cutter.line);
      isFirst = false;
    }
    yield await sort(cutter.cut("", true));
  }

  await pipeline(rows(input), createWriteStream(job.target, { highWaterMark: 32 * PIECE_BYTES }), {
    signal: job.signal,
  }).finally(() => input.destroy());
  return rejected;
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
