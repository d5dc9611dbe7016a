import { rm } from "node:fs/promises";
import { join } from "node:path";
import { message } from "@/lib/messages/message";
import type { Dictionary } from "@/lib/model/table/dictionary";
import type { Misfit, ReadingChoices } from "@/lib/model/table/table";
import { whileSyncing } from "@/lib/storage/disk";
import { columnNames } from "../csv/column-names";
import { transcodeFile } from "../csv/decode-file";
import { readHead, type Head } from "../csv/read-head";
import { tidyFile } from "../csv/tidy-file";
import { matchFields } from "../dictionary/match-fields";
import { ImportError } from "../import-error";
import type { StoredColumn } from "../table-record";
import { ColumnGuess } from "../types/column-guess";
import { isKnownFormat } from "../types/dates";
import { declaredFormat } from "../types/declared-formats";
import { csvRows, isCsvError, type CsvBody } from "./csv-rows";
import { withEngine, type Engine } from "./engine";
import { findMisfits, writeTyped } from "./write-typed";

export interface Conversion {
  source: string;
  choices: ReadingChoices;
  dictionary?: Dictionary;
  /** An empty folder for the results and for work in progress. */
  folder: string;
  signal: AbortSignal;
  onProgress?: (share: number, rowLength: number) => void;
}

export interface ConvertedCsv {
  rowsFile: string;
  /** Exists when `rejected` is above 0. */
  rejectedFile: string;
  rows: number;
  rejected: number;
  columns: StoredColumn[];
  reading: Required<ReadingChoices>;
  misfits: Misfit[];
}

/** Turns a CSV file into a typed Parquet file. It knows nothing of the catalog or its database. */
export async function convertCsv(job: Conversion): Promise<ConvertedCsv> {
  const { folder, signal } = job;
  const head = await readHead(job.source, job.choices);
  const { reading } = head;
  const transcoded = join(folder, "utf-8.csv");
  const source = reading.encoding === "utf-8" ? job.source : transcoded;
  if (source === transcoded) await transcodeFile(job.source, reading.encoding, transcoded, signal);

  const width = head.headers.length;
  const body = { file: source, separator: reading.separator, skip: reading.headerRow, width, parallel: true };
  const rejectedFile = join(folder, "rejected.csv");
  const onProgress = (share: number): void => job.onProgress?.(share, head.rowLength);

  return withEngine({ folder, signal, onProgress }, async (engine) => {
    const direct = head.isTidy ? await load(engine, job, head, body).catch(unlessCsvError) : undefined;
    if (direct) return { ...direct, reading, rejectedFile, rejected: 0 };

    const tidy = { ...body, file: join(folder, "tidy.csv"), skip: 1 };
    const rejected = await tidyFile({ source, reading, width, target: tidy.file, rejectedFile, signal });
    await rm(transcoded, { force: true });
    // Threads start in mid-file, and cells that hold whole rows of CSV can mislead them. DuckDB notices.
    const loaded =
      (await load(engine, job, head, tidy).catch(unlessCsvError)) ??
      (await load(engine, job, head, { ...tidy, parallel: false }));
    await rm(tidy.file);

    if (rejected > loaded.rows && (loaded.rows === 0 || rejected >= 100)) {
      const counts = { rejected, rows: rejected + loaded.rows, width, row: reading.headerRow };
      throw new ImportError("header", message("datastore.problem.mostRowsMisfit", counts));
    }
    return { ...loaded, reading, rejectedFile, rejected };
  });
}

function unlessCsvError(error: unknown): undefined {
  if (!isCsvError(error)) throw error;
}

async function load(
  engine: Engine,
  { dictionary, folder }: Conversion,
  head: Head,
  body: CsvBody,
): Promise<Pick<ConvertedCsv, "rowsFile" | "rows" | "columns" | "misfits">> {
  const names = columnNames(head.headers);
  const fields = matchFields(dictionary, head.headers);
  const guesses = fields.map((field, index) => {
    const missingValues = field && (field.missingValues ?? dictionary?.missingValues);
    const guess = new ColumnGuess(field, missingValues?.filter(Boolean));
    for (const row of head.sample) guess.see(row[index] ?? "");
    return guess;
  });

  const target = join(folder, "rows.parquet");
  const write = { engine, rows: csvRows(body), guesses, target, rowsPerGroup: rowsPerGroup(head) };
  const rows = await whileSyncing(target, writeTyped(write));
  return {
    rowsFile: target,
    rows,
    columns: guesses.map((guess, index) => describe(guess, names[index] ?? "", head.headers[index] ?? "")),
    misfits: await findMisfits(write, names),
  };
}

/** A row group is built in memory, so long rows make for fewer of them. */
function rowsPerGroup({ rowLength, headers }: Head): number {
  const rowBytes = rowLength + 16 * headers.length;
  return Math.min(122_880, Math.max(2048, Math.floor(48_000_000 / rowBytes)));
}

function describe(
  { field, spelling, note, misfit }: ColumnGuess,
  name: string,
  header: string,
): StoredColumn {
  const format = field && !misfit ? declaredFormat(field) : undefined;
  return {
    name,
    header,
    title: field?.title || header,
    type: spelling?.type ?? "string",
    description: field?.description || undefined,
    format: format && isKnownFormat(format) ? format : undefined,
    utc: spelling?.utc,
    note,
  };
}
