import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { db } from "@/lib/db";
import { FolderStore } from "@/lib/storage/folder-store";
import { readInstallRecord, storeId } from "@/lib/storage/install-id";
import { store } from "@/lib/storage/store";
import { fixture, layOutFormat1 } from "@/test/formats/format-1";
import { cliJson, runCli } from "@/test/support/cli";
import { newFolder, newInstall, storedFiles, useDatabaseOf, type Install } from "@/test/support/installs";
import { startS3, TEST_SECRET, type S3 } from "@/test/support/s3";
import { importCsv, servedRows } from "@/test/support/tables";
import { backup } from "../backup/backup";
import { restore } from "../backup/restore";
import { claimFolder } from "./claim-folder";
import { openInstall } from "./open-install";
import { listFiles } from "./take-inventory";

let s3: S3;
beforeAll(async () => void (s3 = await startS3()));
afterEach(() => s3.comeBack());
afterAll(() => s3.stop());

const inFolder = async (): Promise<Install> => ({ ...(await newInstall()), HARVEST_SECRET: TEST_SECRET });
const inBucket = async (): Promise<Install> => ({
  ...(await inFolder()),
  HARVEST_STORAGE_URL: s3.newPrefix(),
});

async function open(install: Install) {
  await useDatabaseOf(install);
  await openInstall();
  return install;
}

describe("a bucket's prefix", () => {
  test("carries the install's id, and is refused to another database", async () => {
    const own = await open(await inBucket());
    await importCsv("a\n1\n");
    const [id, files] = [await storeId(), await storedFiles()];
    expect([(await readInstallRecord())?.id, await storedFiles(own.HARVEST_DATA_DIR)]).toEqual([id, {}]);

    const intruder = { ...(await inFolder()), HARVEST_STORAGE_URL: own.HARVEST_STORAGE_URL };
    await expect(open(intruder)).rejects.toThrow(/id of another install.*HARVEST_STORAGE_URL/);
    await expect(restore(fixture("backup.tar.gz"))).rejects.toThrow("belongs to another database");
    await (await store()).remove("install-id");
    await expect(open(intruder)).rejects.toThrow("1 table or upload that the database does not know");
    await expect(open(own)).rejects.toThrow("carries no install id");
    expect(await storedFiles()).toEqual(files);
  });

  test("is agreed on by processes that start at once", async () => {
    const install = await inBucket();
    await Promise.all([1, 2, 3].map(() => cliJson(["user", "list"], install)));
    await open(install);
    expect(await readInstallRecord()).toMatchObject({
      id: await storeId(),
      bucket: install.HARVEST_STORAGE_URL,
    });
  });

  test("that does not exist or answer is named, and leaves the database free", async () => {
    const install = await inBucket();
    await expect(open({ ...install, HARVEST_STORAGE_URL: "s3://mistyped" })).rejects.toThrow("NoSuchBucket");
    s3.goDown();
    await expect(open(install)).rejects.toThrow("does not answer");
    s3.comeBack();
    await open(install);
  });
});

describe("another HARVEST_STORAGE_URL", () => {
  test("is refused to an install that has files, new or old", async () => {
    const [folder, bucket, old] = [await inFolder(), await inBucket(), await inFolder()];
    await layOutFormat1(old);
    for (const install of [folder, bucket]) await open(install).then(() => importCsv("a\n1\n"));

    for (const install of [folder, bucket, old]) {
      const switched = { ...install, HARVEST_STORAGE_URL: s3.newPrefix() };
      await expect(open(switched)).rejects.toThrow(/keeps its files in .* make a backup/);
      expect(await storeId()).toBeUndefined();
    }
    await expect(open({ ...bucket, HARVEST_STORAGE_URL: undefined })).rejects.toThrow(
      "keeps its files in s3://",
    );
    for (const install of [folder, bucket, old]) await open(install);
  });

  test("is taken by an install that has none yet, which stops the processes on its folder", async () => {
    const before = await open(await inFolder());
    await cliJson(["user", "list"], { ...before, HARVEST_STORAGE_URL: s3.newPrefix() });
    await expect(importCsv("a\n1\n")).rejects.toThrow("must be started again");
    await expect(open(before)).rejects.toThrow("keeps its files in s3://");
  });

  test("is taken with claim-folder once the files have been copied there", async () => {
    const before = await open(await inFolder());
    const { id } = await importCsv("a\n1\n");
    await useDatabaseOf({ ...before, HARVEST_STORAGE_URL: s3.newPrefix() });
    for (const { key } of await listFiles(new FolderStore(before.HARVEST_DATA_DIR)))
      await (await store()).copyIn(key, join(before.HARVEST_DATA_DIR, key));
    expect(await claimFolder()).toMatchObject({ missing: 0, unknown: 0 });
    await openInstall();
    expect([await servedRows(id), await db.storedFile.count({ where: { tableId: id } })]).toEqual([
      [{ a: 1 }],
      2,
    ]);
  });
});

describe("a backup", () => {
  test("moves an install of format 1 from its folder to a bucket and back", async () => {
    const [old, archive] = [await newInstall(), join(newFolder(), "backup.tar.gz")];
    await layOutFormat1(old);
    const HARVEST_SECRET = readFileSync(join(old.HARVEST_DATA_DIR, "secret"), "utf8");
    await open(old);
    const table = await importCsv(`n\n${Array.from({ length: 400_000 }, (_, n) => n).join("\n")}\n`);
    const files = await storedFiles();

    for (const next of [await inBucket(), await inFolder()]) {
      await backup(archive);
      await useDatabaseOf({ ...next, HARVEST_SECRET });
      await restore(archive);
      await open({ ...next, HARVEST_SECRET });
      expect([await storedFiles(), (await servedRows(table.id))?.length]).toEqual([files, 400_000]);
    }
  });

  test("fails whole if the bucket goes away", async () => {
    const archive = join(newFolder(), "backup.tar.gz");
    await open(await inBucket());
    await importCsv("a\n1\n");
    s3.interfere = ({ url }, _, pass) => pass(url!.includes(".parquet") ? 10 : undefined);
    await expect(backup(archive)).rejects.toThrow("file store");
    expect([existsSync(archive), await db.fileHold.count()]).toEqual([false, 0]);
  });

  test("whose restore loses the bucket halfway is finished by the next command", async () => {
    const archive = join(newFolder(), "backup.tar.gz");
    await open(await inFolder());
    const { id } = await importCsv("a\n1\n");
    await backup(archive);

    const install = await inBucket();
    s3.interfere = (request, _, pass) => (request.url!.includes(".parquet") ? request.destroy() : pass());
    expect((await runCli(["restore", archive], install)).stderr).toContain("next command or start");
    s3.comeBack();
    await open(install);
    expect(await servedRows(id)).toEqual([{ a: 1 }]);
  });
});

test("the AWS SDK is loaded only for a bucket", async () => {
  const spy = `import { register } from "node:module";
    register("data:text/javascript," + encodeURIComponent(\`
      import { writeSync } from "node:fs";
      export async function load(url, context, next) {
        const loaded = await next(url, context);
        if (String(loaded.source).includes("S3ServiceException")) writeSync(2, "loaded the SDK");
        return loaded;
      }\`));`;
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(spy)}`;
  const loads = async (install: Install) => {
    const { code, stderr } = await runCli(["backup", join(newFolder(), "b")], {
      HARVEST_STORAGE_URL: "",
      ...install,
      NODE_OPTIONS,
    });
    return [code, stderr.includes("loaded the SDK")];
  };
  expect([await loads(await inFolder()), await loads(await inBucket())]).toEqual([
    [0, false],
    [0, true],
  ]);
});
