import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { importStandalone, StandaloneError, type StandaloneTable } from "@/lib/datastore/import-standalone";
import { migrate } from "@/lib/db/migrate";
import type { Column } from "@/lib/model/table/table";
import { serve } from "@/test/support/serve";
import { servedRows } from "@/test/support/tables";
import { differences, type CorpusCheck, type CorpusFile } from "./check";

interface Expected {
  refuse?: string;
  encoding?: string;
  delimiter?: string;
  headerRecord?: number;
  columns?: string[];
  rows?: number;
  longRows?: number;
  firstRow?: string[] | null;
  schema?: string;
  expectedJson?: string;
  expectedJsonAgrees?: boolean;
}

/** The words that a refusal must hold, by how the corpus gives its cause. */
const REFUSALS: [cause: RegExp, message: RegExp][] = [
  [/^no single header/, /no single header row/],
  [/^binary/, /image|binary/],
  [/^empty/, /empty/],
];

async function importServed({
  name,
  bytes,
  directory,
  expected,
}: CorpusFile<Expected>): Promise<StandaloneTable> {
  const type = expected.encoding ? `text/csv; charset=${expected.encoding}` : "text/csv";
  const server = await serve((_, response) => response.setHeader("content-type", type).end(bytes));
  const dictionary = expected.schema && join(directory, expected.schema);
  return importStandalone(`${server.url}/${name}`, { dictionary }).finally(() => server.close());
}

/** Whether a stored value says what its cell did, judged without the importer's own rules. */
function says(value: unknown, cell: string, { type, note = "" }: Column): boolean {
  if (value === null) return cell.trim() === "";
  if (type === "string") return value === cell;
  if (type === "boolean") return String(value) === cell.toLowerCase();
  if (typeof value === "number") {
    return (
      value === Number(note.includes("decimal comma") ? cell.replace(",", ".") : cell.replaceAll(",", ""))
    );
  }
  const written = note.includes("day first") ? cell.replace(/^(\d+)\D(\d+)\D(\d+)/, "$3-$2-$1") : cell;
  const instant = (time: string): number =>
    Date.parse(/Z$/.test(time) ? time : `${time.replace(/(?<=\d)T/, " ")} UTC`);
  return instant(String(value)) === instant(written);
}

const check: CorpusCheck<Expected> = {
  protocol: "csv",
  async check(file) {
    const { expected, directory } = file;
    await migrate();
    const table = await importServed(file).catch((error: unknown) => {
      if (error instanceof StandaloneError && expected.refuse) return error;
      throw error;
    });
    if (table instanceof StandaloneError) {
      const isRight = REFUSALS.some(
        ([cause, words]) => cause.test(expected.refuse ?? "") && words.test(table.message),
      );
      return { items: [], problems: isRight ? [] : [`refused for another cause: ${table.message}`] };
    }
    if (expected.refuse)
      return { items: [], problems: [`imported, but should be refused: ${expected.refuse}`] };

    const rows = (await servedRows(table.id)) ?? [];
    const cellRows = expected.firstRow ? [expected.firstRow] : [];
    if (expected.expectedJson && expected.expectedJsonAgrees) {
      const objects = JSON.parse(await readFile(join(directory, expected.expectedJson), "utf8")) as Record<
        string,
        string
      >[];
      cellRows.push(
        ...objects.slice(1).map((object) => table.columns.map(({ header }) => object[header] ?? "")),
      );
    }
    const misread = cellRows.flatMap((cells, row) =>
      table.columns.flatMap((column, index) => {
        const [value, cell = ""] = [rows[row]?.[column.name], cells[index]];
        return says(value, cell, column)
          ? []
          : `row ${row + 1}, ${column.name}: found ${JSON.stringify(value)} for "${cell}"`;
      }),
    );

    const problems = differences({
      separator: [table.reading.separator, expected.delimiter],
      headerRow: [table.reading.headerRow, expected.headerRecord],
      headers: [table.columns.map((column) => column.header), expected.columns],
      distinctNames: [new Set(table.columns.map((column) => column.name)).size, expected.columns?.length],
      rows: [rows.length + table.rejected, expected.rows],
      rejected: [table.rejected, expected.longRows],
      fieldsWithoutColumn: [table.dictionaryReport?.unmatched, expected.schema ? [] : undefined],
    });
    return { items: [], problems: [...problems, ...misread] };
  },
};

export default check;
