import { randomUUID } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { rowsFile, storedColumn } from "@/lib/datastore/layout";
import type { ServedTable } from "@/lib/datastore/served-table";
import { db } from "@/lib/db";
import type { Column, ColumnType } from "@/lib/model/table";

const STORED_TYPES = {
  string: "VARCHAR",
  integer: "BIGINT",
  number: "DOUBLE",
  boolean: "BOOLEAN",
  date: "DATE",
  time: "TIME",
  datetime: "TIMESTAMP",
  year: "BIGINT",
};

type ColumnSpec = ColumnType | (Partial<Column> & { type: ColumnType });

let writer: Promise<DuckDBInstance> | undefined;

/** Writes a table's file directly, with exactly these types. `rows` is cells, or a SELECT that gives them. */
export async function parquetTable(
  specs: Record<string, ColumnSpec>,
  rows: unknown[][] | string,
): Promise<ServedTable> {
  const columns = Object.entries(specs).map(([name, spec]): Column => ({
    name,
    header: name,
    title: name,
    ...(typeof spec === "string" ? { type: spec } : spec),
  }));
  const id = randomUUID();
  const file = rowsFile(id, "v1");
  await mkdir(dirname(file), { recursive: true });

  const connection = await (await (writer ??= DuckDBInstance.create())).connect();
  const definitions = columns.map(({ type }, index) => `${storedColumn(index)} ${STORED_TYPES[type]}`);
  await connection.run(`CREATE TEMP TABLE rows (${definitions})`);
  if (typeof rows === "string") await connection.run(`INSERT INTO rows ${rows}`);
  else if (rows.length > 0) {
    const cells = rows.flat().map((cell) => (cell === null ? null : String(cell)));
    await connection.run(`INSERT INTO rows VALUES ${rows.map((row) => `(${row.map(() => "?")})`)}`, cells);
  }
  const { rowsChanged } = await connection.run("COPY rows TO ($1) (FORMAT parquet)", [file]);
  connection.closeSync();
  const importedAt = new Date().toISOString();
  return {
    id,
    datasetId: null,
    title: "Test",
    file,
    version: "v1",
    columns,
    rows: rowsChanged,
    url: "",
    importedAt,
  };
}

/** The same, and served to the public: alone, or as a distribution of a dataset. */
export async function servedTable(
  specs: Record<string, ColumnSpec>,
  rows: unknown[][] | string,
  place: { datasetKey?: number; position?: number } = {},
): Promise<ServedTable> {
  const table = await parquetTable(specs, rows);
  const { id, title, url, version, columns, importedAt } = table;
  const reading = { encoding: "utf-8", separator: ",", headerRow: 1 };
  const current = {
    version,
    hash: "",
    url,
    importedAt,
    bytes: 0,
    rows: table.rows,
    rejected: 0,
    columns,
    reading,
  };
  const states = { downloadState: "done", importState: "done" };
  await db.dataTable.create({
    data: { id, title, url, current: JSON.stringify(current), ...states, ...place },
  });
  return table;
}
