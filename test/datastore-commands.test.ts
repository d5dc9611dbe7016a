import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cliJson, runCli } from "./support/cli";

test("a held version is reported, survives a backup, and is published by `datastore accept`", async () => {
  const folder = mkdtempSync(join(tmpdir(), "harvest-held-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const [file, backup] = [join(folder, "works.csv"), join(folder, "backup.tar.gz")];
  const [first, second] = ["first", "second"].map((name) => ({
    HARVEST_DATA_DIR: join(folder, name),
    DATABASE_URL: "",
    REDIS_URL: "",
  }));

  writeFileSync(file, `road,days\n${"A1,2\n".repeat(50)}`);
  const [{ id }] = await cliJson(["datastore", "import", file], first);
  writeFileSync(file, "road,days\nB7,3\n");
  expect(await runCli(["datastore", "reimport", id], first)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`the table has 50, so it is held; \`datastore accept ${id}\``),
  });
  await cliJson(["backup", backup], first);
  await cliJson(["restore", backup], second);
  rmSync(file);

  expect(await cliJson(["datastore", "list"], second)).toMatchObject([
    { state: "held", rows: 50, outdated: true },
  ]);
  expect((await runCli(["datastore", "export", id], second)).stderr).toContain("out of date");
  expect(await cliJson(["datastore", "accept", id], second)).toMatchObject([{ id, rows: 1 }]);
  expect(await cliJson(["datastore", "export", id], second)).toEqual([{ road: "B7", days: 3 }]);
  expect(await cliJson(["datastore", "list"], second)).toMatchObject([{ state: "ready", outdated: false }]);
}, 120_000);
