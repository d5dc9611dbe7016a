import { execFile } from "node:child_process";
import { createReadStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import pg from "pg";
import { from as copyFrom } from "pg-copy-streams";
import { startS3rver } from "@/test/support/s3";
import { serve } from "@/test/support/serve";
import { SHAPES, writeCsv, type Shape } from "./csv-files";
import type { Outcome } from "./csv-import-process";
import { seconds, type Measurement } from "./measurement";

const SMALL: Shape = { ...(SHAPES[0] as Shape), name: "100 rows" };

/** File to typed, durable, queryable table, against PostgreSQL's COPY into text columns. */
export async function run(scale: number): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const shape of SHAPES) measurements.push(...(await compare(shape, Math.ceil(shape.rows * scale))));

  const { ours, copy } = await inFolder((folder) => loadBoth(folder, SMALL, 100));
  const note = `COPY took ${(copy * 1000).toFixed(0)} ms`;
  return [
    ...measurements,
    { name: "CSV import, 100 rows", value: ours.seconds * 1000, unit: "ms", target: { atMost: 200 }, note },
  ];
}

async function compare(shape: Shape, rows: number): Promise<Measurement[]> {
  const { ours, copy } = await inFolder((folder) => loadBoth(folder, shape, rows));
  const name = `CSV import, ${rows.toLocaleString("en")} rows, ${shape.name}`;
  const target = shape.shareOfCopy ? { atMost: copy * shape.shareOfCopy } : undefined;
  return [
    { name, value: ours.seconds, unit: "s", target, note: `COPY took ${copy.toFixed(2)} s` },
    { name: `${name}: peak memory`, value: ours.peakMegabytes, unit: "MB", target: { atMost: 1024 } },
  ];
}

async function inFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "harvest-bench-"));
  return work(folder).finally(() => rm(folder, { recursive: true }));
}

async function loadBoth(
  folder: string,
  shape: Shape,
  rows: number,
): Promise<{ ours: Outcome; copy: number }> {
  const [warmUp, file] = [join(folder, "warm-up.csv"), join(folder, "table.csv")];
  await writeCsv(warmUp, SMALL, 1);
  await writeCsv(file, shape, rows);

  const server = await serve((_, response) =>
    createReadStream(file, { highWaterMark: 2 ** 20 }).pipe(response),
  );
  const s3 = shape.inBucket && (await startS3rver());
  const address = shape.isLinked ? `${server.url}/table.csv` : file;
  const script = join(import.meta.dirname, "csv-import-process.ts");
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["--import", "tsx", script, warmUp, address, shape.encoding ?? "utf-8"],
    {
      env: {
        ...process.env,
        HARVEST_DATA_DIR: join(folder, "data"),
        HARVEST_OFFLINE: "1",
        HARVEST_TABLE_MAX_MB: "100000",
        DATABASE_URL: "",
        HARVEST_STORAGE_URL: s3?.newPrefix() ?? "",
      },
    },
  ).finally(() => Promise.all([server.close(), s3?.stop()]));
  const ours = JSON.parse(stdout) as Outcome;
  if (ours.rows !== rows || ours.typedColumns !== (shape.width / 12) * 7) {
    throw new Error(`The ${shape.name} file was misread: ${stdout}`);
  }
  await rm(join(folder, "data"), { recursive: true });

  if (shape.rowForCopy) await writeCsv(file, { ...shape, row: shape.rowForCopy }, rows);
  return { ours, copy: await timeCopy(file, shape) };
}

async function timeCopy(file: string, { width, encoding }: Shape): Promise<number> {
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  const table = `bench_copy_${process.pid}`;
  try {
    await client.query(
      `CREATE TABLE ${table} (${Array.from({ length: width }, (_, index) => `c${index} text`).join()})`,
    );
    const statement = `COPY ${table} FROM STDIN (FORMAT csv, HEADER, ENCODING '${encoding ? "WIN1252" : "UTF8"}')`;
    return await seconds(() =>
      pipeline(createReadStream(file, { highWaterMark: 2 ** 20 }), client.query(copyFrom(statement))),
    );
  } finally {
    await client.query(`DROP TABLE IF EXISTS ${table}`);
    await client.end();
  }
}
