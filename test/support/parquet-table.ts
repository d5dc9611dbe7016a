import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import qs from "qs";
import { config } from "@/lib/config";
import { rowsKey, storedColumn } from "@/lib/datastore/layout";
import type { ServedTable } from "@/lib/datastore/served-table";
import { db } from "@/lib/db";
import type { Column, ColumnType } from "@/lib/model/table/table";
import { store } from "@/lib/storage/store";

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
  const file = rowsKey(id, "v1");
  const draft = join(config().HARVEST_DATA_DIR, id);

  const connection = await (await (writer ??= DuckDBInstance.create())).connect();
  const definitions = columns.map(({ type }, index) => `${storedColumn(index)} ${STORED_TYPES[type]}`);
  await connection.run(`CREATE TEMP TABLE rows (${definitions})`);
  if (typeof rows === "string") await connection.run(`INSERT INTO rows ${rows}`);
  else if (rows.length > 0) {
    const cells = rows.flat().map((cell) => (cell === null ? null : String(cell)));
    await connection.run(`INSERT INTO rows VALUES ${rows.map((row) => `(${row.map(() => "?")})`)}`, cells);
  }
  const { rowsChanged } = await connection.run("COPY rows TO ($1) (FORMAT parquet)", [draft]);
  connection.closeSync();
  await (await store()).moveIn(file, draft);
  return {
    id,
    datasetId: null,
    title: "Test",
    file,
    version: "v1",
    columns,
    rows: rowsChanged,
    outdated: false,
  };
}

/** The same, and served to the public: alone, or as a distribution of a dataset. */
export async function servedTable(
  specs: Record<string, ColumnSpec>,
  rows: unknown[][] | string,
  place: { datasetKey?: number; position?: number } = {},
): Promise<ServedTable> {
  const table = await parquetTable(specs, rows);
  const { id, title, version, columns } = table;
  const reading = { encoding: "utf-8", separator: ",", headerRow: 1 };
  const download = { url: "", hash: "", bytes: 0 };
  const importedAt = new Date().toISOString();
  const current = { ...download, version, importedAt, rows: table.rows, rejected: 0, columns, reading };
  const stored = { url: "", current: JSON.stringify(current), download: JSON.stringify(download) };
  const states = { downloadState: "done", importState: "done" };
  await db.dataTable.create({
    data: { id, title, ...stored, ...states, ...place },
  });
  return table;
}

/** The path of a DKAN query that runs until it is stopped. The table needs many rows, and numbers in `n`. */
export function endlessQuery({ id }: ServedTable): string {
  const query = {
    resources: ["a", "b", "c"].map((alias) => ({ id, alias })),
    joins: ["b", "c"].map((resource) => ({
      resource,
      condition: { resource: "a", property: "n", operator: ">", value: { resource, property: "n" } },
    })),
    results: false,
  };
  return `/api/1/datastore/query?${qs.stringify(query)}`;
}
