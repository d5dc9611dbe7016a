import Papa from "papaparse";
import { AppError } from "@/lib/model/errors";
import { MOST_LISTED } from "@/lib/model/repository-files";

/** The headings that people give each column, without case, spaces or punctuation. */
const HEADINGS = {
  url: ["url", "address", "link", "endpoint", "sourceurl"],
  name: ["name", "title"],
  protocol: ["protocol", "type", "sourcetype"],
  frequency: ["frequency", "schedule"],
  organisation: ["organisation", "organization"],
  review: ["review", "reviewpolicy"],
  options: ["options"],
};
type Column = keyof typeof HEADINGS;

export interface ListRow {
  line: number;
  cells: Partial<Record<Column, string>>;
  /** Set when the row cannot be matched to the columns. */
  problem?: string;
}

interface Line {
  number: number;
  cells: string[];
  hasBrokenQuote: boolean;
}

const SEPARATORS = [",", ";", "\t", "|"];
const MOST_TITLE_LINES = 20;

export const squeeze = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

const columnNamed = (heading: string): Column | undefined =>
  (Object.keys(HEADINGS) as Column[]).find((column) => HEADINGS[column].includes(squeeze(heading)));

/** Reads a CSV list of sources, or a plain list of URLs. Columns that we do not know are passed over. */
export function readList(file: string): ListRow[] {
  const text = file.replace(/\r\n?/g, "\n");
  const rows = readTable(text) ?? readPlainList(text);
  if (rows.length === 0) throw new AppError("invalid", "The list has no rows under its header.");
  if (rows.length > MOST_LISTED) {
    throw new AppError(
      "too_large",
      `The list has ${rows.length} rows; split it into lists of ${MOST_LISTED}.`,
    );
  }
  return rows;
}

/** The right separator is the one under which a header appears: titles above it would mislead a guess. */
function readTable(text: string): ListRow[] | undefined {
  for (const separator of SEPARATORS) {
    const header = split(text, separator, MOST_TITLE_LINES).find(isHeader);
    if (!header) continue;

    const columns = header.cells.map(columnNamed);
    const repeated = columns.find((column, index) => column && columns.indexOf(column) < index);
    if (repeated)
      throw new AppError("invalid", `Line ${header.number} has two columns for the ${repeated}; keep one.`);
    return split(text, separator)
      .filter((line) => line.number > header.number && line.cells.join() !== header.cells.join())
      .map((line) => toRow(line, columns));
  }
}

function isHeader({ cells }: Line): boolean {
  const columns = cells.map(columnNamed);
  return columns.includes("url") && !cells.some((cell) => cell.includes("://"));
}

function readPlainList(text: string): ListRow[] {
  const lines = split(text, "\t");
  // A separator may stand in a URL's query, but before that it means that the line has more columns.
  const isOneUrl = ({ cells }: Line): boolean =>
    /^[^\s,;|?]*[.:][^\s,;|?]+(\?\S*)?$/.test(cells.join(" ").trim().slice(0, 2000));
  if (lines.length > 0 && lines.every(isOneUrl)) return lines.map((line) => toRow(line, ["url"]));
  throw new AppError(
    "invalid",
    'The list needs a header with a column named "url", or else one URL on each line.',
  );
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
  if (hasBrokenQuote)
    throw new AppError("invalid", `Line ${number} has a quotation mark that is not closed.`);

  const row: ListRow = { line: number, cells: {} };
  for (const [index, column] of columns.entries())
    if (column && cells[index]) row.cells[column] = cells[index];
  if (cells.slice(columns.length).some(Boolean)) {
    row.problem = "It has more cells than the header. Put quotes around a value that holds the separator.";
  }
  return row;
}
