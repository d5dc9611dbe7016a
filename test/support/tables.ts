import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { config } from "@/lib/config";
import { importStandalone, type StandaloneOptions } from "@/lib/datastore/import-standalone";
import { exportTable } from "@/lib/datastore/query/export-table";
import { importInForeground } from "@/lib/datastore/run-imports";
import { findServedTable } from "@/lib/datastore/served-table";
import { db, type Rows } from "@/lib/db";
import { seedDatasets } from "./fixtures";
import { serve } from "./serve";
import { followCatalog, runDueTasks } from "./tasks";

/** Does what the worker would, until nothing is due. */
export async function settleImports() {
  await followCatalog();
  await runDueTasks("download", "import");
}

/** A served table's rows as the public gets them, or undefined if it is not served. */
export async function servedRows(id: string): Promise<Record<string, unknown>[] | undefined> {
  const table = await findServedTable({ id });
  if (!table) return undefined;
  const lines = (await text(exportTable(table, "jsonl"))).split("\n");
  return lines.flatMap((line) => (line ? [JSON.parse(line)] : []));
}

/** Imports a file's content as the command line would, and reads it back. */
export async function importCsv(
  content: string | Buffer,
  { dictionary, ...options }: Omit<StandaloneOptions, "dictionary"> & { dictionary?: object } = {},
) {
  const file = join(config().HARVEST_DATA_DIR, randomUUID());
  await writeFile(`${file}.csv`, content);
  if (dictionary) await writeFile(`${file}.json`, JSON.stringify(dictionary));
  const table = await importStandalone(`${file}.csv`, {
    ...options,
    dictionary: dictionary && `${file}.json`,
  });
  const records = (await servedRows(table.id))!;
  return { ...table, records, cells: records.map((row) => table.columns.map(({ name }) => row[name])) };
}

/** Publishes a dataset with one CSV file and imports it. The file's server is closed afterwards. */
export async function publishCsv(repository: Rows.Repository, content: string, title: string) {
  const server = await serve(() => content);
  const [dataset] = await seedDatasets(repository, [
    { title, distributions: [{ downloadUrl: `${server.url}/a.csv` }] },
  ]);
  await followCatalog();
  const where = { datasetKey: dataset!.key };
  await importInForeground((await db.dataTable.findFirstOrThrow({ where })).id, new AbortController().signal);
  await server.close();
  return db.dataTable.findFirstOrThrow({ where });
}
