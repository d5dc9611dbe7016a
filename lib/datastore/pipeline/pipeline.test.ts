import { mkdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { configure, config } from "@/lib/config";
import { db } from "@/lib/db";
import { COMMAND_LINE as ADMIN } from "@/lib/model/account/actor";
import { removeFiles } from "@/lib/storage/collect-files";
import { WORK_FOLDER } from "@/lib/storage/scratch";
import { LeaseLost } from "@/lib/tasks/lease";
import { useDatabase } from "@/test/support/database";
import { useHostedFiles } from "@/test/support/hosted-files";
import { keysOf } from "@/test/support/installs";
import { settleImports } from "@/test/support/tables";
import {
  claimTask,
  expireLease,
  findTask,
  followCatalog,
  runClaimed,
  runDueTasks,
} from "@/test/support/tasks";
import { getDictionary, setDictionary, setSiteDictionary } from "../dictionary/edit-dictionary";
import { eraseTables } from "../erase-tables";
import { listTables } from "../list-tables";
import { chooseReading, dropTables, reimportTables } from "../manage-tables";
import { recheckTables } from "../recheck-tables";
import { runImports } from "../run-imports";
import { tableKey } from "./queue";
import { GRACE_MS, sweepFiles } from "./sweep-files";

useDatabase();

const { files, statuses, server, host, publish, queue, imported } = useHostedFiles();
afterEach(() => configure({ HARVEST_TABLE_MAX_MB: undefined, HARVEST_TABLE_BUDGET_MB: undefined }));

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
    expect(await keysOf(before[1]!.id)).toEqual([]);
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
    expect((await findTask(tableKey(table.id)))!.dueAt.getTime()).toBeGreaterThan(Date.now());
  });

  test("when a link changes, the old rows stay, out of date, until the new file is good", async () => {
    const table = await imported("a\n1\n");
    const { current } = await table.view();
    const downloadUrl = host((response) => response.writeHead(503).end());
    await table.revise([{ downloadUrl }]);
    await followCatalog();
    expect(await table.view()).toMatchObject({ outdated: true, cause: "The download URL changed" });
    await settleImports();
    expect(await table.view()).toMatchObject({ state: "failed", outdated: true, current });
    expect((await table.view()).problem?.message).toContain("503");

    await sweepFiles(new Date(0), new Date(Date.now() + GRACE_MS + 1000));
    await setDictionary(ADMIN, { id: table.id, dictionary: { fields: [{ name: "a", type: "string" }] } });
    await settleImports();
    expect(await table.rows()).toEqual([{ a: "1" }]);

    files.set(downloadUrl, "a\n2\n");
    await table.harvest();
    expect(await table.view()).toMatchObject({ state: "ready", outdated: false });
    expect(await table.rows()).toEqual([{ a: "2" }]);

    await table.revise([]);
    await settleImports();
    expect([await table.tables(), await keysOf(table.id)]).toEqual([[], []]);
  });

  test("a re-import from a dead link reports the failure, and keeps the table with its date", async () => {
    const table = await imported("a\n1\n");
    const { current } = await table.view();
    files.delete(table.url);
    for (const attempt of [1, 2]) {
      await reimportTables(ADMIN, { ids: [table.id] });
      await settleImports();
      const view = await table.view();
      expect(view).toMatchObject({ state: "failed", steps: { download: "failed" }, current });
      expect(view.log.at(-1)?.message, `attempt ${attempt}`).toContain("404");
    }

    await chooseReading(ADMIN, { ids: [table.id], choices: { headerRow: 0 } });
    await settleImports();
    expect((await table.view()).current).toMatchObject({ rows: 2, importedAt: current!.importedAt });
  });

  test("a re-import makes the table again though its file is the same", async () => {
    const table = await imported("a\n1\n");
    const { current } = await table.view();
    await reimportTables(ADMIN, { ids: [table.id] });
    expect((await table.view()).steps).toMatchObject({ download: "waiting", import: "waiting" });
    await settleImports();
    expect((await table.view()).current?.importedAt).not.toBe(current!.importedAt);
  });

  test("a link that stays down is promised no more tries than it gets", async () => {
    const table = await imported((response) => response.writeHead(503).end());
    expect((await table.view()).problem?.remedy).toBe("It will be tried again.");
    for (let tries = 0; tries < 3; tries++) await table.harvest();
    expect(await findTask(tableKey(table.id))).toBeNull();
    expect((await table.view()).problem?.remedy).toContain("Re-import");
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
    if (name !== "download") await runDueTasks("download");
    const lease = (await claimTask(tableKey(table.id)))!;
    const folder = join(config().HARVEST_DATA_DIR, WORK_FOLDER, `${lease.task.id}.${lease.task.attempt}`);
    await mkdir(folder, { recursive: true });
    await symlink("/dev/full", join(folder, name));
    await runClaimed(lease);

    expect([(await table.view()).problem?.code, await table.rows()]).toEqual(["disk-full", [{ a: 1, b: 2 }]]);
    await table.harvest();
    expect(await table.rows()).toHaveLength(2);
  });
});

