// Makes the files in 1/, given the command line of commit 2bd7483: tsx test/formats/make-format-1.ts PATH/bin/harvest-manager.cjs
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { create } from "tar";
import { startSource } from "../sources/source";
import { freePort, until, type Environment } from "../support/cli";
import { misbehavingCkan } from "../support/misbehaving-ckan";
import { serve } from "../support/serve";
import { startPostgres } from "../support/servers";
import { PASSWORD, SOURCE_KEY } from "./format-1";

const program = process.argv[2]!;
const output = join(import.meta.dirname, "1");
const scratch = mkdtempSync(join(tmpdir(), "harvest-format-"));
const PORT = String(await freePort());
const portalUrl = `http://127.0.0.1:${PORT}`;

const install = (name: string, DATABASE_URL = ""): Environment => ({
  ...process.env,
  HARVEST_DATA_DIR: join(scratch, name),
  DATABASE_URL,
  PORT,
  HARVEST_OFFLINE: "1",
  HARVEST_ALLOW_HOSTS: "127.0.0.1",
  HARVEST_RETRIES: "0",
  HARVEST_LEASE_SECONDS: "5",
  // A stored stack trace would name this machine's folders.
  NODE_OPTIONS: "--stack-trace-limit=0",
});
const sqlite = install("sqlite");

