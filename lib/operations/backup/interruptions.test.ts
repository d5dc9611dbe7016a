import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { create, extract } from "tar";
import { expect, onTestFinished, test } from "vitest";
import { dropTables } from "@/lib/datastore/manage-tables";
import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { readInstallRecord, storeId } from "@/lib/storage/install-id";
import { keepFiles, putFile } from "@/lib/storage/inventory";
import { ABANDONED_AFTER_MS } from "@/lib/storage/scratch";
import { fixture } from "@/test/formats/format-1";
import { cliJson, startCli, until } from "@/test/support/cli";
import {
  newFolder,
  newInstall,
  storedFiles,
  useDatabaseOf,
  type Install,
  keysOf,
} from "@/test/support/installs";
import { importCsv, servedRows } from "@/test/support/tables";
import { openInstall } from "../install/open-install";
import { restore } from "./restore";

const stagingIn = ({ HARVEST_DATA_DIR }: Install) =>
  readdirSync(HARVEST_DATA_DIR).flatMap((name) =>
    name.endsWith(".staging") ? join(HARVEST_DATA_DIR, name) : [],
  );

async function withTable() {
  const install = await newInstall();
  await useDatabaseOf(install);
  await openInstall();
  await importCsv("a,b\nx,1\n");
  return install;
}

/** Starts a backup that has much to compress, and waits until it is writing its archive. */
async function slowBackup(install: Install, file: string) {
  const [key, large] = [`uploads/${randomUUID()}`, join(install.HARVEST_DATA_DIR, "large")];
  writeFileSync(large, randomBytes(60e6));
  await putFile(key, large);
  await keepFiles(db, [key]);
  const started = startCli(["backup", file], install);
  await until("the archive is begun", () => existsSync(`${file}.partial`));
  return started;
}

/** The backup of format 1, with other content in some of its files. */
async function editedBackup(edit: (folder: string) => void) {
  const [cwd, file] = [newFolder(), join(newFolder(), "edited.tar")];
  await extract({ file: fixture("backup.tar.gz"), cwd });
  edit(cwd);
  await create({ file, cwd }, readdirSync(cwd));
  return file;
}

function editManifest(folder: string, edit: (rows: Record<string, number>) => void) {
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  edit(manifest.rows);
  writeFileSync(join(folder, "manifest.json"), JSON.stringify(manifest));
}

const stateOf = async ({ HARVEST_DATA_DIR }: Install) => [
  await storeId(),
  await readInstallRecord(),
  await db.user.count(),
  await storedFiles(HARVEST_DATA_DIR),
];

test.each(["SIGINT", "SIGTERM"] as const)("a backup stopped by %s leaves nothing", async (signal) => {
  const [install, output] = [await withTable(), newFolder()];
  const backup = await slowBackup(install, join(output, "b.tgz"));
  expect(await backup.stop(signal)).toBe(1);
  expect([stagingIn(install), readdirSync(output)]).toEqual([[], []]);
  expect(backup.stderr).toContain("The backup was interrupted");
});

test("a table that is dropped during a backup is whole in it, and is deleted afterwards", async () => {
  const [install, archive] = [await withTable(), join(newFolder(), "b.tgz")];
  const { id } = await db.dataTable.findFirstOrThrow();
  const backup = await slowBackup(install, archive);
  backup.child.kill("SIGSTOP");
  await dropTables(COMMAND_LINE, { ids: [id] }).finally(() => backup.child.kill("SIGCONT"));
  expect(await keysOf(id)).toHaveLength(2);
  expect([await backup.exited, await keysOf(id)]).toEqual([0, []]);

  await useDatabaseOf(await newInstall());
  await restore(archive);
  expect(await servedRows(id)).toEqual([{ a: "x", b: 1 }]);
});

test("a backup says which files the store had lost", async () => {
  const install = await withTable();
  const [lost] = Object.keys(await storedFiles());
  rmSync(join(install.HARVEST_DATA_DIR, lost!));
  expect(await cliJson(["backup", join(newFolder(), "b.tgz")], install)).toMatchObject([{ missing: [lost] }]);
});

