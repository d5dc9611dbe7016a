import { createHash, randomUUID } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { mkdir, rm, symlink } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { configure } from "@/lib/config";
import { db } from "@/lib/db";
import { COMMAND_LINE as ADMIN } from "@/lib/model/actor";
import type { Distribution } from "@/lib/model/dataset";
import { useDatabase } from "@/test/support/database";
import { createRepository, seedDatasets } from "@/test/support/fixtures";
import { serve, type LoopbackServer } from "@/test/support/serve";
import { servedRows, settleImports } from "@/test/support/tables";
import { getDictionary, setDictionary, setSiteDictionary } from "../dictionary/edit-dictionary";
import { eraseTables } from "../erase-tables";
import { downloadsFolder, tablesFolder } from "../layout";
import { getTable, listTables } from "../list-tables";
import { chooseReading, dropTables, reimportTables } from "../manage-tables";
import { recheckTables } from "../recheck-tables";
import { runImports } from "../run-imports";
import { followCatalog } from "./follow-catalog";
import { claimTable } from "./lease";
import { processTable } from "./process-table";
import { GRACE_MS, sweepFiles } from "./sweep-files";

useDatabase();

type Content = string | Buffer | ((response: ServerResponse) => unknown);

const files = new Map<string, Content>();
const statuses: number[] = [];
const never = new AbortController().signal;
let server: LoopbackServer;

beforeAll(async () => {
  server = await serve((url, response, request) => {
    response.on("finish", () => statuses.push(response.statusCode));
    const content = files.get(url.href);
    if (content === undefined) return response.writeHead(404).end();
    if (typeof content === "function") return content(response);
    const etag = `"${createHash("md5").update(content).digest("hex")}"`;
    return response.writeHead(request.headers["if-none-match"] === etag ? 304 : 200, { etag }).end(content);
  });
});
afterAll(() => server.close());
afterEach(() => configure({ HARVEST_TABLE_MAX_MB: undefined, HARVEST_TABLE_BUDGET_MB: undefined }));

function host(content: Content, extension = ".csv") {
  const url = `${server.url}/${randomUUID()}${extension}`;
  files.set(url, content);
  return url;
}

async function publish(distributions: Distribution[], settings = {}) {
  const repository = await createRepository(settings);
  const revise = async (distributions: Distribution[]) =>
    (await seedDatasets(repository, [{ title: "Seats", distributions }]))[0]!;
  const dataset = await revise(distributions);
  const tables = () =>
    db.dataTable.findMany({ where: { datasetKey: dataset.key }, orderBy: { position: "asc" } });
  return { repository, dataset, revise, tables };
}

/** A published dataset with one file, queued but not yet imported. */
async function queue(content: Content, more: Distribution = {}) {
  const url = host(content);
  const published = await publish([{ downloadUrl: url, ...more }]);
  while (await followCatalog());
  const { id } = (await published.tables())[0]!;
  async function harvest(next?: Content) {
    if (next !== undefined) files.set(url, next);
    await recheckTables(published.repository.id);
    await settleImports();
  }
  return { ...published, id, url, harvest, view: () => getTable(ADMIN, { id }), rows: () => servedRows(id) };
}

async function imported(content: Content, more?: Distribution) {
  const table = await queue(content, more);
  await settleImports();
  return table;
}

