import Papa from "papaparse";
import { message, type Message } from "@/lib/messages/message";
import { say } from "@/lib/messages/say";
import { AppError } from "@/lib/model/errors";
import { MOST_LISTED } from "@/lib/model/repository/files";
import { truncate } from "@/lib/model/text/clean-text";
import { type Column, meaningOf, readHeadings } from "./headings";

export interface ListRow {
  line: number;
  cells: Partial<Record<Column, string>>;
  /** Set when the row cannot be matched to the columns. */
  problem?: Message;
}

interface List {
  rows: ListRow[];
  /** The headings of the columns that were not understood. */
  ignoredColumns: string[];
}

interface Line {
  number: number;
  cells: string[];
  hasBrokenQuote: boolean;
}

const SEPARATORS = [",", ";", "\t", "|"];
const MOST_TITLE_LINES = 20;
const NOT_ONE_URL = message("repositories.list.notOneUrl");

/** Reads a CSV list of sources, or a plain list of URLs. */
export function readList(file: string): List {
  const text = file.replace(/\r\n?/g, "\n");
  const { rows, ignoredColumns } = readTable(text) ?? { rows: readPlainList(text), ignoredColumns: [] };
  if (rows.length === 0) throw new AppError("invalid", message("repositories.list.empty"));
  if (rows.length > MOST_LISTED) {
    throw new AppError(
      "too_large",
      message("repositories.list.tooManyRows", { rows: rows.length, most: MOST_LISTED }),
    );
  }
  return { rows, ignoredColumns };
}

/** The right separator is the one under which a header appears: titles above it would mislead a guess. */
function readTable(text: string): List | undefined {
  // A title such as "Source URL" reads as a header too, so the line with the most known headings is taken.
  const [header] = SEPARATORS.flatMap((separator) =>
    split(text, separator, MOST_TITLE_LINES)
      .filter(isHeader)
      .map((line) => ({ ...line, separator, known: line.cells.filter(meaningOf).length })),
  ).sort((a, b) => b.known - a.known);
  if (!header) return undefined;

  const columns = readHeadings(header.cells, header.number);
  const lines = split(text, header.separator).filter(
    (line) => line.number > header.number && line.cells.join() !== header.cells.join(),
  );
  const rows = lines.map((line) => toRow(line, columns));
  const filled = new Set(lines.flatMap(({ cells }) => cells.flatMap((cell, index) => (cell ? index : []))));
  const ignoredColumns = header.cells.flatMap((heading, index) => {
    if (columns[index] || (!heading && !filled.has(index))) return [];
    return (
      truncate(heading.replace(/\s+/g, " "), 60) ||
      say(message("repositories.list.unnamedColumn", { number: index + 1 }))
    );
  });
  return { rows, ignoredColumns };
}

function isHeader({ cells }: Line): boolean {
  return (
    cells.some((cell) => meaningOf(cell)?.column === "url") && !cells.some((cell) => cell.includes("://"))
  );
}

function readPlainList(text: string): ListRow[] {
  const lines = split(text, "\t");
  // A separator may stand in a URL's query, but before that it means that the line has more columns.
  const isOneUrl = ({ cells }: Line): boolean =>
    /^[^\s,;|?]*[.:][^\s,;|?]+(\?\S*)?$/.test(cells.join(" ").trim().slice(0, 2000));
  if (lines.filter(isOneUrl).length > lines.length / 2) {
    return lines.map((line) => ({
      ...toRow(line, ["url"]),
      ...(!isOneUrl(line) && { problem: NOT_ONE_URL }),
    }));
  }
  throw new AppError("invalid", message("repositories.list.noHeader"));
}

function split(text: string, delimiter: string, preview = 0): Line[] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview });
  const broken = new Set(errors.map(({ row }) => row));
  let next = 1;
  return data
    .map((cells, row) => {
      const number = next;
      next += cells.join("").split("\n").length;
      return { number, cells: cells.map((cell) => cell.trim()), hasBrokenQuote: broken.has(row) };
    })
    .filter(({ cells }) => cells.some(Boolean));
}

function toRow({ number, cells, hasBrokenQuote }: Line, columns: (Column | undefined)[]): ListRow {
  // Every later line would be read as part of this cell, so nothing after it can be trusted.
  if (hasBrokenQuote) throw new AppError("invalid", message("repositories.list.openQuote", { line: number }));

  const row: ListRow = { line: number, cells: {} };
  for (const [index, column] of columns.entries())
    if (column && cells[index]) row.cells[column] = cells[index];
  if (cells.slice(columns.length).some(Boolean)) {
    row.problem = message("repositories.list.extraCells");
  }
  return row;
}
