import { randomUUID } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { discardTable } from "@/lib/datastore/pipeline/process-table";
import { sweepFiles } from "@/lib/datastore/pipeline/sweep-files";
import { filesInUse } from "@/lib/datastore/pipeline/table-files";
import { closeDatabase, db, sql, query } from "@/lib/db";
import { appliedMigrations, migrate } from "@/lib/db/migrate";
import { wakeFollower } from "@/lib/follower/follow";
import { readInstallRecord, storeId, writeInstallRecord } from "@/lib/storage/install-id";
import { sweepScratch } from "@/lib/storage/scratch";
import { fixture, layOutFormat1 } from "@/test/formats/format-1";
import { cliJson, runCli, startCli, startPortal, until } from "@/test/support/cli";
import { newFolder, newInstall, storedFiles, useDatabaseOf, type Install } from "@/test/support/installs";
import { importCsv } from "@/test/support/tables";
import { restore } from "../backup/restore";
import { claimFolder } from "./claim-folder";
import { openInstall } from "./open-install";

const BACKUP = fixture("backup.tar.gz");
const tomorrow = () => new Date(Date.now() + 86_400_000);

async function open(install: Install) {
  await useDatabaseOf(install);
  await openInstall();
}

async function withTable() {
  const install = await newInstall();
  await open(install);
  await importCsv("a,b\nx,1\n");
  return install;
}

/** As commit 2bd7483 left it, with no id. */
async function oldInstall() {
  const install = await newInstall();
  await layOutFormat1(install);
  return install;
}

async function anotherOldInstall() {
  const install = await withTable();
  await db.setting.deleteMany();
  rmSync(join(install.HARVEST_DATA_DIR, "install-id"));
  return install;
}

/** The settings that put one install's database beside another's folder. SQLite's file is carried there. */
async function crossed(database: Install, { HARVEST_DATA_DIR }: { HARVEST_DATA_DIR: string }) {
  await closeDatabase();
  for (const name of database.DATABASE_URL ? [] : ["", "-wal", "-shm"].map((end) => `catalog.sqlite${end}`)) {
    const [from, to] = [join(database.HARVEST_DATA_DIR, name), join(HARVEST_DATA_DIR, name)];
    rmSync(to, { force: true });
    if (existsSync(from)) cpSync(from, to);
  }
  return { ...database, HARVEST_DATA_DIR };
}

async function expectRefused(install: Install, reason: string) {
  await useDatabaseOf(install);
  const state = async () => [
    await storeId(),
    await storedFiles(install.HARVEST_DATA_DIR),
    await appliedMigrations(sql).catch(() => []),
  ];
  const before = await state();
  await expect(openInstall()).rejects.toThrow(new RegExp(`${reason}.*Check DATABASE_URL.*claim-folder`));
  expect(await state()).toEqual(before);
}

describe("an install with an id", () => {
  test("refuses an empty database at every entry point", async () => {
    const install = await withTable();
    const files = await storedFiles(install.HARVEST_DATA_DIR);
    const mistaken = await crossed(await newInstall(), install);
    for (const command of ["serve", "worker", "importer", "datastore list", `backup ${newFolder()}/b`]) {
      expect(await runCli(command.split(" "), mistaken), command).toMatchObject({
        code: 1,
        stderr: expect.stringContaining("carries the id of another install"),
      });
    }
    expect(await storedFiles(install.HARVEST_DATA_DIR)).toEqual(files);
  });

  test("refuses another install's database, old or new", async () => {
    await expectRefused(await crossed(await withTable(), await withTable()), "id of another install");
    await expectRefused(await crossed(await oldInstall(), await withTable()), "id of another install");
  });

  test("refuses a folder that is not mounted, even if it has no tables", async () => {
    const install = await newInstall();
    await open(install);
    await expectRefused(await crossed(install, { HARVEST_DATA_DIR: newFolder() }), "not mounted");
  });

  test("goes on after a crash on either side of marking the folder", async () => {
    const install = await withTable();
    const id = (await storeId())!;
    for (const isMarked of [false, true]) {
      await writeInstallRecord(query, { id, unmarked: true });
      if (!isMarked) rmSync(join(install.HARVEST_DATA_DIR, "install-id"));
      await open(install);
      expect([await storeId(), await readInstallRecord()]).toEqual([id, { id }]);
    }
  });

  test("does not give an id that a crash left unmarked to another install's folder", async () => {
    const crashed = await newInstall();
    await useDatabaseOf(crashed);
    await migrate();
    await writeInstallRecord(query, { id: randomUUID(), unmarked: true });
    await expectRefused(await crossed(crashed, await oldInstall()), "does not know");
  });

  test.each([newInstall, oldInstall])("is agreed on by processes that start at once", async (make) => {
    const install = await make();
    await Promise.all([1, 2, 3, 4].map(() => cliJson(["backup", join(newFolder(), "b.tgz")], install)));
    await useDatabaseOf(install);
    expect(await readInstallRecord()).toEqual({ id: await storeId() });
  });
});