describe("which files become tables", () => {
  test("those that say CSV or TSV in any spelling, or end in it", async () => {
    const link = (extension = "") => host("a\n1\n", extension);
    const { tables } = await publish([
      { downloadUrl: link(), mediaType: "Text/CSV; header=present" },
      { downloadUrl: link(".pdf"), format: "PDF" },
      { accessUrl: link(), format: "http://publications.europa.eu/resource/authority/file-type/TSV" },
      { downloadUrl: link(), format: "Comma Separated Values" },
      { downloadUrl: link(".CSV?v=2") },
      { downloadUrl: link(), mediaType: "application/csvm+json" },
    ]);
    await settleImports();
    expect((await tables()).map(({ position, importState }) => [position, importState])).toEqual(
      [0, 2, 3, 4].map((position) => [position, "done"]),
    );
  });

  test("none before approval, and none is served after withdrawal", async () => {
    const pending = await publish([{ downloadUrl: host("a\n1\n") }], { review: "all" });
    const table = await imported("a\n1\n");
    expect(await pending.tables()).toEqual([]);
    await db.dataset.update({ where: { key: table.dataset.key }, data: { withdrawnAt: new Date() } });
    expect(await table.rows()).toBeUndefined();
  });

  test("none while the repository's switch is off, and all once it is on", async () => {
    const { repository, tables } = await publish([{ downloadUrl: host("a\n1\n") }], { importTables: false });
    await settleImports();
    expect(await tables()).toEqual([]);
    await db.repository.update({ where: { id: repository.id }, data: { importTables: true } });
    await settleImports();
    expect(await tables()).toMatchObject([{ importState: "done" }]);
  });

  test("tables follow their files when distributions move or go", async () => {
    const [a, b, c] = ["a", "b", "c"].map((name) => ({ downloadUrl: host(`${name}\n1\n`) }));
    const { revise, tables } = await publish([a!, b!, c!]);
    await settleImports();
    const before = await tables();
    await revise([c!, a!]);
    await settleImports();
    const kept = [before[2]!, before[0]!].map(({ id, current }) => ({ id, current }));
    expect(await tables()).toMatchObject(kept);
    expect(existsSync(join(tablesFolder(), before[1]!.id))).toBe(false);
  });
});

describe("keeping up with the source", () => {
  test("unchanged content costs one conditional request, and new content is imported", async () => {
    const table = await imported("a\n1\n");
    const { current } = await table.view();
    statuses.length = 0;
    await table.harvest();
    expect(statuses).toEqual([304]);
    await table.harvest(() => "a\n1\n");
    expect((await table.view()).current).toEqual(current);
    await table.harvest("a\n2\n");
    expect(await table.rows()).toEqual([{ a: 2 }]);
  });

  test("good, bad, good, and the table answers throughout", async () => {
    const table = await imported("a,b\n1,2\n");
    for (const bad of ['a,b\n3,"cut', "<html>Service unavailable", ""]) {
      await table.harvest(bad);
      expect(await table.view()).toMatchObject({ state: "failed", outdated: true });
      expect(await table.rows()).toEqual([{ a: 1, b: 2 }]);
      await table.harvest("a,b\n1,2\n");
      expect(await table.view()).toMatchObject({ state: "ready", outdated: false, problem: null });
    }
  });

  test("a download that is cut short keeps the table, and is tried again later", async () => {
    const table = await imported("a\n1\n");
    await table.harvest(
      (response) =>
        void response.writeHead(200, { "content-length": 99 }).write("a\n2\n", () => response.destroy()),
    );
    expect(await table.rows()).toEqual([{ a: 1 }]);
    expect((await table.tables())[0]!.queuedAt!.getTime()).toBeGreaterThan(Date.now());
  });

  test("rows of a link that the dataset no longer names go when the new import ends, well or badly", async () => {
    const table = await imported("a\n1\n");
    await table.revise([{ downloadUrl: host("a\n2\n") }]);
    while (await followCatalog());
    expect(await table.view()).toMatchObject({ outdated: true, cause: "The download URL changed" });
    expect(await table.rows()).toEqual([{ a: 1 }]);
    await settleImports();
    expect(await table.rows()).toEqual([{ a: 2 }]);

    await table.revise([{ downloadUrl: `${server.url}/gone.csv` }]);
    await settleImports();
    expect(await table.rows()).toBeUndefined();
    expect((await table.view()).problem?.message).toContain("404");
  });

  test("a dropped table stays dropped until someone asks for it", async () => {
    const table = await imported("a\n1\n");
    await dropTables(ADMIN, { ids: [table.id] });
    await table.harvest("a\n2\n");
    expect([(await table.view()).state, await table.rows()]).toEqual(["dropped", undefined]);
    await reimportTables(ADMIN, { ids: [table.id] });
    await settleImports();
    expect(await table.rows()).toEqual([{ a: 2 }]);
  });
});

