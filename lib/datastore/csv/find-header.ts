import { message } from "@/lib/messages/message";
import { ImportError } from "../import-error";
import { isBlank } from "./records";

const MOST_TITLE_ROWS = 50;

/** A row of the file's head that holds something. */
interface Row {
  /** Counted from 1, blank rows included. */
  number: number;
  cells: string[];
  filled: string[];
  /** The place of its last filled cell, counted from 1. */
  reach: number;
}

/** Numbers, dates and times, however they are spelled. */
const isValue = (cell: string): boolean => /^\s*[-+]?\d[\d\s.,:/TZ+-]*$/.test(cell);
const isWord = (cell: string): boolean => /\p{L}/u.test(cell) && !isValue(cell);
const hasRepeats = (cells: string[]): boolean => new Set(cells).size < cells.length;

/** The number of the row that names the columns. Rows above it are titles. */
export function findHeader(records: string[][]): number {
  const rows = records.flatMap((cells, index): Row | [] => {
    const filled = cells.filter((cell) => !isBlank(cell));
    if (filled.length === 0 || (index === 0 && /^sep=.?$/i.test(filled.join("")))) return [];
    return { number: index + 1, cells, filled, reach: cells.findLastIndex((cell) => !isBlank(cell)) + 1 };
  });
  if (!rows[0]) throw new ImportError("empty", message("datastore.problem.empty"));

  const width = widthOf(rows);
  const place = Math.max(
    0,
    rows.slice(0, MOST_TITLE_ROWS).findIndex((row, index) => !isTitle(row, rows.slice(index + 1), width)),
  );
  const header = rows[place] ?? rows[0];
  const below = rows.slice(place + 1);

  if (isReport(rows.slice(0, place), header, below)) {
    throw new ImportError("header", message("datastore.problem.report", { row: header.number }));
  }
  if (isData(header, below)) {
    throw new ImportError("header", message("datastore.problem.noHeader", { row: header.number }));
  }
  return header.number;
}

/** How far rows usually reach. Titles may outnumber the rows of a small table, so single cells do not count. */
function widthOf(rows: Row[]): number {
  const reaches = rows.map((row) => row.reach).filter((reach) => reach > 1);
  return reaches.sort((a, b) => a - b)[Math.floor(reaches.length / 2)] ?? 1;
}

function isTitle(row: Row, below: Row[], width: number): boolean {
  const [next, ...body] = below;
  if (!next || width === 1) return false;
  const isNarrow = row.reach < width;
  if (isNarrow && row.filled.length === 1) return true;
  if (row.cells.length < width && row.filled.length <= width / 2) return true;
  if (row.filled.length <= width / 5 && body.some((other) => other.filled.length > width / 2)) return true;

  // Some programs put a blank line after every row.
  const isSetOff = next.number > row.number + 1 && body[0]?.number === next.number + 1;
  const signs = [
    isNarrow,
    isSetOff,
    next.filled.length >= width && namesValues(next, body),
    readsAsProse(row, next),
  ];
  return signs.filter(Boolean).length >= 2;
}

/** Such as "Spending, by ward", "Source:,Treasury" or "Exported,2024-03-01". */
function readsAsProse({ filled: [first = "", second = "", ...rest] }: Row, next: Row): boolean {
  if (second.startsWith(" ") && !next.cells[1]?.startsWith(" ")) return true;
  return /^#.|:\s*$/.test(first) || (rest.length === 0 && isValue(second) && second.length > 4);
}

/** The places of the columns that hold mostly numbers or dates. */
function valueColumns(body: Row[], width: number): number[] {
  return Array.from({ length: width }, (_, column) => column).filter((column) => {
    const cells = body.map((row) => row.cells[column] ?? "").filter((cell) => !isBlank(cell));
    return cells.length > 0 && cells.filter(isValue).length >= cells.length * 0.7;
  });
}

/** Whether a row has a different word over each column of values, which a row of "NA" does not. */
function namesValues(row: Row, body: Row[]): boolean {
  const names = valueColumns(body, row.reach).map((column) => row.cells[column] ?? "");
  return (
    names.length > 0 &&
    names.every((name) => isWord(name) && !/^(n\/?a|null|nan|none)$/i.test(name)) &&
    !hasRepeats(names)
  );
}

function isReport(titles: Row[], header: Row, [next, ...body]: Row[]): boolean {
  if (!next) return false;
  const above = titles.at(-1);
  const isVague = hasRepeats(header.filled) || header.filled.length < next.filled.length - 1;
  const continuesBelow = isVague && next.filled.join() !== header.filled.join() && namesSeveral(next, body);
  const continuesAbove = isVague && above?.number === header.number - 1 && above.filled.length > 1;
  const hasUnnamedStub = isBlank(header.cells[0] ?? "") && isWord(next.cells[0] ?? "");
  return continuesBelow || continuesAbove || (titles.length > 3 && hasUnnamedStub);
}

function namesSeveral(row: Row, body: Row[]): boolean {
  const cells = valueColumns(body, row.reach).map((column) => row.cells[column] ?? "");
  return !cells.some(isValue) && new Set(cells.filter(isWord)).size > 1;
}

/** Years, age bands and dates do name columns, so only a row that is just like those below it is data. */
function isData(header: Row, below: Row[]): boolean {
  const columns = valueColumns(below, header.cells.length);
  const names = columns.map((column) => header.cells[column]?.trim() ?? "");
  if (names.length === 0 || !names.every(isValue)) return false;

  const numbers = names.map(Number);
  const steps = numbers.slice(1).map((number, index) => number - (numbers[index] ?? 0));
  const isSeries = steps.every((step) => step === 1)
    ? steps.length > 0
    : steps.length > 1 && steps.every((step) => step > 0);
  if (isSeries || names.every((name) => /^(1[6-9]|2[01])\d\d$/.test(name))) return false;

  const shape = (cell = ""): string => cell.trim().replace(/^-/, "").replace(/\d+/g, "9");
  return columns.every((column) =>
    below.some((row) => shape(row.cells[column]) === shape(header.cells[column])),
  );
}
