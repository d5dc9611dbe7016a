import { randomUUID } from "node:crypto";
import { appendFile, rm, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { config } from "@/lib/config";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { useDatabase } from "@/test/support/database";
import { storedFiles } from "@/test/support/installs";
import { servedRows, settleImports } from "@/test/support/tables";
import { importStandalone } from "../import-standalone";
import { chooseReading, reimportTables } from "../manage-tables";
import { fileOnThisMachine, requireSameFile } from "./local-file";

useDatabase();

async function save(content: string, path = join(config().HARVEST_DATA_DIR, `${randomUUID()}.csv`)) {
  await writeFile(path, content);
  await utimes(path, 1e9, 1e9);
  return path;
}

test("a table can be read another way after its original is gone", async () => {
  const path = await save("a,b\nc,d\n1,2\n");
  const { id } = await importStandalone(path, { headerRow: 1 });
  await rm(path);
  await chooseReading(COMMAND_LINE, { ids: [id], choices: { headerRow: 2 } });
  await settleImports();
  expect(await servedRows(id)).toEqual([{ c: 1, d: 2 }]);
});

test("a new import sees new content of the same size and modification time", async () => {
  const path = await save("a,b\n1,2\n");
  const { id } = await importStandalone(path);
  await save("a,b\n3,4\n", path);
  await reimportTables(COMMAND_LINE, { ids: [id] });
  await settleImports();
  expect(await servedRows(id)).toEqual([{ a: 3, b: 4 }]);
});

test("a file that changes while it is read is refused", async () => {
  const path = await save("a,b\n1,2\n");
  const file = fileOnThisMachine(path);
  const reading = requireSameFile(file, await file.describe(), Promise.resolve(), appendFile(path, "3,4\n"));
  await expect(reading).rejects.toThrow("changed while");
});

test("an import that fails leaves no file", async () => {
  const before = await storedFiles();
  await expect(importStandalone(await save('a,b\n1,"2'))).rejects.toThrow("never closed");
  expect(await storedFiles()).toEqual(before);
});
