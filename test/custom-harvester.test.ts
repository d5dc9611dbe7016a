import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { config, configure } from "@/lib/config";
import { CursorExpired } from "@/lib/harvesters/harvester";
import { allHarvesters } from "@/lib/harvesters/registry";
import { RecordError, SourceError } from "@/lib/model/errors";
import { api, createCaller } from "./support/api";
import { addAdministrator, cliJson, startPortal } from "./support/cli";
import { useDatabase } from "./support/database";
import { createRepository, harvestNow } from "./support/fixtures";
import { serveDocuments } from "./support/serve-in-test";

const folder = join(config().HARVEST_DATA_DIR, "site");
const installed = join(folder, "node_modules", "harvest-manager");
const example = /```js\n(.*?)```/s.exec(readFileSync("docs/custom-harvesters.md", "utf8"))![1]!;

useDatabase();

// As in a real install, the plug-in gets a bundle of its own, not the modules that the portal runs.
beforeAll(async () => {
  mkdirSync(installed, { recursive: true });
  for (const name of ["zod", "use-intl"])
    symlinkSync(resolve("node_modules", name), join(folder, "node_modules", name));
  writeFileSync(join(installed, "package.json"), JSON.stringify({ type: "module", exports: "./index.js" }));
  await build({
    entryPoints: ["lib/harvesters/public.ts"],
    outfile: join(installed, "index.js"),
    bundle: true,
    format: "esm",
    packages: "external",
  });
});

function install(name: string, code: string) {
  writeFileSync(join(folder, name), code);
  configure({ HARVEST_PLUGINS: join(folder, name) });
}

test("the guide's example is offered with its options, and harvests", async () => {
  install("reports.mjs", example);
  const csv = "https://statistics.example.org/a.csv";
  const reports = [
    { id: "a", name: "Births", csv },
    { id: "b", name: "Deaths", csv },
    { id: "c", name: "Unfinished", draft: true },
    { id: "d", name: "Empty" },
  ];
  const source = await serveDocuments({
    "/api/reports": ({ searchParams }: URL) => {
      const rest = reports.filter(({ id }) => id > (searchParams.get("after") ?? ""));
      return { reports: rest.slice(0, 3), more: rest.length > 3 };
    },
  });

  const { body } = await api(await createCaller("publisher"), "GET /protocols");
  expect(body.items.at(-1)).toMatchObject({
    id: "reports",
    options: { properties: { topic: { title: "Topic" } } },
  });

  const options = JSON.stringify({ topic: "people" });
  const job = await harvestNow(
    await createRepository({ protocol: "reports", url: `${source.url}/api`, options }),
  );
  expect(job.counts).toMatchObject({ added: 2, skipped: 1, failed: 1 });
  expect(source.requests.map(({ search }) => search)).toEqual([
    "?limit=100&topic=people",
    "?after=c&limit=100&topic=people",
  ]);
});

test("a site's own harvester for a platform takes the place of the built-in one", async () => {
  install("socrata.mjs", example.replace('id: "reports"', 'id: "socrata"'));
  const offered = (await allHarvesters()).filter(({ info }) => info.id === "socrata");
  expect(offered.map(({ info }) => info.title)).toEqual(["Reports API"]);
});

test("the portal recognises the errors that a plug-in throws", async () => {
  const theirs = await import(join(installed, "index.js"));
  expect(theirs.SourceError).not.toBe(SourceError);
  expect(new theirs.SourceError("down", "It is down.") instanceof SourceError).toBe(true);
  expect(new theirs.SourceError("down", "It is down.") instanceof CursorExpired).toBe(false);
  expect(new theirs.CursorExpired() instanceof CursorExpired).toBe(true);
  expect(new theirs.RecordError("No title.") instanceof RecordError).toBe(true);
});

test.each([
  ["nothing.mjs", "export const other = 1;", "its default export must be a harvester"],
  ["partial.mjs", example.replace("toDataset(", "map("), "its toDataset must be a function"],
  ["taken.mjs", example.replace('id: "reports"', 'id: "ckan"'), 'the protocol id "ckan" is taken'],
  ["throws.mjs", 'throw new Error("No licence key.");', "No licence key"],
])("%s is refused by name, with the cause", async (name, code, cause) => {
  install(name, code);
  await expect(allHarvesters()).rejects.toThrow(`${name} in HARVEST_PLUGINS cannot be used: ${cause}.`);
});

test("the built command line and portal both load a plug-in, through the package's own export", async () => {
  const site = join(folder, "built");
  mkdirSync(join(site, "node_modules"), { recursive: true });
  symlinkSync(resolve("."), join(site, "node_modules", "harvest-manager"));
  writeFileSync(join(site, "reports.mjs"), example);
  const env = {
    HARVEST_DATA_DIR: join(site, "data"),
    HARVEST_PLUGINS: join(site, "reports.mjs"),
    DATABASE_URL: "",
  };
  const source = await serveDocuments({ "/reports": { reports: [{ id: "a", name: "Empty" }], more: false } });
  const failed = [{ reason: "The report has no file. Attach one at the source.", count: 1 }];

  expect(await cliJson(["preview", source.url, "--protocol", "reports"], env)).toMatchObject([{ failed }]);

  const token = await addAdministrator("ann@example.org", env);
  const portal = await startPortal(env, ["serve", "--no-worker"]);
  onTestFinished(async () => void (await portal.stop()));
  const reply = await fetch(`${portal.url}/api/v1/discovery/preview`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify({ url: source.url, protocol: "reports" }),
  });
  expect(await reply.json()).toMatchObject({ failed });
});