test("a worker sweeps what a killed backup left, but not one under way or a person's own folder", async () => {
  const install = await withTable();
  await (await slowBackup(install, join(newFolder(), "b.tgz"))).stop("SIGKILL");
  const [left] = stagingIn(install);
  const [live, own] = [`backup-${randomUUID()}.staging`, "backup-202401"].map((name) =>
    join(install.HARVEST_DATA_DIR, name),
  );
  const longAgo = new Date(Date.now() - ABANDONED_AFTER_MS - 1000);
  for (const folder of [live!, own!]) mkdirSync(folder);
  for (const folder of [left!, own!]) utimesSync(folder, longAgo, longAgo);

  const worker = startCli(["worker"], install);
  onTestFinished(async () => void (await worker.stop()));
  await until("it is swept", () => !existsSync(left!));
  await worker.stop();
  expect([existsSync(live!), existsSync(own!)]).toEqual([true, true]);
});

test.each(["SIGINT", "SIGKILL"] as const)(
  "a restore stopped by %s before its commit changes nothing",
  async (signal) => {
    const archive = await editedBackup((folder) => {
      const rows = Array.from({ length: 300_000 }, (_, value) => `{"name":"n${value}","value":${value}}\n`);
      writeFileSync(join(folder, "database/Counter.jsonl"), rows.join(""));
      editManifest(folder, (counts) => (counts.Counter = rows.length));
    });
    const install = await withTable();
    const before = await stateOf(install);
    const restoring = startCli(["restore", archive, "--overwrite"], install);
    await until("it is unpacked", () =>
      stagingIn(install).some((path) => existsSync(join(path, "install-id"))),
    );
    await restoring.stop(signal);

    await openInstall();
    expect(await stateOf(install)).toEqual(before);
    expect(stagingIn(install)).toHaveLength(signal === "SIGKILL" ? 1 : 0);
  },
);

test.each([
  ["rows are missing", "User has 3 of its 4 rows", (rows: Record<string, number>) => (rows.User = 4)],
  ["a table is unknown", "cannot load: Label", (rows: Record<string, number>) => (rows.Label = 1)],
])("a restore that fails because %s changes nothing", async (_, message, edit) => {
  const install = await withTable();
  const before = await stateOf(install);
  const archive = await editedBackup((folder) => editManifest(folder, edit));
  await expect(restore(archive, { overwrite: true })).rejects.toThrow(message);
  expect([await stateOf(install), stagingIn(install)]).toEqual([before, []]);
});

test("an archive that is cut short or altered anywhere is refused", async () => {
  const install = await withTable();
  const before = await stateOf(install);
  const [whole, file] = [readFileSync(fixture("backup.tar.gz")), join(newFolder(), "damaged.tar.gz")];
  for (const at of [0, 100, 5000, 15_000, whole.length - 300, whole.length - 20, whole.length - 6]) {
    for (const damaged of [whole.subarray(0, at), whole.with(at, whole[at]! ^ 0x55)]) {
      writeFileSync(file, damaged);
      await expect(restore(file, { overwrite: true }), `at ${at}`).rejects.toThrow("damaged");
    }
  }
  expect([await stateOf(install), stagingIn(install)]).toEqual([before, []]);
});

/** Kills a restore while it moves many files into place. */
async function killedAfterCommit() {
  const archive = await editedBackup((folder) => {
    for (let count = 0; count < 1000; count++) writeFileSync(join(folder, "uploads", randomUUID()), "a\n");
  });
  const install = await withTable();
  const id = await storeId();
  const restoring = startCli(["restore", archive, "--overwrite"], install);
  await until("the folder is claimed", async () => (await storeId()) !== id);
  await restoring.stop("SIGKILL");
  await useDatabaseOf(install);
  expect(await readInstallRecord()).toHaveProperty("restoring");
  return install;
}

test("a restore killed after its commit is finished by the next processes to start", async () => {
  const install = await killedAfterCommit();
  await Promise.all([1, 2].map(() => cliJson(["user", "list"], install)));
  expect(await readInstallRecord()).toEqual({ id: await storeId() });
  expect(readdirSync(join(install.HARVEST_DATA_DIR, "uploads"))).toHaveLength(1001);
  expect(existsSync(join(install.HARVEST_DATA_DIR, "secret"))).toBe(true);
});

test("if its files are gone by then, the half-restored install is refused until it is restored again", async () => {
  const install = await killedAfterCommit();
  rmSync(stagingIn(install)[0]!, { recursive: true });
  await expect(openInstall()).rejects.toThrow("was cut off");
  await restore(fixture("backup.tar.gz"), { overwrite: true });
  await openInstall();
  expect(Object.keys(await storedFiles(install.HARVEST_DATA_DIR))).toHaveLength(10);
});