describe("encodings", () => {
  const price = (amount: number) => Buffer.from(`price\n£${amount}\n`, "latin1");

  test("one that the server or the metadata declares is used", async () => {
    const served = await imported((response) =>
      response.setHeader("content-type", "text/csv;charset=latin1").end(price(3)),
    );
    const described = await imported(price(4), { mediaType: "text/csv; charset=windows-1252" });
    expect([await served.rows(), await described.rows()]).toEqual([[{ price: "£3" }], [{ price: "£4" }]]);
  });

  test("a choice needs no download, and is remembered until the file turns into UTF-8", async () => {
    const table = await imported(price(3));
    statuses.length = 0;
    const alike = { repositoryId: table.repository.id, problem: "encoding" };
    expect(await chooseReading(ADMIN, { ...alike, choices: { encoding: "windows-1252" } })).toEqual({
      changed: 1,
    });
    await settleImports();
    expect([await table.rows(), statuses]).toEqual([[{ price: "£3" }], []]);
    await table.harvest(price(4));
    expect(await table.rows()).toEqual([{ price: "£4" }]);
    await table.harvest("price\n£5\n");
    expect(await table.rows()).toEqual([{ price: "£5" }]);
    await table.harvest(price(6));
    expect((await table.view()).problem?.code).toBe("encoding");
  });
});

describe("dictionaries", () => {
  test("a wrong type names its rows, and table and dictionary survive", async () => {
    const table = await imported("code,n\n1,1.50\nK,2\n");
    const dictionary = {
      fields: [
        { name: "code", title: "Code", type: "integer" },
        { name: "n", type: "string" },
      ],
    };
    await setDictionary(ADMIN, { id: table.id, dictionary });
    expect((await table.view()).steps.dictionary).toBe("waiting");
    await settleImports();

    expect(await table.rows()).toEqual([
      { code: "1", n: "1.50" },
      { code: "K", n: "2" },
    ]);
    expect(await table.view()).toMatchObject({
      steps: { import: "done", dictionary: "failed" },
      dictionaryReport: { misfits: [{ column: "code", count: 1, examples: [{ row: 2, value: "K" }] }] },
    });
    await table.harvest("<html>");
    expect((await getDictionary(ADMIN, table)).dictionary).toEqual(dictionary);
    await table.harvest("code,n\n1,1.50\n");
    expect([await table.rows(), (await table.view()).steps.dictionary]).toEqual([
      [{ code: 1, n: "1.50" }],
      "done",
    ]);
  });

  test("a linked one is followed, and its last copy is used while the link is down", async () => {
    const schema = (format: string) =>
      JSON.stringify({ data: { fields: [{ name: "day", type: "date", format }] } });
    const describedBy = host(schema("%d/%m/%Y"), ".json");
    const table = await imported("Day\n01/02/2020\n", { describedBy });
    expect(await table.rows()).toEqual([{ day: "2020-02-01" }]);
    files.set(describedBy, schema("%m/%d/%Y"));
    await table.harvest();
    expect(await table.rows()).toEqual([{ day: "2020-01-02" }]);
    files.delete(describedBy);
    await table.harvest("Day\n03/04/2020\n");
    expect(await table.rows()).toEqual([{ day: "2020-03-04" }]);
    expect((await table.view()).dictionaryReport?.error).toContain("404");
  });

  test("the site's applies where a name matches, and only while it exists", async () => {
    const [table, other] = [await imported("postcode\n2000\n"), await imported("n\n1\n")];
    const { current } = (await other.tables())[0]!;
    await setSiteDictionary(ADMIN, { dictionary: { fields: [{ name: "postcode", type: "string" }] } });
    await settleImports();
    expect(await table.rows()).toEqual([{ postcode: "2000" }]);
    expect(await other.tables()).toMatchObject([{ current, dictionaryState: "none" }]);
    await setSiteDictionary(ADMIN, {});
    await settleImports();
    expect(await table.rows()).toEqual([{ postcode: 2000 }]);
  });
});

describe("limits", () => {
  const large = `a\n${"2\n".repeat(100_000)}`;

  test.each([
    ["too-large", { HARVEST_TABLE_MAX_MB: "0.1" }],
    ["budget", { HARVEST_TABLE_BUDGET_MB: "0.15" }],
  ])("%s keeps the table, and passes once the limit is raised", async (code, settings) => {
    const table = await imported("a\n1\n");
    configure(settings);
    await table.harvest(large);
    expect([(await table.view()).problem?.code, await table.rows()]).toEqual([code, [{ a: 1 }]]);
    configure({ HARVEST_TABLE_MAX_MB: undefined, HARVEST_TABLE_BUDGET_MB: undefined });
    await table.harvest();
    expect((await table.view()).current?.rows).toBe(100_000);
  });

  test.each(["download", "tidy.csv"])("a full disk under %s corrupts nothing", async (name) => {
    const table = await imported("a,b\n1,2\n");
    files.set(table.url, "a,b\n3,4\r\n5\n");
    await recheckTables(table.repository.id);
    const lease = (await claimTable(never, table.id))!;
    const folder = join(downloadsFolder(), `${table.id}.${lease.table.attempt}`);
    await mkdir(folder, { recursive: true });
    await symlink("/dev/full", join(folder, name));
    await processTable(lease);

    expect([(await table.view()).problem?.code, await table.rows()]).toEqual(["disk-full", [{ a: 1, b: 2 }]]);
    await table.harvest();
    expect(await table.rows()).toHaveLength(2);
  });
});

