import { Option, type Command } from "commander";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { everyItem } from "@/lib/model/every-item";
import { subcommand, withDatabase, type OutputOptions } from "../command";
import { printList, printOne, tell } from "../output";

interface ReadingOptions extends OutputOptions {
  encoding?: string;
  separator?: string;
  headerRow?: number;
}

const FORMATS = ["csv", "tsv", "jsonl", "parquet"] as const;
interface ExportOptions extends OutputOptions {
  format: (typeof FORMATS)[number];
  rejected?: boolean;
}

export function addDatastoreCommands(program: Command): void {
  const datastore = program.command("datastore").description("turn CSV files into tables, and manage them");

  withReadingOptions(
    subcommand(datastore, "import <file-or-url>", "import a CSV file as a table that answers to its id"),
  )
    .option("--dictionary <file>", "a Table Schema with the columns' types and titles")
    .action(withDatabase(importFile));

  subcommand(datastore, "export <table-id>", "write a table's rows; with --json, one object a line")
    .addOption(new Option("--format <format>").choices(FORMATS).default("csv").conflicts("json"))
    .addOption(
      new Option("--rejected", "the rows that were set aside instead, as CSV").conflicts(["json", "format"]),
    )
    .action(withDatabase(exportRows));

  subcommand(datastore, "list", "list CSV files and how their imports stand")
    .option("--state <state>", "waiting, running, ready, held, failed or dropped")
    .option("--repository <id>", "only this repository's")
    .action(withDatabase(list));

  withReadingOptions(
    subcommand(datastore, "reimport <table-id>", "fetch and import a table's file again"),
  ).action(withDatabase(reimport));

  subcommand(datastore, "accept <table-id>", "publish a version that was held").action(withDatabase(accept));

  subcommand(datastore, "drop <table-id>", "delete a table's rows").action(withDatabase(drop));
}

function withReadingOptions(command: Command): Command {
  return command
    .option("--encoding <encoding>", "for a file that is not UTF-8, such as windows-1252")
    .option("--separator <character>", 'one character, or "tab"', (text) =>
      /^(tab|\\t)$/i.test(text) ? "\t" : text,
    )
    .option("--header-row <number>", "the row that names the columns; 0 if there is none", Number);
}

async function importFile(
  fileOrUrl: string,
  options: ReadingOptions & { dictionary?: string },
): Promise<void> {
  const { importStandalone, StandaloneError } = await import("@/lib/datastore/import-standalone");
  const { failureOf, reportImport } = await import("../table-report");
  const { stopSignal } = await import("../processes");
  const table = await importStandalone(fileOrUrl, { ...options, signal: stopSignal() }).catch(
    (error: unknown) => {
      throw error instanceof StandaloneError ? failureOf(error.problem) : error;
    },
  );
  await reportImport(options, table);
  tell(
    "This table belongs to no dataset and is listed nowhere in public. Anyone who has its id can query it.",
  );
}

async function reimport(id: string, options: ReadingOptions): Promise<void> {
  const { ChooseReading } = await import("@/lib/model/table/admin");
  const { getTable } = await import("@/lib/datastore/list-tables");
  const { chooseReading, reimportTables } = await import("@/lib/datastore/manage-tables");
  const { importInForeground } = await import("@/lib/datastore/run-imports");
  const { failureOf, reportImport } = await import("../table-report");
  const { stopSignal } = await import("../processes");

  const chosen = ChooseReading.parse({ ids: [id], choices: options });
  if (Object.keys(chosen.choices).length > 0) await chooseReading(COMMAND_LINE, chosen);
  await reimportTables(COMMAND_LINE, { ids: [id] });
  await importInForeground(id, stopSignal());

  const { current, problem, held, dictionaryReport, steps } = await getTable(COMMAND_LINE, { id });
  if (problem && steps.download !== "none") throw failureOf(problem);
  if (held && steps.import === "held")
    throw new Error(`${held.reason.slice(0, -1)}, so it is held; \`datastore accept ${id}\` publishes it.`);
  if (!current || steps.import !== "done")
    throw new Error("Nothing was imported, because the dataset is not published.");
  await reportImport(options, { id, ...current, dictionaryReport });
}

async function accept(id: string, options: OutputOptions): Promise<void> {
  const { getTable } = await import("@/lib/datastore/list-tables");
  const { acceptTables } = await import("@/lib/datastore/manage-tables");
  const { importInForeground } = await import("@/lib/datastore/run-imports");
  const { reportImport } = await import("../table-report");
  const { stopSignal } = await import("../processes");

  await acceptTables(COMMAND_LINE, { ids: [id] });
  await importInForeground(id, stopSignal());
  const { current, dictionaryReport } = await getTable(COMMAND_LINE, { id });
  if (!current) throw new Error("The table was dropped just after its version was accepted.");
  await reportImport(options, { id, ...current, dictionaryReport });
}

async function exportRows(id: string, options: ExportOptions): Promise<void> {
  const { pipeline } = await import("node:stream/promises");
  const { findTable } = await import("@/lib/datastore/list-tables");
  const { exportTable } = await import("@/lib/datastore/query/export-table");
  const { rejectedRows } = await import("@/lib/datastore/rejected-rows");
  const { toServedTable } = await import("@/lib/datastore/served-table");

  const stored = await findTable(COMMAND_LINE, id);
  const table = toServedTable(stored, stored.dataset?.id ?? null);
  if (!table) throw new Error("That table has no rows to export: it was dropped, or has not been imported.");
  if (table.outdated) tell("These rows are out of date: their file has changed since they were imported.");
  const pieces = options.rejected
    ? (await rejectedRows(COMMAND_LINE, { id })).pieces
    : exportTable(table, options.json ? "jsonl" : options.format);
  await pipeline(pieces, process.stdout, { end: false });
}

async function list(options: OutputOptions & { state?: string; repository?: string }): Promise<void> {
  const { TableFilter } = await import("@/lib/model/table/admin");
  const { listTables } = await import("@/lib/datastore/list-tables");
  const filter = TableFilter.parse({ state: options.state, repositoryId: options.repository });

  async function* tables() {
    const all = everyItem((page) => listTables(COMMAND_LINE, { ...filter, ...page }));
    for await (const { id, title, url, state, current, outdated, dataset, problem, held } of all) {
      yield {
        id,
        title,
        url,
        state,
        rows: current?.rows ?? null,
        outdated,
        datasetId: dataset?.id ?? null,
        problem: problem?.message ?? held?.reason ?? null,
      };
    }
  }
  await printList(options, tables(), {
    ID: (table) => table.id,
    Title: (table) => table.title,
    State: (table) => (table.outdated ? `${table.state}, out of date` : table.state),
    Rows: (table) => table.rows,
    Problem: (table) => table.problem,
  });
}

async function drop(id: string, options: OutputOptions): Promise<void> {
  const { dropTables } = await import("@/lib/datastore/manage-tables");
  await dropTables(COMMAND_LINE, { ids: [id] });
  await printOne(options, { id, state: "dropped" }, `Dropped table ${id}.`);
}