describe("crashes and many workers", () => {
  test("a worker that lost its lease cannot swap its table in", async () => {
    const table = await queue("a\n1\n");
    const stalled = (await claimTask(tableKey(table.id)))!;
    expect(await claimTask(tableKey(table.id))).toBeUndefined();
    await expireLease(tableKey(table.id));
    await settleImports();
    files.set(table.url, "a\nstale\n");
    await runClaimed(stalled);
    expect(await table.rows()).toEqual([{ a: 1 }]);
  });

  test("a stopped import resumes from its download", async () => {
    const table = await queue("a\n1\n");
    await runDueTasks("download");
    await runClaimed((await claimTask(tableKey(table.id), AbortSignal.abort()))!);
    expect((await table.view()).steps).toMatchObject({ download: "done", import: "waiting" });
    files.delete(table.url);
    await settleImports();
    expect(await table.rows()).toEqual([{ a: 1 }]);
  });

  test("a file that kills the worker three times is given up", async () => {
    const table = await queue("a\n1\n");
    for (let crash = 0; crash < 3; crash++) {
      (await claimTask(tableKey(table.id)))!.close();
      await expireLease(tableKey(table.id));
    }
    await settleImports();
    expect(await table.view()).toMatchObject({ state: "failed", problem: { code: "crashed" } });
  });

  test("three workers make each table once and fetch each file once", async () => {
    const links = Array.from({ length: 12 }, () => ({ downloadUrl: host("a\n1\n") }));
    const { repository } = await publish(links);
    server().requests.length = 0;
    const stop = new AbortController();
    const workers = Promise.all([1, 2, 3].map(() => runImports(stop.signal)));
    const list = () => listTables(ADMIN, { repositoryId: repository.id, limit: 1, offset: 0 });
    await vi.waitFor(
      async () => expect(await list()).toMatchObject({ total: 12, counts: { ready: 12 } }),
      30_000,
    );
    stop.abort();
    await workers;
    expect(server().requests.map(String).sort()).toEqual(links.map((link) => link.downloadUrl).sort());
  });

  test("what a person asks for goes before a harvest's backlog", async () => {
    const table = await imported("a\n1\n");
    const backlog = await publish(
      Array.from({ length: 250 }, (_, n) => ({ downloadUrl: `${server().url}/dead${n}.csv` })),
    );
    await followCatalog();
    expect(await backlog.tables()).toHaveLength(250);
    await reimportTables(ADMIN, { ids: [table.id] });
    server().requests.length = 0;
    const stop = new AbortController();
    const worker = runImports(stop.signal);
    await vi.waitFor(() => expect(server().requests).not.toEqual([]), 30_000);
    stop.abort();
    await worker;
    expect(String(server().requests[0])).toBe(table.url);
    await eraseTables(backlog.dataset.key);
  });
});

describe("stored files", () => {
  test("a replaced version outlives running queries, and then goes", async () => {
    const table = await imported("a\n1\n");
    await table.harvest("a\n2\n");
    await sweepFiles(new Date(0));
    expect(await keysOf(table.id)).toHaveLength(4);
    await sweepFiles(new Date(0), new Date(Date.now() + GRACE_MS + 1000));
    expect(await keysOf(table.id)).toHaveLength(2);
    expect(await table.rows()).toEqual([{ a: 2 }]);
  });

  test("content that returns while its old copy is being deleted gets a copy of its own", async () => {
    const table = await imported("a\n1\n");
    const first = await keysOf(table.id);
    await table.harvest("a\n2\n");
    await sweepFiles(new Date(0));
    await table.harvest("a\n1\n");
    await removeFiles(first);
    await sweepFiles(new Date(0), new Date(Date.now() + GRACE_MS + 1000));
    await setDictionary(ADMIN, { id: table.id, dictionary: { fields: [{ name: "a", type: "string" }] } });
    await settleImports();
    expect(await table.rows()).toEqual([{ a: "1" }]);
  });

  test("a worker that lost its lease leaves none behind", async () => {
    const table = await queue("a\n1\n");
    await runDueTasks("download");
    const stalled = (await claimTask(tableKey(table.id)))!;
    stalled.confirm = async () => {
      if ((await keysOf(table.id)).length > 1) throw new LeaseLost();
    };
    await runClaimed(stalled);
    expect(await keysOf(table.id)).toHaveLength(2);
    await sweepFiles(new Date(0));
    expect(await keysOf(table.id)).toEqual([expect.stringMatching(/\.source$/)]);
    await expireLease(tableKey(table.id));
    await settleImports();
    expect(await table.rows()).toEqual([{ a: 1 }]);
  });

  test("files that were lost are made again at the next harvest", async () => {
    const table = await imported("a\n1\n");
    await removeFiles(await keysOf(table.id));
    await table.harvest();
    expect(await table.rows()).toEqual([{ a: 1 }]);
  });
});
