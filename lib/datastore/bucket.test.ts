import { readdirSync } from "node:fs";
import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { configure, config } from "@/lib/config";
import { db } from "@/lib/db";
import { purgeCache } from "@/lib/storage/collect-files";
import { releaseFiles } from "@/lib/storage/inventory";
import { fileCache } from "@/lib/storage/local-files";
import { api, createCaller, type Caller } from "@/test/support/api";
import { until } from "@/test/support/cli";
import { useDatabase } from "@/test/support/database";
import { useHostedFiles } from "@/test/support/hosted-files";
import { keysOf, storedFiles } from "@/test/support/installs";
import { importCsv, settleImports } from "@/test/support/tables";
import { runDueTasks } from "@/test/support/tasks";
import { eraseTables } from "./erase-tables";
import { recheckTables } from "./recheck-tables";
import { sweepFiles } from "./pipeline/sweep-files";

const { s3 } = useDatabase({ inBucket: true });
const { files, server, queue, imported } = useHostedFiles();

let publisher: Caller;
beforeAll(async () => void (publisher = await createCaller("publisher")));
afterEach(() => {
  s3().comeBack();
  configure({ HARVEST_CACHE_MB: undefined });
});

const cached = (id: string) => readdirSync(fileCache()!.folder).filter((name) => name.includes(id));
const rowsOf = (id: string) => api(null, `GET /tables/${id}/rows`);

async function tryAgain() {
  await db.task.updateMany({ data: { dueAt: new Date() } });
  await settleImports();
}

describe("the cache", () => {
  test("fetches a table once for many queries, and keeps no CSV file", async () => {
    const table = await imported("a\n1\n");
    expect(cached(table.id)).toEqual([]);
    s3().requests.length = 0;
    const replies = await Promise.all([1, 2, 3, 4].map(() => rowsOf(table.id)));
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
    await rowsOf(table.id);
    expect(s3().requests).toEqual([expect.stringMatching(/^GET .*\.parquet$/)]);
  });

  test("serves a table that is larger than itself", async () => {
    const table = await imported("a\n1\n");
    configure({ HARVEST_CACHE_MB: "0.00001" });
    expect([await table.rows(), readdirSync(fileCache()!.folder)]).toEqual([[{ a: 1 }], []]);
  });

  test("never serves a table that broke off", async () => {
    const table = await imported("a\n1\n");
    s3().interfere = (_, __, pass) => pass(20);
    expect([(await rowsOf(table.id)).status, cached(table.id)]).toEqual([503, []]);
    s3().comeBack();
    expect(await table.rows()).toEqual([{ a: 1 }]);
  });

  test("drops what another node has erased, and nothing else", async () => {
    const [erased, other] = [await imported("a\n1\n"), await imported("a\n2\n")];
    await Promise.all([erased.rows(), other.rows()]);
    await releaseFiles(db, { tableId: erased.id });
    await purgeCache();
    expect([cached(erased.id).length, cached(other.id).length]).toEqual([0, 1]);
  });
});

describe("while the bucket is away", () => {
  test("cached tables answer, and whatever needs it says why not", async () => {
    const [warm, cold] = [await imported("a\n1\n"), await imported("a\n2\n")];
    await warm.rows();
    const before = await storedFiles();
    s3().goDown();

    expect((await rowsOf(warm.id)).status).toBe(200);
    for (const reply of [
      await rowsOf(cold.id),
      await api(publisher, "POST /uploads?fileName=a.csv", "n\n1\n"),
    ])
      expect([reply.status, reply.body.detail]).toEqual([
        503,
        expect.stringContaining("file store does not answer"),
      ]);
    await expect(importCsv("a\n1\n")).rejects.toThrow("file store does not answer");

    s3().comeBack();
    await sweepFiles(new Date(0));
    expect([await db.upload.count(), await cold.rows()]).toEqual([0, [{ a: 2 }]]);
    expect(before).toMatchObject(await storedFiles());
  });

  test("queries that wait for it keep no cached table waiting", async () => {
    const [warm, cold] = [await imported("a\n1\n"), await imported("a\n2\n")];
    await warm.rows();
    const stalled: (() => void)[] = [];
    s3().interfere = (_, __, pass) => stalled.push(pass);
    const waiting = Array.from({ length: config().HARVEST_QUERY_CONCURRENCY }, () => rowsOf(cold.id));
    await until("the bucket is asked", () => stalled.length);
    expect([(await rowsOf(warm.id)).status, stalled.length]).toEqual([200, 1]);
    stalled[0]!();
    expect(new Set((await Promise.all(waiting)).map(({ status }) => status))).toEqual(new Set([200]));
  });

  test("a new table waits for as long as it takes, and its publisher's server is left alone", async () => {
    const table = await queue("a\n1\n");
    server().requests.length = 0;
    s3().goDown();
    for (let tries = 0; tries < 5; tries++) await tryAgain();
    const view = await table.view();
    expect(view).toMatchObject({
      state: "waiting",
      problem: { code: "store", remedy: "It will be tried again." },
    });
    expect([view.log.length, server().requests]).toEqual([1, []]);

    s3().comeBack();
    await tryAgain();
    expect([await table.view(), await table.rows()]).toMatchObject([
      { state: "ready", problem: null },
      [{ a: 1 }],
    ]);
  });

  test.each([".source", ".parquet"])(
    "a new version whose %s cannot be stored is not lost",
    async (ending) => {
      const table = await imported("a\n1\n");
      files.set(table.url, "a\n2\n");
      s3().interfere = ({ method, url }, response, pass) =>
        method === "PUT" && url!.includes(ending) ? response.writeHead(500).end() : pass();
      await recheckTables(table.repository.id);
      await runDueTasks("download", "import");
      expect([(await table.view()).problem?.code, await table.rows()]).toEqual(["store", [{ a: 1 }]]);

      s3().comeBack();
      await tryAgain();
      expect([(await table.view()).problem, await table.rows()]).toEqual([null, [{ a: 2 }]]);
    },
  );

  test("an erasure takes effect, and its files go when it is back", async () => {
    const table = await imported("a\n1\n");
    await table.rows();
    s3().goDown();
    await eraseTables(table.dataset.key);
    await purgeCache();
    expect([await table.rows(), cached(table.id)]).toEqual([undefined, []]);
    await expect(sweepFiles(new Date(0))).rejects.toThrow("file store");

    s3().comeBack();
    await sweepFiles(new Date(0));
    expect(await keysOf(table.id)).toEqual([]);
  });
});
