// Usage: npm run check:corpus -- DIRECTORY [FOLDER...]
// Each folder of the directory holds sample files and an expected.json, and scripts/corpus/<folder>.ts checks it.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import Table from "cli-table3";
import { z } from "zod";
import { configure } from "@/lib/config";
import type { DatasetDocument } from "@/lib/model/dataset";
import { messageOf } from "@/lib/model/errors";
import type { CorpusCheck } from "./corpus/check";

const Expectations = z.array(z.looseObject({ file: z.string() }));

const FILLED: Record<string, (document: DatasetDocument) => unknown> = {
  Description: ({ description }) => description,
  Licence: ({ license }) => license,
  Dates: ({ issued, modified, temporal }) => issued ?? modified ?? temporal,
  Extent: ({ spatial }) => spatial,
  Distributions: ({ distributions }) => distributions.length,
};

interface Outcome {
  file: string;
  protocol: string;
  documents: DatasetDocument[];
  problems: string[];
}

async function checkFolder(root: string, folder: string): Promise<Outcome[]> {
  const directory = join(root, folder);
  const files = readdirSync(directory, { recursive: true, encoding: "utf8" }).filter(
    (name) => name !== "expected.json" && statSync(join(directory, name)).isFile(),
  );
  const unchecked = (name: string, why: string, protocol = folder): Outcome => ({
    file: `${folder}/${name}`,
    protocol,
    documents: [],
    problems: [`nobody checked it: ${why}`],
  });

  const script = join(import.meta.dirname, "corpus", `${folder}.ts`);
  const manifest = join(directory, "expected.json");
  if (!existsSync(script))
    return files.map((name) => unchecked(name, `there is no scripts/corpus/${folder}.ts`));
  if (!existsSync(manifest)) return files.map((name) => unchecked(name, "the folder has no expected.json"));

  const { protocol, check }: CorpusCheck<unknown> = (await import(script)).default;
  const expectations = Expectations.parse(JSON.parse(readFileSync(manifest, "utf8")));
  const outcomes: Outcome[] = [];
  for (const expected of expectations) {
    const outcome = { file: `${folder}/${expected.file}`, protocol };
    try {
      const bytes = readFileSync(join(directory, expected.file));
      const { items, problems } = await check({ name: expected.file, bytes, expected, directory });
      const documents = items.flatMap((item) => (item.kind === "dataset" ? item.document : []));
      outcomes.push({ ...outcome, documents, problems });
    } catch (error) {
      outcomes.push({ ...outcome, documents: [], problems: [messageOf(error)] });
    }
  }

  // An entry also accounts for the companion files that it names, such as a CSV file's schema.
  const named = new Set(expectations.flatMap((expected) => Object.values(expected)));
  const strays = files.filter((name) => !named.has(name));
  return [...outcomes, ...strays.map((name) => unchecked(name, "expected.json does not name it", protocol))];
}

function report(outcomes: Outcome[]): string {
  const head = ["Protocol", "Files matched", "Datasets", ...Object.keys(FILLED)];
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  for (const protocol of new Set(outcomes.map((outcome) => outcome.protocol))) {
    const own = outcomes.filter((outcome) => outcome.protocol === protocol);
    const documents = own.flatMap((outcome) => outcome.documents);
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
  for (const folder of folders) outcomes.push(...(await checkFolder(root, folder)));
  for (const { file, problems } of outcomes)
    for (const problem of problems) console.log(`${file}: ${problem}`);
  console.log(report(outcomes));
  return outcomes.length > 0 && outcomes.every(({ problems }) => problems.length === 0);
}

// Sample files name live hosts.
const dataDir = mkdtempSync(join(tmpdir(), "harvest-corpus-"));
configure({
  HARVEST_OFFLINE: "1",
  HARVEST_ALLOW_HOSTS: "127.0.0.1",
  HARVEST_PROXY_URL: undefined,
  DATABASE_URL: undefined,
  REDIS_URL: undefined,
  HARVEST_DATA_DIR: dataDir,
  HARVEST_RETRIES: "0",
  HARVEST_LOG_LEVEL: "silent",
});
try {
  process.exitCode = (await main(process.argv.slice(2))) ? 0 : 1;
} finally {
  rmSync(dataDir, { recursive: true, force: true });
}
