import Papa from "papaparse";

/** The longest row that is read. Geometries make rows of several megabytes. */
export const MAX_RECORD_LENGTH = 16 * 1024 * 1024;

export interface CsvRecord {
  /** Without its line end. */
  text: string;
  lineEnd: string;
  /** Where it starts, counted as a text editor does. */
  line: number;
  cellCount: number;
  fault?: "stray-quote" | "open-quote";
}

const LF = 10;
const CR = 13;
const SPACE = 32;
const QUOTE = 34;

/**
 * Cuts text into records by DuckDB's rules for quotes, without building their cells. That is several
 * times faster than parsing, and unlike either parser it takes mixed line ends and knows line numbers.
 */
export class RecordCutter {
  /** The start of a record whose end has yet to come. */
  unfinished = "";
  line = 1;
  private readonly separator: number;
  /** A long record is looked at again only once its text has doubled, which keeps the work linear. */
  private retryAt = 0;

  constructor(separator: string) {
    this.separator = separator.charCodeAt(0);
  }

  cut(piece: string, isLast: boolean): CsvRecord[] {
    if (!isLast && this.unfinished.length + piece.length < this.retryAt) {
      this.unfinished += piece;
      return [];
    }
    // Joining makes a flat string, which is much quicker to walk than the rope that `+` makes.
    const text = [this.unfinished, piece].join("");
    const records: CsvRecord[] = [];
    let start = 0;
    while (start < text.length) {
      const record = this.recordAt(text, start, isLast);
      if (!record) break;
      records.push(record);
      start += record.text.length + record.lineEnd.length;
    }
    this.unfinished = text.slice(start);
    this.retryAt = Math.min(2 * this.unfinished.length, MAX_RECORD_LENGTH);
    return records;
  }

  private recordAt(text: string, start: number, isLast: boolean): CsvRecord | undefined {
    const { separator, line } = this;
    let fault: CsvRecord["fault"];
    let hasQuotes = false;
    let cellCount = 1;
    let cellStart = start;
    let at = start;

    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === separator) {
        cellCount++;
        cellStart = at + 1;
      } else if (code > QUOTE) {
        continue;
      } else if (code === LF || code === CR) {
        break;
      } else if (code === QUOTE && opensCell(text, cellStart, at)) {
        hasQuotes = true;
        at = closingQuote(text, at);
        if (at === text.length) {
          fault = "open-quote";
          break;
        }
        while (text.charCodeAt(at + 1) === SPACE) at++;
        const next = at + 1 < text.length ? text.charCodeAt(at + 1) : LF;
        if (next !== separator && next !== LF && next !== CR) fault = "stray-quote";
      }
    }

    // A carriage return at the very end may be half of a line end.
    if (!isLast && at >= text.length - 1) return undefined;
    const lineEnd = text.startsWith("\r\n", at) ? "\r\n" : text.charAt(at);
    const record = { text: text.slice(start, at), lineEnd, line, cellCount, fault };
    this.line += hasQuotes && spansLines(record) ? record.text.split(/\r\n?|\n/).length : 1;
    return record;
  }
}

/** One space may stand before a quoted cell, as in `1, "Greg"`. A quote anywhere else is an ordinary character. */
function opensCell(text: string, cellStart: number, at: number): boolean {
  return at === cellStart || (at === cellStart + 1 && text.charCodeAt(cellStart) === SPACE);
}

function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text.charCodeAt(at + 1) === QUOTE) at = text.indexOf('"', at + 2);
  return at < 0 ? text.length : at;
}

export function spansLines({ text }: CsvRecord): boolean {
  return text.includes("\n") || text.includes("\r");
}

export function cellsOf({ text }: CsvRecord, separator: string): string[] {
  const boundary = `\\x${separator.charCodeAt(0).toString(16).padStart(2, "0")}`;
  const quotedCell = new RegExp(`(?<=^|${boundary}) ?("[^"]*(?:""[^"]*)*") *`, "g");
  const { data } = Papa.parse<string[]>(text.replace(quotedCell, "$1"), {
    delimiter: separator,
    newline: "\n",
  });
  return data[0] ?? [""];
}

export function isBlank(cell: string): boolean {
  return cell.trim() === "";
}
