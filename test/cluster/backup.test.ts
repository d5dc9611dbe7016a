import { mkdtempSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startSource } from "../sources/source";
import {
  addAdministrator,
  cliJson,
  freePort,
  runCli,
  startPortal,
  until,
  type Environment,
} from "../support/cli";
import { createPostgresDatabase } from "../support/postgres-database";
import { misbehavingCkan } from "../support/misbehaving-ckan";
import { startPostgres, type Server } from "../support/servers";

let postgres: Server;
beforeAll(async () => void (postgres = await startPostgres()));
afterAll(() => postgres.stop());

const scratch = () => mkdtempSync(join(process.env.HARVEST_DATA_DIR!, "install-"));

async function newInstall(kind: string, PORT: string): Promise<Environment> {
  const DATABASE_URL = kind === "PostgreSQL" ? (await createPostgresDatabase(postgres.url)).url : "";
  return { HARVEST_DATA_DIR: scratch(), DATABASE_URL, PORT, HARVEST_LEASE_SECONDS: "2" };
}

test.each([
  ["SQLite", "PostgreSQL"],
  ["PostgreSQL", "SQLite"],
])("a backup of %s, made during a harvest, restores into %s", async (from, to) => {
  const port = String(await freePort());
  const [first, second] = [await newInstall(from, port), await newInstall(to, port)];
  const archive = join(scratch(), "backup.tar.gz");
  const csv = join(scratch(), "rain.csv");
  writeFileSync(csv, "day,mm\n2024-01-01,1.5\n2024-01-02,0\n");

  const ckan = misbehavingCkan();
  const source = await startSource(ckan, { count: 300, pageSize: 100 });
  onTestFinished(() => source.close());
  source.put({ id: "record-000001", title: "Crue de l'Aare \u2028 洪水" });

  const token = await addAdministrator("admin@example.org", first);
  const [table] = await cliJson(["datastore", "import", csv], first);

  const call = async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const headers = {
      authorization: `Bearer ${token}`,
      "content-type": "application/json",
      connection: "close",
    };
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    expect(response.ok, path).toBe(true);
    return response.json();
  };
  const everything = async () => ({
    search: await call("/api/v1/datasets?q=district&limit=100"),
    folded: await call("/api/v1/datasets?q=洪水"),
    datasets: await call("/api/v1/review/datasets?limit=1000"),
    feed: await call("/data.json"),
    audit: await call("/api/v1/audit"),
    rows: await call(`/api/3/action/datastore_search?resource_id=${table.id}`),
  });

  // The source stalls on its third page, and wants a key, so the backup catches a live job and a saved secret.
  let stalled = true;
  ckan.interfere = (answer, url, response, request) => {
    if (request.headers.authorization !== "Bearer source-key") return response.writeHead(401).end();
    return stalled && url.search.includes("record-000199") ? undefined : answer();
  };
  let portal = await startPortal(first);
  onTestFinished(async () => void (await portal.stop()));
  const credentials = { type: "bearer", token: "source-key" };
  const repository = await call("/api/v1/repositories", {
    url: source.url,
    protocol: "ckan",
    name: "Source",
    frequency: "daily",
    review: "none",
    credentials,
  });
  const job = await call(`/api/v1/repositories/${repository.id}/jobs`, { mode: "full" });
  await until(
    "two pages are stored",
    async () => (await call(`/api/v1/jobs/${job.id}`)).counts.added === 200,
  );
  const [curated] = (await call("/api/v1/review/datasets?limit=1")).items;
  await call(`/api/v1/datasets/${curated.id}/overrides`, { overrides: { title: "Curated district" } }, "PUT");

  const made = await runCli(["backup", archive], first);
  expect([made.code, made.stderr]).toEqual([0, expect.stringContaining("Guard this file")]);
  expect(statSync(archive).mode & 0o077).toBe(0);
  const before = await everything();
  expect([before.datasets.total, before.folded.total, before.rows.result.total]).toEqual([200, 1, 2]);
  await portal.stop();

  await addAdministrator("other@example.org", second);
  expect(await runCli(["restore", archive], second)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--overwrite"),
  });
  const damaged = `${archive}.cut`;
  writeFileSync(damaged, readFileSync(archive).subarray(0, -2000));
  expect(await runCli(["restore", damaged, "--overwrite"], second)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("damaged"),
  });
  expect(await cliJson(["user", "list"], second)).toMatchObject([{ email: "other@example.org" }]);

  await cliJson(["restore", archive, "--overwrite"], second);
  // Again, now over a full install.
  await cliJson(["restore", archive, "--overwrite"], second);
  portal = await startPortal(second, ["serve", "--no-worker"]);
  expect(await everything()).toEqual(before);
  await portal.stop();

  stalled = false;
  portal = await startPortal(second);
  await until("the job ends", async () => (await call(`/api/v1/jobs/${job.id}`)).endedAt);
  expect(await call(`/api/v1/jobs/${job.id}`)).toMatchObject({ status: "succeeded", counts: { added: 300 } });
});
