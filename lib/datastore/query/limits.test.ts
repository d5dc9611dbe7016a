import { hash } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { config, configure } from "@/lib/config";
import { until } from "@/test/support/cli";
import { parquetTable } from "@/test/support/parquet-table";
import type { ServedTable } from "../served-table";
import { sendRows } from "./download";
import { engine, scratchFolder } from "./engine";
import { LIMITS } from "./limits";
import { allColumns, findColumn, ROW_COUNT, type Query } from "./query";
import { readPage } from "./read-page";
import { Session, withSession } from "./session";
import { writeRows } from "./write-rows";

let table: ServedTable;
beforeAll(async () => {
  table = await parquetTable(
    { n: "integer", text: "string" },
    "SELECT i, CASE WHEN i = 199999 THEN 'NA' ELSE repeat('0', 200) || i END FROM range(200000) t(i)",
  );
});

/** An engine keeps the settings that it was opened with, so the next query is made to open another. */
async function settings(changes: Parameters<typeof configure>[0]) {
  (await engine()).database.closeSync();
  Reflect.deleteProperty(globalThis, "harvestQueryEngine");
  configure(changes);
}
afterEach(async () => {
  vi.useRealTimers();
  await settings({
    HARVEST_QUERY_TIMEOUT_SECONDS: undefined,
    HARVEST_QUERY_CONCURRENCY: undefined,
    HARVEST_QUERY_MEMORY_MB: undefined,
  });
});

const everything = (): Query => ({ table, select: allColumns(table) });
const endless = (): Query => ({
  table,
  joins: [1, 2].map((source) => ({
    table,
    on: { kind: "compare", of: findColumn(table, "n"), operator: ">", to: findColumn(table, "n", source) },
  })),
  select: [{ name: "rows", expression: ROW_COUNT }],
});
const visitor = { client: "visitor" };
const download = (query: Query, format = "csv") =>
  sendRows({ format, pieces: writeRows(query, format) }, visitor);
const run = (text: string, ...values: string[]) =>
  withSession({}, (session) => session.run({ text, values, files: [] }));

test("the engine reads nothing outside the tables' folder, and its settings are locked", async () => {
  const outside = join(config().HARVEST_DATA_DIR, "private.csv");
  writeFileSync(outside, "a\n1\n");
  await expect(run("FROM read_csv($1)", outside)).rejects.toThrow("Permission Error");
  await expect(run("FROM read_csv($1)", `${scratchFolder()}/../private.csv`)).rejects.toThrow(
    "Permission Error",
  );
  await expect(run("SET memory_limit = '10GB'")).rejects.toThrow("locked");
});

test("a query that runs too long is stopped, and its place is free again", async () => {
  await settings({ HARVEST_QUERY_TIMEOUT_SECONDS: "0.3", HARVEST_QUERY_CONCURRENCY: "1" });
  await expect(readPage(endless(), { count: false })).rejects.toThrow("stopped after 0.3 seconds");
  (await Session.open("queries")).close();
});

test("a query stops when its caller has gone", async () => {
  const caller = { ...visitor, signal: AbortSignal.timeout(100) };
  await expect(readPage(endless(), { count: false, caller })).rejects.toThrow("cancelled");
});

test("a query that needs too much memory is refused", async () => {
  await settings({ HARVEST_QUERY_MEMORY_MB: "64" });
  await expect(run("SELECT list(i) FROM range(100000000) t(i)")).rejects.toThrow(
    "more memory than this site allows",
  );
});

test("a reply too large to hold is refused", async () => {
  const select = ["a", "b"].map((name) => ({ name, expression: findColumn(table, "text") }));
  await expect(readPage({ table, select }, { count: false })).rejects.toThrow("over 64 MB");
});

test("callers wait their turn, and a crowd is turned away at once", async () => {
  await settings({ HARVEST_QUERY_CONCURRENCY: "1" });
  const holder = await Session.open("queries");
  const waiting = Array.from({ length: LIMITS.waitingPerPlace }, () => withSession({}, async () => "served"));
  await expect(Session.open("queries")).rejects.toMatchObject({ kind: "rate_limited" });
  holder.close();
  expect(new Set(await Promise.all(waiting))).toEqual(new Set(["served"]));
});

test("a download begins only as far as it is read, and leaves nothing behind when cancelled", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  let pieces = 0;
  async function* counted() {
    for await (const piece of writeRows(everything(), "csv")) yield (pieces++, piece);
  }
  const unread = [
    await sendRows({ format: "csv", pieces: counted() }, visitor),
    await download(everything(), "parquet"),
  ];

  expect((await readPage({ ...everything(), limit: 1 }, { count: true })).total).toBe(200_000);
  expect(pieces).toBeLessThan(3);
  for (const response of unread) await response.body.cancel();
  expect(readdirSync(scratchFolder())).toEqual([]);
});

/** A download that has waited too long for its reader. */
async function slowDownload(query: Query) {
  const state = { isComputed: false };
  async function* watched() {
    try {
      yield* writeRows(query, "csv");
    } finally {
      state.isComputed = true;
    }
  }
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const response = await sendRows({ format: "csv", pieces: watched() }, visitor);
  vi.advanceTimersByTime(LIMITS.slowReaderMs);
  vi.useRealTimers();
  return Object.assign(state, { response });
}
const digestOf = async (response: Response) => hash("sha1", Buffer.from(await response.arrayBuffer()));

test("a slow reader's query ends without them, and they still get every byte", async () => {
  const slow = await slowDownload(everything());
  await until("the query has ended", () => slow.isComputed);
  expect(readdirSync(scratchFolder())).toEqual([]);
  expect(await digestOf(slow.response)).toBe(await digestOf(await download(everything())));
  expect((await engine()).spooledBytes).toBe(0);
});

test("what finds no room in the spool waits for its reader", async () => {
  await settings({ HARVEST_QUERY_MEMORY_MB: "64" });
  const all = await engine();
  const allowance = config().HARVEST_QUERY_MEMORY_MB * LIMITS.spoolFactor * 2 ** 20;
  const others = (all.spooledBytes = allowance - 2 ** 20);
  const slow = await slowDownload(everything());
  await until("the spool is full", () => all.spooledBytes >= allowance);
  expect(slow.isComputed).toBe(false);
  expect(all.spooledBytes - others).toBeLessThan(2 * 2 ** 20);
  expect(await digestOf(slow.response)).toBe(await digestOf(await download(everything())));
});

test("a scratch folder that cannot be written costs a slow reader nothing", async () => {
  await engine();
  rmSync(scratchFolder(), { recursive: true });
  const slow = await slowDownload(everything());
  expect(await digestOf(slow.response)).toBe(await digestOf(await download(everything())));
});

test("a failure in mid-download breaks the stream instead of becoming a row", async () => {
  const doubled = {
    kind: "arithmetic",
    operator: "*",
    left: findColumn(table, "text"),
    right: { kind: "number", value: 2 },
  };
  const query = { table, select: [...allColumns(table), { name: "doubled", expression: doubled }] };
  await expect((await download(query)).text()).rejects.toThrow('the column "text" holds "NA"');
  await expect((await slowDownload(query)).response.text()).rejects.toThrow('the column "text" holds "NA"');
});

test("a LIKE pattern built to backtrack is no trouble", async () => {
  const where = [{ kind: "like", of: findColumn(table, "text"), pattern: `${"%0".repeat(30)}x` }];
  expect((await readPage({ ...everything(), where }, { count: true })).total).toBe(0);
});
