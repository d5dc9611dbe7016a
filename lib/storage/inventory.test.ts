import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db";
import { useDatabase } from "@/test/support/database";
import { collectFiles, withoutDeletions } from "./collect-files";
import { keepFiles, putFile, releaseFiles } from "./inventory";
import { store } from "./store";

useDatabase();

const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000);

function newFile() {
  const id = randomUUID();
  const path = join(config().HARVEST_DATA_DIR, id);
  writeFileSync(path, "content");
  return [`uploads/${id}`, path] as const;
}

async function put() {
  const [key, path] = newFile();
  await putFile(key, path);
  return key;
}

const isStored = async (key: string) => (await (await store()).size(key)) !== undefined;

test("a file whose writer crashed before its commit is collected, and can then not be committed", async () => {
  const [crashed, committed] = [await put(), await put()];
  await keepFiles(db, [committed]);
  await collectFiles(inHours(23));
  expect(await isStored(crashed)).toBe(true);
  await collectFiles(inHours(25));
  expect([await isStored(crashed), await isStored(committed)]).toEqual([false, true]);
  await expect(keepFiles(db, [crashed])).rejects.toThrow("deleted while");
});

test("a file that lands after it was erased is deleted again", async () => {
  const key = await put();
  await releaseFiles(db, { key });
  await collectFiles();
  expect(await isStored(key)).toBe(false);
  await (await store()).moveIn(key, newFile()[1]);
  await expect(keepFiles(db, [key])).rejects.toThrow("deleted while");
  await collectFiles(inHours(25));
  expect([await isStored(key), await db.storedFile.count({ where: { key } })]).toEqual([false, 0]);
});

test("a file that has no row is left alone, however old", async () => {
  const [key, path] = newFile();
  await (await store()).moveIn(key, path);
  await collectFiles(inHours(10_000));
  expect(await isStored(key)).toBe(true);
});

test("an erasure cuts a file's grace short, and nothing lengthens it", async () => {
  const key = await put();
  await keepFiles(db, [key]);
  for (const hours of [1, 0, 2]) await releaseFiles(db, { key }, inHours(hours));
  await collectFiles();
  expect(await isStored(key)).toBe(false);
});

test("a backup holds off deletions, but not for ever if it is killed", async () => {
  const key = await put();
  await releaseFiles(db, { key });
  await withoutDeletions(async () => {
    await collectFiles();
    expect(await isStored(key)).toBe(true);
    await db.fileHold.updateMany({ data: { until: new Date(0) } });
    await collectFiles();
    expect(await isStored(key)).toBe(false);
  });
});
