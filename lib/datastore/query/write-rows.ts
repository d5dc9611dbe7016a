import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { scratchFolder } from "./engine";
import type { Query } from "./query";
import { Session, type SessionOptions } from "./session";
import { headerLine, linesStatement, type LineFormat } from "./sql/lines";
import { parquetStatement } from "./sql/parquet";

export type FileFormat = "csv" | "tsv" | "jsonl" | "parquet";

export interface WriteOptions extends SessionOptions {
  /** The header row of a CSV or TSV file. Defaults to the outputs' names. */
  titles?: string[];
}

/** Yields a query's rows as a file, piece by piece and no faster than the pieces are taken. */
export async function* writeRows(
  query: Query,
  format: FileFormat,
  options: WriteOptions = {},
): AsyncGenerator<string | Buffer> {
  if (format === "parquet") return yield* writeParquet(query, options);

  // The header waits for the first rows, so that a query that fails has written nothing.
  let header =
    format === "jsonl"
      ? ""
      : `${headerLine(options.titles ?? query.select.map(({ name }) => name), format)}\n`;
  for await (const lines of streamLines(query, format === "jsonl" ? "json-object" : format, options)) {
    yield `${header}${lines.join("\n")}\n`;
    header = "";
  }
  if (header) yield header;
}

export async function* streamLines(
  query: Query,
  format: LineFormat,
  options: SessionOptions,
): AsyncGenerator<string[]> {
  const statement = linesStatement(query, format);
  const session = await Session.open("downloads", options);
  try {
    yield* session.lines(statement);
  } finally {
    session.close();
  }
}

/** Parquet ends with an index of what came before, so DuckDB writes the file whole before it is sent. */
async function* writeParquet(query: Query, options: SessionOptions): AsyncGenerator<Buffer> {
  const file = join(scratchFolder(), `${randomUUID()}.parquet`);
  const statement = parquetStatement(query, file);
  const session = await Session.open("downloads", options);
  try {
    await session.run(statement);
    yield* createReadStream(file, { highWaterMark: 512 * 1024 });
  } finally {
    session.close();
    await rm(file, { force: true });
  }
}

/** Yields a query's rows as a JSON array, between `before` and `after`. */
export async function* writeJsonArray(
  query: Query,
  format: "json-array" | "json-object",
  { before = "", after = "", ...options }: SessionOptions & { before?: string; after?: string },
): AsyncGenerator<string> {
  let opening: string | undefined = `${before}[`;
  for await (const lines of streamLines(query, format, options)) {
    yield `${opening ?? ","}\n${lines.join(",\n")}`;
    opening = undefined;
  }
  yield `${opening ?? "\n"}]${after}\n`;
}
