import { once } from "node:events";
import Table from "cli-table3";
import type { OutputOptions } from "./command";

type Cell = string | number | boolean | null | undefined;

/** A source's text must not be able to move the cursor or recolour the terminal. */
function printable(text: Cell): string {
  return String(text ?? "").replace(/[^\P{Cc}\n]/gu, " ");
}

export async function writeLine(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, "drain");
}

/** For the person at the terminal, whatever standard output holds. */
export function tell(sentence: string): void {
  process.stderr.write(`${printable(sentence)}\n`);
}

export async function printOne(options: OutputOptions, value: object, forPeople: string): Promise<void> {
  await writeLine(options.json ? JSON.stringify(value) : printable(forPeople));
}

/** One JSON object a line, or a table whose columns are named by `columns`. */
export async function printList<Item>(
  options: OutputOptions,
  items: Iterable<Item> | AsyncIterable<Item>,
  columns: Record<string, (item: Item) => Cell>,
): Promise<void> {
  if (options.json) {
    for await (const item of items) await writeLine(JSON.stringify(item));
    return;
  }

  const rows: string[][] = [];
  for await (const item of items) rows.push(Object.values(columns).map((cell) => printable(cell(item))));
  if (rows.length === 0) return tell("Nothing to list.");

  // Laying out a table takes quadratic time, so a long list is printed as several.
  for (let start = 0; start < rows.length; start += 200) {
    const table = new Table({ head: Object.keys(columns), style: { head: [], border: [], compact: true } });
    table.push(...rows.slice(start, start + 200));
    await writeLine(table.toString());
  }
}
