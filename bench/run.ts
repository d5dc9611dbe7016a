// npm run bench -- [area...] [--scale 0.1] [--database sqlite|postgresql]
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createPostgresDatabase } from "@/test/support/postgres-database";
import { startPostgres } from "@/test/support/servers";
import type { Measurement } from "./measurement";

const BOTH = ["sqlite", "postgresql"];

/** Each area, with the catalog databases on which it makes a difference. */
const AREAS: Record<string, string[]> = {
  harvest: BOTH,
  protocols: BOTH,
  detection: ["sqlite"],
  million: BOTH,
  portal: BOTH,
  search: BOTH,
  dashboards: BOTH,
  accounts: BOTH,
  feeds: BOTH,
  csw: BOTH,
  "large-documents": ["sqlite"],
  "csv-import": ["sqlite"],
  "table-queries": ["sqlite"],
  shares: ["sqlite"],
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: "string", default: "1" }, database: { type: "string" } },
});
const unknown = positionals.find((area) => !AREAS[area]);
if (unknown) throw new Error(`There is no area ${unknown}. Choose from ${Object.keys(AREAS).join(", ")}.`);

const postgres = await startPostgres();
try {
  for (const area of positionals.length ? positionals : Object.keys(AREAS)) {
    for (const database of AREAS[area] ?? []) {
      if (!values.database || values.database === database)
        print(`${area} on ${database}`, await measure(area, database));
    }
  }
} finally {
  await postgres.stop();
}

/** Every area gets a new process, data folder and database. */
async function measure(area: string, database: string): Promise<Measurement[]> {
  const folder = mkdtempSync(join(tmpdir(), "harvest-bench-"));
  const own = database === "postgresql" ? await createPostgresDatabase(postgres.url) : undefined;
  const env = {
    ...process.env,
    HARVEST_DATA_DIR: folder,
    HARVEST_OFFLINE: "1",
    HARVEST_ALLOW_HOSTS: "127.0.0.1",
    HARVEST_LOG_LEVEL: "warn",
    DATABASE_URL: own?.url ?? "",
    REDIS_URL: "",
    TEST_DATABASE_URL: postgres.url,
  };
  let measurements: Measurement[] = [];
  const child = fork(join(import.meta.dirname, "support/run-area.ts"), [area, values.scale], { env });
  child.on("message", (message) => (measurements = message as Measurement[]));
  const [code] = (await once(child, "close")) as [number | null];
  if (code !== 0) process.exitCode = 1;
  await own?.drop();
  rmSync(folder, { recursive: true, force: true });
  return measurements;
}

function print(title: string, measurements: Measurement[]): void {
  const figure = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });
  console.log(`\n## ${title}\n\n| Work | Measured | Target | Note |\n| --- | --- | --- | --- |`);
  for (const { name, value, unit, target, note = "" } of measurements) {
    const met = target && ("atLeast" in target ? value >= target.atLeast : value <= target.atMost);
    const goal = target
      ? `${"atLeast" in target ? `≥ ${figure(target.atLeast)}` : `≤ ${figure(target.atMost)}`} ${met ? "met" : "MISSED"}`
      : "";
    console.log(`| ${name} | ${figure(value)} ${unit} | ${goal} | ${note} |`);
  }
}
