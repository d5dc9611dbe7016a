// Uses an installed copy as a new user would, and checks that it writes to nothing but its data folder.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, lstatSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { startSource } from "@/test/sources/source";
import { freePort, until } from "@/test/support/cli";

const cwd = resolve(process.argv[2] ?? ".");
const bin = join(cwd, "node_modules/.bin/harvest-manager");
for (const tool of ["tsx", "esbuild", "tailwindcss"])
  assert(!existsSync(join(cwd, "node_modules", tool)), `${tool} was installed`);

for (const folder of ["home", "tmp"]) mkdirSync(join(cwd, folder));
writeFileSync(join(cwd, "rain.csv"), "day;mm\n2024-01-31;1,5\n");
writeFileSync(
  join(cwd, "plugin.mjs"),
  `import { defineHarvester, z } from "harvest-manager";
   export default defineHarvester({ info: { id: "own", title: "Own", description: "A plug-in." }, options: z.object({}),
     async *gather() { return { coverage: "complete" }; }, toDataset: (raw) => raw });`,
);

const port = await freePort();
const env: NodeJS.ProcessEnv = {
  NODE_ENV: "production",
  PATH: process.env.PATH,
  HOME: join(cwd, "home"),
  TMPDIR: join(cwd, "tmp"),
  PORT: String(port),
  HARVEST_OFFLINE: "1",
  HARVEST_ALLOW_HOSTS: "127.0.0.1",
  HARVEST_PLUGINS: "./plugin.mjs",
};

function filesOutsideData(): string[] {
  const paths = readdirSync(cwd, { recursive: true, encoding: "utf8" }).filter(
    (path) => !/^data(\/|$)/.test(path),
  );
  return paths.map((path) => `${path} ${lstatSync(join(cwd, path)).mtimeMs}`);
}

async function cli(...parameters: string[]): Promise<Record<string, unknown>> {
  const { stdout } = await promisify(execFile)(bin, [...parameters, "--json"], { cwd, env });
  return JSON.parse(stdout) as Record<string, unknown>;
}

async function read(path: string): Promise<string> {
  const response = await fetch(`http://127.0.0.1:${port}${path}`);
  assert.equal(response.status, 200, path);
  return response.text();
}

const before = new Set(filesOutsideData());
const source = await startSource("ckan", { count: 25 });
const portal = spawn(bin, ["serve"], { cwd, env, stdio: ["ignore", "inherit", "inherit"] });
try {
  const { id } = await cli("repository", "add", source.url, "--review", "none");
  assert.equal((await cli("harvest", String(id))).status, "succeeded");
  await cli("repository", "add", source.url, "--protocol", "own");
  const table = await cli("datastore", "import", "rain.csv");

  await until("a worker reports", async () =>
    /"worker":\{"alive":true/.test(await read("/api/health").catch(() => "")),
  );
  const page = await read("/?q=soil");
  assert.match(page, /in district 5/);
  for (const [, asset = ""] of page.matchAll(/(?:src|href)="(\/_next\/[^"]+)"/g)) await read(asset);
  assert.match(await read(`/api/3/action/datastore_search?resource_id=${String(table.id)}`), /"mm":1\.5/);
  for (const path of [
    "/login",
    "/api/docs",
    "/api/auth/csrf",
    "/data.json",
    "/catalog.ttl",
    "/oai?verb=Identify",
  ])
    await read(path);
} finally {
  portal.kill();
  await Promise.all([once(portal, "exit"), source.close()]);
}
assert.equal(portal.exitCode, 0);
assert.deepEqual(
  filesOutsideData().filter((file) => !before.has(file)),
  [],
);
