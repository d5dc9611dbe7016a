import { z } from "zod";
import { message } from "@/lib/messages/message";
import type { Caller } from "@/lib/model/account/caller";
import { AppError } from "@/lib/model/errors";
import type { Cell } from "@/lib/model/table/query";
import { LIMITS } from "./limits";
import type { Output, Query } from "./query";
import { withSession, type Session } from "./session";
import type { Statement } from "./sql/bindings";
import { linesStatement, type LineFormat } from "./sql/lines";
import { countStatement, isGrouped } from "./sql/select";

export interface PageOptions {
  format?: LineFormat;
  /** Whether to count the rows beyond this page. */
  count: boolean;
  caller?: Caller;
}

export interface Page {
  lines: string[];
  total?: number;
}

export function readPage(query: Query, options: PageOptions): Promise<Page> {
  const { format = "json-array", count, caller } = options;
  const statement = linesStatement(query, format);
  return withSession({ caller }, async (session) => {
    const lines = await readLines(session, statement);
    if (!count) return { lines };
    const total =
      evidentTotal(query, lines.length) ?? Number(await readLines(session, countStatement(query)));
    return { lines, total };
  });
}

export async function readCells(session: Session, query: Query): Promise<Cell[][]> {
  return toCells(await readLines(session, linesStatement(query, "json-array")));
}

// A union for each cell would take longer than the query.
const Cells = z.custom<Cell[]>((row) => Array.isArray(row) && row.every((cell) => !(cell instanceof Object)));

/** Reads lines in the format "json-array". */
export function toCells(lines: string[]): Cell[][] {
  return lines.map((line) => Cells.parse(JSON.parse(line)));
}

export function toObjects<Value>(outputs: Output[], rows: Value[][]): Record<string, Value>[] {
  return rows.map((row) => Object.fromEntries(outputs.map(({ name }, index) => [name, row[index] as Value])));
}

async function readLines(session: Session, statement: Statement): Promise<string[]> {
  const lines: string[] = [];
  let characters = 0;
  for await (const batch of session.lines(statement)) {
    for (const line of batch) characters += line.length;
    if (characters > LIMITS.replyCharacters) {
      throw new AppError("too_large", message("queries.replyTooLarge"));
    }
    lines.push(...batch);
  }
  return lines;
}

function evidentTotal(query: Query, found: number): number | undefined {
  const { table, where = [], joins = [], limit = Infinity, offset = 0 } = query;
  if (where.length === 0 && joins.length === 0 && !isGrouped(query)) return table.rows;
  const isLastPage = found < limit && (found > 0 || offset === 0);
  return isLastPage ? offset + found : undefined;
}
