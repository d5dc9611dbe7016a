// Imports files in a process of their own, so that its peak memory is the importer's alone.
import { importStandalone } from "@/lib/datastore/import-standalone";
import { closeDatabase } from "@/lib/db";
import { migrate } from "@/lib/db/migrate";
import { seconds } from "./measurement";

export interface Outcome {
  seconds: number;
  peakMegabytes: number;
  rows: number;
  typedColumns: number;
}

const [warmUp = "", file = "", encoding] = process.argv.slice(2);
await migrate();
// A worker has DuckDB loaded already.
await importStandalone(warmUp);

const outcome: Outcome = { seconds: 0, peakMegabytes: 0, rows: 0, typedColumns: 0 };
outcome.seconds = await seconds(async () => {
  const { rows, rejected, columns } = await importStandalone(file, { encoding });
  outcome.rows = rows + rejected;
  outcome.typedColumns = columns.filter((column) => column.type !== "string").length;
});
outcome.peakMegabytes = process.resourceUsage().maxRSS / 1024;
await closeDatabase();
console.log(JSON.stringify(outcome));