function start(parameters: string[], env: Environment) {
  const child = spawn(process.execPath, [program, ...parameters], {
    env: env as NodeJS.ProcessEnv,
    detached: true,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const kill = () => child.exitCode ?? child.signalCode ?? process.kill(-child.pid!, "SIGKILL");
  process.on("exit", kill);
  return { child, closed, powerCut: () => (kill(), closed) };
}

async function run(parameters: string[], env = sqlite, input = "") {
  const { child, closed } = start([...parameters, "--json"], env);
  const printed = child.stdout.toArray();
  child.stdin.end(input);
  assert.deepEqual(await closed, [0, null], parameters.join(" "));
  return JSON.parse((await printed).join(""));
}

async function call(line: string, body?: object | string, bearer = token) {
  const [method, path] = line.split(" ");
  const response = await fetch(`${portalUrl}/api/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${bearer}`, "content-type": "application/json" },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  const text = await response.text();
  assert(response.ok, `${line}: ${text}`);
  return text && JSON.parse(text);
}

async function signIn(email: string, password: string) {
  const challenge = await fetch(`${portalUrl}/api/auth/csrf`);
  await fetch(`${portalUrl}/api/auth/callback/credentials`, {
    method: "POST",
    redirect: "manual",
    headers: { cookie: challenge.headers.getSetCookie().join("; ") },
    body: new URLSearchParams({ ...(await challenge.json()), email, password }),
  });
}

async function harvest(repository: { id: string }, options = {}) {
  const { id } = await call(`POST /repositories/${repository.id}/jobs`, { mode: "full", ...options });
  await until("a job ends", async () => (await call(`GET /jobs/${id}`)).endedAt);
}

const pack = (name: string, { HARVEST_DATA_DIR: cwd }: Environment) =>
  create({ file: join(output, name), cwd, gzip: { level: 9 }, portable: true }, readdirSync(cwd!));

// The sources

const catalogs: Record<string, object[]> = {};
const web = await serve(({ pathname, search }, response, request) => {
  if (pathname === "/rain.csv") return "day,mm\n2024-01-01,1.5\n2024-01-02,0\n2024-01-03,1,2,3\n";
  if (pathname === "/trees.csv") return "tree;height\nÉrable;12\nOak;20\n";
  if (pathname === "/city.json" && request.headers.authorization !== `Bearer ${SOURCE_KEY}`)
    return response.writeHead(401).end();
  const dataset = search ? undefined : catalogs[pathname];
  return dataset ? { dataset } : response.writeHead(pathname === "/hook" ? 503 : 404).end();
});
const record = (title: string, more = {}) => ({
  identifier: title.toLowerCase().replaceAll(" ", "-"),
  title,
  description: `${title} in Alderhaven. Crue de l'Aare \u2028 洪水`,
  keyword: ["made up"],
  modified: "2024-03-01T10:00:00Z",
  license: "https://creativecommons.org/publicdomain/zero/1.0/",
  ...more,
});
const csv = (name: string) => ({
  distribution: [{ mediaType: "text/csv", downloadURL: `${web.url}/${name}` }],
});

let stalls = 0;
const ckan = misbehavingCkan();
ckan.interfere = (answer, url) => (url.search.includes("record-000001") ? void stalls++ : answer());
const stalling = await startSource(ckan, { count: 4, pageSize: 2 });

// People and the site

const addUser = (email: string, ...flags: string[]) =>
  run(["user", "add", email, ...flags, "--password-stdin"], sqlite, PASSWORD);
await addUser("admin@example.org", "--role", "admin");
await addUser("publisher@example.org", "--role", "publisher", "--organisation", "City of Alderhaven");
const { token } = await run(["token", "create", "admin@example.org"]);
const publisher = (await run(["token", "create", "publisher@example.org"])).token;
await run(["datastore", "import", `${web.url}/trees.csv`]);

const portal = start(["serve"], sqlite);
await until("the portal answers", () => call("GET /account").catch(() => false), 90_000);
await signIn("admin@example.org", PASSWORD);
await signIn("publisher@example.org", "a wrong password");
const organisationId = (await call("GET /organisations")).items[0].id;
await call("POST /users", {
  email: "invited@example.org",
  role: "publisher",
  organisationIds: [organisationId],
});
await call("PATCH /site/settings", {
  name: "Alderhaven Data",
  legalLinks: [{ label: "Imprint", url: "https://example.org/imprint" }],
});
await call("PUT /site/logo", `<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"/></svg>`);
await call("POST /webhooks", { url: `${web.url}/hook`, kinds: ["withdrawals-held"] });

// Datasets in every state

const register = (name: string, url: string, more = {}, bearer = token) =>
  call(
    "POST /repositories",
    { name, url, protocol: "dcat", frequency: "once", organisationId, ...more },
    bearer,
  );
const idOf = async (title: string) =>
  (await call("GET /review/datasets?limit=100")).items.find((item: { title: string }) => item.title === title)
    .id;
const decide = async (action: string, titles: string[], reason?: string) =>
  call(`POST /datasets/${action}`, { ids: await Promise.all(titles.map(idOf)), reason });

const staying = [
  record("Rainfall", csv("rain.csv")),
  record("Dead link", csv("gone.csv")),
  ...["Overridden", "Taken down", "Rejected", "Pending", "Undone", "Undoable"].map((title) => record(title)),
];
catalogs["/city.json"] = [...staying, record("Changed"), record("Withdrawn")];
const city = await register("City", `${web.url}/city.json`, {
  frequency: "monthly",
  credentials: { type: "bearer", token: SOURCE_KEY },
});
await harvest(city);
await decide("approve", ["Rainfall", "Dead link", "Overridden", "Taken down", "Changed", "Withdrawn"]);
await decide("reject", ["Rejected"], "It has no files.");
await call(`POST /decisions/${(await decide("approve", ["Undone"])).id}/undo`, {});
await call(`PUT /datasets/${await idOf("Overridden")}/overrides`, { overrides: { title: "Curated" } });
await call(`POST /datasets/${await idOf("Taken down")}/takedown`, { reason: "Personal data" });
catalogs["/city.json"] = [...staying, record("Changed", { description: "A second version." })];
await harvest(city);
catalogs["/city.json"].push(record("Untitled", { title: undefined }), record("Only tried"));
await harvest(city, { dryRun: true });

catalogs["/river.json"] = [record("Held one"), record("Held two")];
const river = await register("River", `${web.url}/river.json`, { review: "none" });
await harvest(river);
catalogs["/river.json"] = [];
await harvest(river);
await harvest(await register("Broken", `${web.url}/missing.json`));
await register("Unreviewed", `${web.url}/new.json`, {}, publisher);

const upload = await call("POST /uploads?fileName=seats.csv", "ward,seats\nNorth,3\nSouth,4\n", publisher);
await call("POST /datasets", { title: "Seats", files: [{ url: upload.url }] }, publisher);
await decide("approve", ["Seats"]);
const undoable = await decide("approve", ["Undoable"]);

const settledTables = () =>
  until("the tables are imported", async () => {
    const { items } = await call("GET /tables");
    const states = items.map((table: { state: string }) => table.state).sort();
    return states.join() === "failed,ready,ready,ready" && items;
  });
const rain = (await settledTables()).find((table: { url: string }) => table.url.endsWith("rain.csv"));
await call(`PUT /tables/${rain.id}/dictionary`, {
  dictionary: { fields: [{ name: "mm", type: "number", title: "Rain in millimetres" }] },
});
await settledTables();

// A harvest that is cut off after its first page

const stalled = await register("Stalled", stalling.url, { protocol: "ckan", review: "none" });
const live = await call(`POST /repositories/${stalled.id}/jobs`, { mode: "full" });
await until("a page is stored", async () => (await call(`GET /jobs/${live.id}`)).counts.added === 2);
await until("the webhook fails", async () => (await call("GET /deliveries")).items[0]?.lastError);

const backup = join(output, "backup.tar.gz");
const { createdAt } = await run(["backup", backup]);
await portal.powerCut();
await pack("sqlite-folder.tar.gz", sqlite);

// The same install, moved to PostgreSQL and run there

const server = await startPostgres();
const postgres = install("postgres", server.url);
await run(["restore", backup], postgres);
const before = stalls;
const worker = start(["worker"], postgres);
await until("the harvest resumes", () => stalls > before, 90_000);
await worker.powerCut();
const dump = execFileSync("pg_dump", ["--inserts", "--no-owner", "--exclude-schema=bullmq", server.url]);
// Lines that start with a backslash are for psql alone.
writeFileSync(join(output, "postgres.sql.gz"), gzipSync(dump.toString().replaceAll(/^\\.*\n/gm, "")));
await pack("postgres-folder.tar.gz", postgres);

const facts = { createdAt, portalUrl, adminToken: token, publisherToken: publisher, decisionId: undoable.id };
writeFileSync(join(output, "facts.json"), `${JSON.stringify(facts, null, 2)}\n`);
await Promise.all([server.stop(), web.close(), stalling.close()]);
rmSync(scratch, { recursive: true });
