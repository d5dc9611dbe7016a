// Usage: npm run check:corpus -- DIRECTORY [FOLDER...]
// Each folder of the directory holds sample files and an expected.json, and scripts/corpus/<folder>.ts checks it.
// Or the directory has one expected.json for them all, and scripts/corpus/samples/<folder>.ts reads each.
import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import Table from "cli-table3";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { checkFolder, type Outcome } from "./corpus/check-folder";
import { runOffline } from "./corpus/run-offline";
import { checkSamples } from "./corpus/samples/check-samples";

const FILLED: Record<string, (document: DatasetDocument) => unknown> = {
  Description: ({ description }) => description,
  Licence: ({ license }) => license,
  Dates: ({ issued, modified, temporal }) => issued ?? modified ?? temporal,
  Extent: ({ spatial }) => spatial,
  Distributions: ({ distributions }) => distributions.length,
};

function report(outcomes: Outcome[]): string {
  const head = ["Protocol", "Files matched", "Datasets", ...Object.keys(FILLED)];
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  for (const protocol of new Set(outcomes.map((outcome) => outcome.protocol))) {
    const own = outcomes.filter((outcome) => outcome.protocol === protocol);
    const documents = own.flatMap((outcome) => outcome.records.map(({ document }) => document));
    const shares = Object.values(FILLED).map((isFilled) =>
      documents.length > 0
        ? `${Math.round((100 * documents.filter(isFilled).length) / documents.length)}%`
        : "",
    );
    const matched = own.filter(({ problems }) => problems.length === 0).length;
    table.push([protocol, `${matched} of ${own.length}`, documents.length, ...shares]);
  }
  return table.toString();
}

async function main([directory, ...chosen]: string[]): Promise<boolean> {
  const root = resolve(process.env.INIT_CWD ?? ".", directory ?? "");
  const entries = directory && existsSync(root) ? readdirSync(root, { withFileTypes: true }) : [];
  const folders =
    chosen.length > 0 ? chosen : entries.flatMap((entry) => (entry.isDirectory() ? entry.name : []));
  if (folders.length === 0) {
    console.error(
      "Name a corpus directory that holds one folder for each protocol: npm run check:corpus -- DIR",
    );
    return false;
  }

  const outcomes: Outcome[] = [];
  if (existsSync(resolve(root, "expected.json"))) outcomes.push(...(await checkSamples(root, folders)));
  else for (const folder of folders) outcomes.push(...(await checkFolder(root, folder)));
  for (const { file, problems } of outcomes)
    for (const problem of problems) console.log(`${file}: ${problem}`);
  console.log(report(outcomes));
  return outcomes.length > 0 && outcomes.every(({ problems }) => problems.length === 0);
}

await runOffline(main);
