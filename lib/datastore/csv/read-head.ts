import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { message } from "@/lib/messages/message";
import type { ReadingChoices } from "@/lib/model/table/table";
import { ImportError } from "../import-error";
import { decodeFile, encodingNamed } from "./decode-file";
import { findHeader } from "./find-header";
import { findSeparator } from "./find-separator";
import { cellsOf, MAX_RECORD_LENGTH, RecordCutter, spansLines, type CsvRecord } from "./records";
import { refuseBinary, refuseOtherFormats, SIGNATURE_BYTES } from "./refuse-other-formats";
import { overlong, unclosedQuote } from "./tidy-file";

const MAX_COLUMNS = 4000;
const SAMPLE_ROWS = 1000;

/** What the start of a file tells about all of it. */
export interface Head {
  reading: Required<ReadingChoices>;
  headers: string[];
  /** The first rows below the header. */
  sample: string[][];
  /** The mean length of those rows, in characters. */
  rowLength: number;
  /** Nothing so far stops DuckDB from reading the file as it is, once it is UTF-8. */
  isTidy: boolean;
}

/** A byte order mark outranks `choices.encoding`. With neither, the file must be UTF-8. */
export async function readHead(file: string, choices: ReadingChoices): Promise<Head> {
  const start = await buffer(createReadStream(file, { end: SIGNATURE_BYTES - 1 }));
  refuseOtherFormats(start);
  const marked = getBOMEncoding(start);
  const encoding = marked ?? encodingNamed(choices.encoding ?? "utf-8");
  if (!encoding.startsWith("utf-16")) refuseBinary(start);

  const { text, isWhole } = await readText(file, encoding, (choices.headerRow ?? 0) + 60);
  const separator = choices.separator ?? findSeparator(text, isWhole);
  const cutter = new RecordCutter(separator);
  const records = cutter.cut(text, isWhole).slice(0, (choices.headerRow ?? 0) + SAMPLE_ROWS);
  if (records.length === 0 && !isWhole) throw overlong(cutter.line);
  const unclosed = records.find((record) => record.fault === "open-quote");
  if (unclosed) throw unclosedQuote(unclosed.line);

  const widest = Math.max(0, ...records.slice(0, choices.headerRow || 60).map((record) => record.cellCount));
  if (widest > MAX_COLUMNS) {
    throw new ImportError(
      "too-wide",
      message("datastore.problem.tooWide", { columns: widest, most: MAX_COLUMNS }),
    );
  }

  const rows = records.map((record) => cellsOf(record, separator));
  const headerRow = choices.headerRow ?? findHeader(rows.slice(0, 200));
  const headers = headerRow === 0 ? Array<string>(widest).fill("") : rows[headerRow - 1];
  if (!headers?.length)
    throw new ImportError("header", message("datastore.problem.noSuchRow", { row: headerRow || 1 }));
  if (records[headerRow - 1]?.fault) {
    throw new ImportError("quote", message("datastore.problem.textAfterQuote", { row: headerRow }));
  }

  const body = records.slice(headerRow);
  const isLoaded = (record?: CsvRecord): boolean =>
    !!record && !record.fault && record.cellCount <= headers.length;
  // DuckDB skips the header before it drops a byte order mark, and so misses a quote right after one.
  const hidesQuote = marked !== null && text.startsWith('"') && !!rows[0]?.[0]?.match(/[^\p{L}\p{N} _.-]/u);
  return {
    reading: { encoding, separator, headerRow },
    headers,
    sample: rows.slice(headerRow).filter((_, index) => isLoaded(body[index])),
    rowLength: body.reduce((sum, record) => sum + record.text.length + 1, 1) / Math.max(1, body.length),
    isTidy:
      !hidesQuote &&
      isRegular(records, headerRow) &&
      !body.some((record) => isRagged(record, headers.length, separator)),
  };
}

/** Whole pieces of the file, until they hold enough lines. */
async function readText(
  file: string,
  encoding: string,
  lines: number,
): Promise<{ text: string; isWhole: boolean }> {
  let text = "";
  let seen = 0;
  for await (const piece of decodeFile(file, encoding)) {
    if (piece && (seen > lines || text.length > MAX_RECORD_LENGTH)) return { text, isWhole: false };
    text += piece;
    seen += piece.match(/\r\n?|\n/g)?.length ?? 0;
  }
  return { text, isWhole: true };
}

/** DuckDB passes over empty lines and empty surplus cells by itself. */
function isRagged({ text, cellCount }: CsvRecord, width: number, separator: string): boolean {
  return text !== "" && (cellCount < width || (cellCount > width && !text.endsWith(separator)));
}

/** DuckDB takes the line end from the first line, and must skip exactly the records that were counted here. */
function isRegular(records: CsvRecord[], headerRow: number): boolean {
  const lineEnds = new Set(records.flatMap((record) => record.lineEnd || []));
  const skipped = records.slice(0, headerRow || 1);
  return lineEnds.size <= 1 && skipped.every((record) => !record.fault && !spansLines(record));
}
