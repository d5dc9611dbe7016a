import { shortened } from "@/lib/datastore/import-error";
import type { StandaloneTable } from "@/lib/datastore/import-standalone";
import { plural } from "@/lib/model/job/count-words";
import type { DictionaryReport, TableProblem } from "@/lib/model/table/table";
import type { OutputOptions } from "./command";
import { printList, printOne, tell } from "./output";

/** The status page's remedies are buttons. Here they are options. */
const OPTIONS: Record<string, string> = {
  encoding: "name it with --encoding",
  separator: "choose one with --separator",
  header: "choose the row with --header-row, or 0 for none",
};

export function failureOf({ code, message, readings = [] }: TableProblem): Error {
  const [likeliest] = readings;
  const example = likeliest ? ` (as ${likeliest.encoding} it reads “${likeliest.text}”)` : "";
  return new Error(OPTIONS[code] ? `${message.replace(/\.$/, "")}; ${OPTIONS[code]}${example}.` : message);
}

export async function reportImport(options: OutputOptions, table: StandaloneTable): Promise<void> {
  const { id, rows, rejected, reading, dictionaryReport } = table;
  const columns = table.columns.map(({ name, header, type, note }) => ({ name, title: header, type, note }));
  await printOne(
    options,
    { id, rows, rejected, columns },
    `Imported ${plural(rows, "row")} into table ${id}.`,
  );
  if (!options.json) {
    await printList(options, columns, {
      Column: ({ name }) => name,
      Type: ({ type }) => type,
      Note: ({ note }) => note,
    });
  }

  if (reading.headerRow > 1)
    tell(`The header is row ${reading.headerRow}; the rows above it were left out as titles.`);
  if (rejected > 0) {
    tell(
      `${plural(rejected, "row")} did not fit the header; \`datastore export ${id} --rejected\` lists the lines.`,
    );
  }
  if (dictionaryReport) for (const sentence of complaintsIn(dictionaryReport)) tell(sentence);
}

function complaintsIn({ error, unmatched, misfits }: DictionaryReport): string[] {
  return [
    ...(error ? [error] : []),
    ...(unmatched.length > 0
      ? [`These fields of the dictionary name no column: ${unmatched.join(", ")}.`]
      : []),
    ...misfits.map(({ column, type, count, examples }) => {
      const named = examples.map(({ row, value }) => `row ${row} “${shortened(value)}”`).join(", ");
      return `Column ${column} is declared as ${type}, which does not fit ${plural(count, "value")}: ${named}.`;
    }),
  ];
}
