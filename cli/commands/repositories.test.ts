import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliJson, runCli } from "@/test/support/cli";

test("a repository is added without contact, and its export applies with no change", async () => {
  const flags = [
    "--protocol",
    "csw",
    "--frequency",
    "weekly",
    "--options",
    '{"pageSize":10}',
    "--no-tables",
    "--credentials-stdin",
  ];
  const [added] = await cliJson(
    ["repository", "add", "maps.example/csw", ...flags],
    {},
    '{"type":"bearer","token":"hush"}',
  );
  expect(added).toMatchObject({
    url: "https://maps.example/csw",
    frequency: "weekly",
    options: { pageSize: 10 },
    importTables: false,
    hasCredentials: true,
    liveJob: null,
    eligibleAt: null,
  });

  const { stdout } = await runCli(["repository", "export"]);
  expect(stdout).not.toContain("hush");
  const file = join(process.env.HARVEST_DATA_DIR!, "repositories.json");
  await writeFile(file, `\uFEFF${stdout}`);
  expect(await cliJson(["repository", "apply", file])).toMatchObject([
    { id: added.id, outcome: "unchanged" },
  ]);

  expect(await runCli(["repository", "transfer", added.id, "Misspelt"])).toEqual({
    code: 1,
    stdout: "",
    stderr: "There is no organisation named Misspelt.\n",
  });
});

test("a copy is refused with the original's id, and what fails creates no organisation", async () => {
  const add = (url: string, ...flags: string[]) =>
    runCli(["repository", "add", url, "--protocol", "ckan", "--json", ...flags]);
  const { id } = JSON.parse((await add("city.example", "--name", "City")).stdout);
  expect(await add("https://CITY.example/")).toMatchObject({
    code: 1,
    stderr: `That source is already registered as City (${id}).\n`,
  });

  const file = join(process.env.HARVEST_DATA_DIR!, "list.csv");
  await writeFile(file, "URL,Protocol,Notes\nTBD,ckan,Ask");
  const imported = await runCli(["repository", "import", file, "--organisation", "Ghost"]);
  expect(imported.stderr).toContain('Ignored the column "Notes".');
  expect((await add("TBD", "--organisation", "Ghost")).code).toBe(1);
  expect((await runCli(["repository", "transfer", id, "Ghost"])).stderr).toContain("no organisation named");
});
