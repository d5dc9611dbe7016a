import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { dropTables } from "@/lib/datastore/manage-tables";
import { sweepFiles } from "@/lib/datastore/pipeline/sweep-files";
import { db } from "@/lib/db";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { openInstall } from "@/lib/operations/install/open-install";
import { fixture, layOutFormat1 } from "../formats/format-1";
import { addAdministrator, cliJson, runCli, startPortal } from "../support/cli";
import { newInstall, storedFiles, useDatabaseOf, type Install } from "../support/installs";
import { startPostgres, type Server } from "../support/servers";
import { importCsv } from "../support/tables";

let postgres: Server;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres.stop());

const beside = ({ HARVEST_DATA_DIR }: Install, database: Install) => ({ ...database, HARVEST_DATA_DIR });
const refusal = (reason: string) => ({ code: 1, stderr: expect.stringContaining(reason) });

async function oldInstall(server: string) {
  const install = await newInstall(server);
  await layOutFormat1(install);
  return install;
}

async function withoutFiles(install: Install) {
  for (const folder of ["tables", "uploads"])
    rmSync(join(install.HARVEST_DATA_DIR, folder), { recursive: true });
  await useDatabaseOf(install);
  await db.$executeRawUnsafe(`DELETE FROM "DataTable"`);
  await db.$executeRawUnsafe(`DELETE FROM "Upload"`);
  return install;
}

test("a trial restore on PostgreSQL leaves a running SQLite install alone, unless told to displace it", async () => {
  const live = await newInstall("");
  await useDatabaseOf(live);
  await openInstall();
  const table = await importCsv("a,b\nx,1\n");
  const portal = await startPortal(live);
  onTestFinished(async () => void (await portal.stop()));
  const files = await storedFiles(live.HARVEST_DATA_DIR);

  const trial = beside(live, await newInstall(postgres.url));
  const restore = ["restore", fixture("backup.tar.gz")];
  expect(await runCli(restore, trial)).toMatchObject(refusal("--overwrite"));
  expect(await storedFiles(live.HARVEST_DATA_DIR)).toEqual(files);

  await cliJson([...restore, "--overwrite"], trial);
  await dropTables(COMMAND_LINE, { ids: [table.id] });
  await expect(sweepFiles(new Date(0))).rejects.toThrow("started again");
  expect(await portal.exited).toBe(1);
  expect(await runCli(["worker"], live)).toMatchObject(refusal("id of another install"));
  expect(Object.keys(await storedFiles(live.HARVEST_DATA_DIR))).toHaveLength(10);
  expect(await cliJson(["datastore", "list"], trial)).toHaveLength(4);
});

test("an old SQLite folder is refused to a PostgreSQL that is new or another's, even without files", async () => {
  const [full, bare] = [await oldInstall(""), await withoutFiles(await oldInstall(""))];
  const [empty, other] = [await newInstall(postgres.url), await newInstall(postgres.url)];
  await addAdministrator("other@example.org", other);
  await useDatabaseOf(other);
  await db.setting.deleteMany();

  for (const database of [empty, other]) {
    expect(await runCli(["user", "list"], beside(full, database))).toMatchObject(refusal("does not know"));
    expect(await runCli(["user", "list"], beside(bare, database))).toMatchObject(
      refusal("SQLite database of"),
    );
  }
  for (const own of [full, bare]) expect(await cliJson(["user", "list"], own)).toHaveLength(3);
});

test("an old install that was moved to PostgreSQL keeps its folder, and the SQLite file in it is then refused", async () => {
  const sqlite = await oldInstall("");
  expect(await cliJson(["user", "list"], beside(sqlite, await oldInstall(postgres.url)))).toHaveLength(3);
  expect(await runCli(["user", "list"], sqlite)).toMatchObject(refusal("id of another install"));
});

test("an old PostgreSQL without files knows its folder by the secret, and a forgotten DATABASE_URL does no harm", async () => {
  const own = await withoutFiles(await oldInstall(postgres.url));
  const unmounted = beside(await newInstall(""), own);
  expect(await runCli(["user", "list"], unmounted)).toMatchObject(refusal("lacks the secret"));
  expect(await runCli(["user", "list"], { ...own, DATABASE_URL: "" })).toMatchObject(refusal("is empty"));
  expect(await cliJson(["user", "list"], own)).toHaveLength(3);
});