describe("crashes and many workers", () => {
  const expire = (id: string) =>
    db.dataTable.update({ where: { id }, data: { leaseExpiresAt: new Date(0) } });

  test("a worker that lost its lease cannot swap its table in", async () => {
    const table = await queue("a\n1\n");
    const stalled = (await claimTable(never, table.id))!;
    expect(await claimTable(never, table.id)).toBeUndefined();
    await expire(table.id);
    await settleImports();
    files.set(table.url, "a\nstale\n");
    await processTable(stalled);
    expect(await table.rows()).toEqual([{ a: 1 }]);
  });

  test("a stopped import resumes from its download", async () => {
    const table = await queue("a\n1\n");
    const stop = new AbortController();
    const lease = (await claimTable(stop.signal, table.id))!;
    const save = lease.save.bind(lease);
    lease.save = () => save().then(() => stop.abort());
    await processTable(lease);
    expect((await table.view()).steps).toMatchObject({ download: "done", import: "waiting" });
    files.delete(table.url);
    await settleImports();
    expect(await table.rows()).toEqual([{ a: 1 }]);
  });

  test("a file that kills the worker three times is given up", async () => {
    const table = await queue("a\n1\n");
    for (let crash = 0; crash < 3; crash++) {
      (await claimTable(never, table.id))!.close();
      await expire(table.id);
    }
    await settleImports();
    expect(await table.view()).toMatchObject({ state: "failed", problem: { code: "crashed" } });
  });

  test("three workers make each table once and fetch each file once", async () => {
    const links = Array.from({ length: 12 }, () => ({ downloadUrl: host("a\n1\n") }));
    const { repository } = await publish(links);
    server.requests.length = 0;
    const stop = new AbortController();
    const workers = Promise.all([1, 2, 3].map(() => runImports(stop.signal)));
    const list = () => listTables(ADMIN, { repositoryId: repository.id, limit: 1, offset: 0 });
    await vi.waitFor(
      async () => expect(await list()).toMatchObject({ total: 12, counts: { ready: 12 } }),
      30_000,
    );
    stop.abort();
    await workers;
    expect(server.requests.map(String).sort()).toEqual(links.map((link) => link.downloadUrl).sort());
  });

  test("what a person asks for goes before a harvest's backlog", async () => {
    const table = await imported("a\n1\n");
    const backlog = await publish(
      Array.from({ length: 250 }, (_, n) => ({ downloadUrl: `${server.url}/dead${n}.csv` })),
    );
    while (await followCatalog());
    expect(await backlog.tables()).toHaveLength(250);
    await reimportTables(ADMIN, { ids: [table.id] });
    const lease = (await claimTable(never))!;
    await processTable(lease);
    expect(lease.table.id).toBe(table.id);
    await eraseTables(backlog.dataset.key);
  });
});

describe("files on disk", () => {
  test("a replaced version outlives running queries, and then goes", async () => {
    const table = await imported("a\n1\n");
    await table.harvest("a\n2\n");
    const folder = join(tablesFolder(), table.id);
    await sweepFiles(new Date(0));
    expect(readdirSync(folder)).toHaveLength(4);
    await sweepFiles(new Date(0), new Date(Date.now() + GRACE_MS + 1000));
    expect(readdirSync(folder)).toHaveLength(2);
    expect(await table.rows()).toEqual([{ a: 2 }]);
  });

  test("files that were lost are made again at the next harvest", async () => {
    const table = await imported("a\n1\n");
    await rm(join(tablesFolder(), table.id), { recursive: true });
    await table.harvest();
    expect(await table.rows()).toEqual([{ a: 1 }]);
  });
});