describe("an old folder, which has no id,", () => {
  test("is refused to an empty database", async () => {
    await expectRefused(await crossed(await newInstall(), await oldInstall()), "4 tables and uploads");
  });

  test("is refused to an empty database when it holds only a secret", async () => {
    const install = await newInstall();
    writeFileSync(join(install.HARVEST_DATA_DIR, "secret"), "of an install on another database");
    await expectRefused(install, "the database is empty");
  });

  test("is refused to another old install's database", async () => {
    await expectRefused(await crossed(await anotherOldInstall(), await oldInstall()), "does not know");
    await expectRefused(await crossed(await oldInstall(), await anotherOldInstall()), "does not know");
  });

  test("is not mistaken for an empty one", async () => {
    await expectRefused(await crossed(await oldInstall(), { HARVEST_DATA_DIR: newFolder() }), "has none");
  });

  test("is refused to an outdated copy of its database", async () => {
    const added = await oldInstall();
    const upload = join(added.HARVEST_DATA_DIR, "uploads", randomUUID());
    writeFileSync(upload, "a\n1\n");
    utimesSync(upload, new Date(2100, 0), new Date(2100, 0));
    await expectRefused(added, "1 table or upload");

    const reimported = await oldInstall();
    const tables = join(reimported.HARVEST_DATA_DIR, "tables");
    const table = join(tables, readdirSync(tables)[0]!);
    rmSync(table, { recursive: true });
    mkdirSync(table);
    writeFileSync(join(table, "newer.parquet"), "");
    utimesSync(table, new Date(2100, 0), new Date(2100, 0));
    await expectRefused(reimported, "1 table or upload");
  });

  test("goes to the SQLite database inside it, although files await the sweep", async () => {
    const install = await newInstall("");
    await layOutFormat1(install);
    const leftOver = join(install.HARVEST_DATA_DIR, "uploads", randomUUID());
    writeFileSync(leftOver, "a\n1\n");
    utimesSync(leftOver, new Date(2020, 0), new Date(2020, 0));
    await open(install);
    expect(await readInstallRecord()).toEqual({ id: await storeId() });
  });

  test("keeps its files where they are, and loses what its release left over", async () => {
    const install = await oldInstall();
    const inFolder = (key: string) => join(install.HARVEST_DATA_DIR, key);
    const before = await storedFiles(install.HARVEST_DATA_DIR);
    const [table] = readdirSync(inFolder("tables"));
    const leftOver = [`tables/${table}/replaced.parquet`, `uploads/${randomUUID()}.partial`];
    mkdirSync(inFolder(`downloads/${table}.1`), { recursive: true });
    for (const key of leftOver) writeFileSync(inFolder(key), "");
    utimesSync(inFolder(`downloads/${table}.1`), 0, 0);

    await open(install);
    await Promise.all([sweepFiles(new Date(0), new Date(2100, 0)), sweepScratch()]);
    const after = await storedFiles();
    expect(before).toMatchObject(after);
    const inUse = (await db.dataTable.findMany()).flatMap(filesInUse).filter((key) => key in before);
    const uploads = (await db.upload.findMany()).map(({ id }) => `uploads/${id}`);
    expect(Object.keys(after).sort()).toEqual([...inUse, ...uploads].sort());
    expect(readdirSync(inFolder("downloads"))).toEqual([]);
  });
});

test("claim-folder pairs them, but gives up unknown files only when told to", async () => {
  const install = await crossed(await withTable(), await withTable());
  await useDatabaseOf(install);
  await expect(claimFolder()).rejects.toThrow("--delete-unknown");
  await expectRefused(install, "id of another install");
  expect(await cliJson(["claim-folder", "--delete-unknown"], install)).toMatchObject([
    { missing: 1, unknown: 1 },
  ]);
  await open(install);
});

describe("a restore", () => {
  test.each([withTable, oldInstall])("needs --overwrite for another database's folder", async (make) => {
    const live = await make();
    const files = await storedFiles(live.HARVEST_DATA_DIR);
    await useDatabaseOf(await crossed(await newInstall(), live));
    await expect(restore(BACKUP)).rejects.toThrow("belongs to another database");
    expect(await storedFiles(live.HARVEST_DATA_DIR)).toEqual(files);
  });

  test("needs none for an install that is merely started, and takes a new id", async () => {
    await open(await newInstall());
    const id = await storeId();
    await restore(BACKUP);
    expect(await storeId()).not.toBe(id);
    expect(await readInstallRecord()).toEqual({ id: await storeId() });
    await expect(restore(BACKUP)).rejects.toThrow("already holds data");
  });

  test("stops the processes that it displaces, and keeps them from its files", async () => {
    const install = await withTable();
    const [portal, importer] = [
      await startPortal(install, ["serve", "--no-worker"]),
      startCli(["importer"], install),
    ];
    await wakeFollower(db);
    await until("the importer runs", async () => (await db.task.count({ where: { kind: "follow" } })) === 0);
    await cliJson(["restore", BACKUP, "--overwrite"], install);
    const files = await storedFiles(install.HARVEST_DATA_DIR);
    expect(Object.keys(files)).toHaveLength(10);

    // This process opened the install before the restore, too.
    const [table] = readdirSync(join(install.HARVEST_DATA_DIR, "tables"));
    await discardTable(table!);
    await expect(sweepFiles(new Date(0), tomorrow())).rejects.toThrow("must be started again");
    expect([await portal.exited, await importer.exited]).toEqual([1, 1]);
    expect(await storedFiles(install.HARVEST_DATA_DIR)).toEqual(files);
  });
});
