import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliJson, runCli } from "@/test/support/cli";

const file = join(process.env.HARVEST_DATA_DIR!, "prices.csv");

test("a file is imported, exported, imported again and dropped", async () => {
  writeFileSync(file, "Item;Price (£)\ntea;1,5\ncake;3;large\n", "latin1");
  const refusal = await runCli(["datastore", "import", file, "--json"]);
  expect(refusal).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/^Line 1 .*--encoding.*£.*\n$/),
  });

  const { stdout, stderr } = await runCli([
    "datastore",
    "import",
    file,
    "--encoding",
    "windows-1252",
    "--json",
  ]);
  const { id, ...table } = JSON.parse(stdout);
  expect(stderr).toContain("Anyone who has its id can query it");
  expect(table).toMatchObject({
    rows: 1,
    rejected: 1,
    columns: [
      { name: "item", title: "Item", type: "string" },
      { name: "price", title: "Price (£)", type: "number" },
    ],
  });
  expect(await cliJson(["datastore", "export", id])).toEqual([{ item: "tea", price: 1.5 }]);
  expect((await runCli(["datastore", "export", id, "--rejected"])).stdout).toContain(
    "3,3 cells under 2 headers",
  );

  writeFileSync(file, "Item;Price (£)\ntea;1,5\ncake;3\n", "latin1");
  expect(await cliJson(["datastore", "reimport", id])).toMatchObject([{ id, rows: 2, rejected: 0 }]);
  expect(await cliJson(["datastore", "list"])).toMatchObject([{ id, state: "ready" }]);
  await cliJson(["datastore", "drop", id]);
  expect(await runCli(["datastore", "export", id])).toMatchObject({
    code: 1,
    stderr: "That table does not exist.\n",
  });
});
