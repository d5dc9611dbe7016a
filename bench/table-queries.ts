import { rm } from "node:fs/promises";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import qs from "qs";
import { config } from "@/lib/config";
import { importStandalone } from "@/lib/datastore/import-standalone";
import { startPortal } from "@/test/support/cli";
import { percentile, seconds, type Measurement } from "./measurement";

const ROWS = 1_000_000;
const SAMPLES = 40;

// Hashes scatter the values, so that no filter is answered from Parquet's statistics alone.
const TABLE = `
  SELECT i + 1 AS id, 'District ' || hash(i, 1) % 50 AS district, md5(i::VARCHAR) AS reference,
    ['Roads', 'Schools', 'Parks', 'Water', 'Housing', 'Santé'][(1 + hash(i, 2) % 6)::INTEGER] AS service,
    'Supplier ' || hash(i, 3) % 20000 || ' Ltd' AS supplier, lpad((hash(i, 4) % 99999)::VARCHAR, 5, '0') AS postcode,
    hash(i, 5) % 10000000 / 100 AS amount, hash(i, 6) % 500 AS quantity, hash(i, 7) % 900000 / 10000 AS latitude,
    DATE '2015-01-01' + (hash(i, 8) % 3650)::INTEGER AS paid,
    TIMESTAMP '2024-01-01' + to_seconds(hash(i, 9) % 30000000) AS recorded, hash(i, 10) % 2 = 0 AS audited
  FROM range($1::BIGINT) numbers(i)`;

interface Timed {
  name: string;
  /** Each turn asks for other rows. */
  path: (id: string, turn: number) => string;
  hasTarget?: boolean;
}

const total = { alias: "total", expression: { operator: "sum", operands: ["amount"] } };
const rows = (id: string, query: object): string =>
  `/api/v1/tables/${id}/rows?${qs.stringify(query, { indices: false })}`;
const dkan = (id: string, query: object): string => `/api/1/datastore/query/${id}?${qs.stringify(query)}`;

const QUERIES: Timed[] = [
  {
    name: "Filtered page with its count, own API",
    path: (id, turn) => rows(id, { filter: [`district:eq:District ${turn}`, `amount:gt:${1000 * turn}`] }),
    hasTarget: true,
  },
  {
    name: "Filtered page of 500 with its count, DKAN's API",
    path: (id, turn) => dkan(id, { conditions: [{ property: "district", value: `District ${turn}` }] }),
    hasTarget: true,
  },
  {
    name: "Filtered page of 100 with its count, CKAN's API",
    path: (id, turn) =>
      `/api/3/action/datastore_search?${qs.stringify({ id, filters: JSON.stringify({ quantity: turn }) })}`,
    hasTarget: true,
  },
  {
    name: "Group-by with a sum, DKAN's API",
    path: (id, turn) =>
      dkan(id, {
        properties: ["district", total],
        groupings: ["district"],
        conditions: [{ property: "quantity", operator: ">=", value: turn }],
      }),
    hasTarget: true,
  },
  { name: "Page sorted by a number", path: (id, turn) => rows(id, { sort: "-amount", offset: 10 * turn }) },
  { name: "Page sorted by text", path: (id, turn) => rows(id, { sort: "supplier", offset: 10 * turn }) },
  {
    name: "Search for a word in all columns",
    path: (id, turn) => rows(id, { q: `"supplier ${100 + turn}"` }),
  },
];

/** Reads the whole reply, and resolves to its size. */
async function fetchBytes(url: string): Promise<number> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  let bytes = 0;
  await response.body?.pipeTo(
    new WritableStream({ write: (piece: Uint8Array) => void (bytes += piece.length) }),
  );
  return bytes;
}

async function importSample(count: number): Promise<string> {
  const file = join(config().HARVEST_DATA_DIR, "payments.csv");
  const database = await DuckDBInstance.create();
  const connection = await database.connect();
  await connection.run(`COPY (${TABLE}) TO ($2) (FORMAT csv)`, [count, file]);
  connection.closeSync();
  database.closeSync();
  const { id } = await importStandalone(file);
  await rm(file);
  return id;
}

/** Times queries over HTTP, one after another, against the built portal on the database that is configured. */
export async function run(scale: number): Promise<Measurement[]> {
  const count = Math.round(ROWS * scale);
  const id = await importSample(count);
  const portal = await startPortal({}, ["serve", "--no-worker"]);
  const note = `${count.toLocaleString("en")} rows of 12 columns`;

  try {
    const results: Measurement[] = [];
    for (const { name, path, hasTarget } of QUERIES) {
      // The first request to a route loads its code.
      await fetchBytes(portal.url + path(id, SAMPLES));
      const times: number[] = [];
      for (let turn = 0; turn < SAMPLES; turn++) {
        times.push(1000 * (await seconds(() => fetchBytes(portal.url + path(id, turn)))));
      }
      const target = hasTarget ? { atMost: 100 * Math.max(1, scale) } : undefined;
      results.push({ name: `${name}, p95`, value: percentile(times, 0.95), unit: "ms", target, note });
    }

    const table = `${portal.url}/api/v1/tables/${id}`;
    results.push({
      name: "Summaries of all columns",
      value: await seconds(() => fetchBytes(`${table}/summary`)),
      unit: "s",
      note,
    });
    for (const format of ["csv", "jsonl", "parquet"]) {
      const taken = await seconds(() => fetchBytes(`${table}/download?format=${format}`));
      results.push({ name: `Download as ${format}`, value: count / taken, unit: "rows/s", note });
    }
    return results;
  } finally {
    await portal.stop();
  }
}
