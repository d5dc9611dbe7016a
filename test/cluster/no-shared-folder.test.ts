import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { db } from "@/lib/db";
import { addAdministrator, cliJson, runCli, startCli, startPortal, until } from "../support/cli";
import { newFolder, newInstall, storedFiles, useDatabaseOf, type Install } from "../support/installs";
import { startS3, TEST_SECRET, type S3 } from "../support/s3";
import { serve } from "../support/serve";
import { startPostgres, type Server } from "../support/servers";

let postgres: Server;
let s3: S3;
beforeAll(async () => void ([postgres, s3] = await Promise.all([startPostgres(), startS3()])));
afterAll(() => Promise.all([postgres.stop(), s3.stop()]));

/** Gives the settings of one more node, with an empty folder of its own. */
async function newCluster() {
  const install = {
    ...(await newInstall(postgres.url)),
    HARVEST_STORAGE_URL: s3.newPrefix(),
    HARVEST_SECRET: TEST_SECRET,
  };
  await useDatabaseOf(install);
  return () => ({
    ...install,
    HARVEST_DATA_DIR: newFolder(),
    HARVEST_PUBLIC_URL: "https://data.example.org",
    HARVEST_LEASE_SECONDS: "4",
  });
}

function startWorker(node: Install) {
  const worker = startCli(["worker"], { ...node, HARVEST_LOG_LEVEL: "error" });
  onTestFinished(async () => void (await worker.stop()));
  return worker;
}

async function portalOn(node: Install, token: string) {
  const portal = await startPortal(node, ["serve", "--no-worker"]);
  onTestFinished(async () => void (await portal.stop()));
  return async (path: string, body?: string | object) => {
    const type = typeof body === "string" ? "text/csv" : "application/json";
    const reply = await fetch(`${portal.url}/api/v1${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${token}`, "content-type": type, connection: "close" },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const isJson = reply.headers.get("content-type")?.includes("json");
    return { status: reply.status, body: isJson ? await reply.json() : await reply.text() };
  };
}

function cachedOn({ HARVEST_DATA_DIR }: Install) {
  const cache = join(HARVEST_DATA_DIR, "cache");
  return readdirSync(cache).flatMap((folder) => readdirSync(join(cache, folder)));
}

const eventually = <Value>(what: string, check: () => Value | Promise<Value>) =>
  until(what, () => sleep(200).then(check), 90_000);

test("what one node imports or receives, the others serve, through an outage and until it is erased", async () => {
  const node = await newCluster();
  const [first, second, command, ...workers] = [node(), node(), node(), node(), node()] as const;
  const token = await addAdministrator("admin@example.org", command);
  workers.forEach(startWorker);
  const [callFirst, callSecond] = await Promise.all([portalOn(first, token), portalOn(second, token)]);

  const csv = join(newFolder(), "rain.csv");
  writeFileSync(csv, "day,mm\n2024-01-01,1.5\n2024-01-02,0,surplus\n");
  const [rain] = await cliJson(["datastore", "import", csv], command);
  expect((await callFirst(`/tables/${rain.id}/rows`)).body).toMatchObject({ total: 1 });
  expect((await callSecond(`/tables/${rain.id}/rejected`)).body).toContain("surplus");
  expect(await cliJson(["datastore", "export", rain.id], node())).toEqual([{ day: "2024-01-01", mm: 1.5 }]);
  expect(cachedOn(command)).toEqual([]);

  const source = await serve(() => "tree\nOak\nElm\nAsh\n");
  onTestFinished(() => source.close());
  const { id: organisationId } = (await callFirst("/organisations", { name: "Council" })).body;
  const seats = "ward,seats\nNorth,3\nSouth,4\n";
  const upload = (await callFirst(`/uploads?fileName=seats.csv&organisationId=${organisationId}`, seats))
    .body;
  const files = [{ url: upload.url }, { url: `${source.url}/trees.csv` }];
  const dataset = (await callSecond("/datasets", { title: "Wards", organisationId, files })).body;

  s3.goDown();
  await callFirst("/datasets/approve", { ids: [dataset.id] });
  const tables = async () => (await callSecond(`/tables?datasetId=${dataset.id}`)).body;
  const waiting = async () => (await db.dataTable.count({ where: { problemCode: "store" } })) === 2;
  await eventually("both tables wait for the store", waiting);
  expect((await callFirst(`/tables/${rain.id}/rows`)).status).toBe(200);
  expect(await callSecond(`/tables/${rain.id}/rows`)).toMatchObject({
    status: 503,
    body: { detail: expect.stringContaining("file store does not answer") },
  });
  s3.comeBack();
  await eventually("both are ready", async () => (await tables()).counts.ready === 2);

  const ids: string[] = (await tables()).items.map(({ id }: { id: string }) => id);
  for (const call of [callFirst, callSecond]) {
    const totals = await Promise.all(ids.map(async (id) => (await call(`/tables/${id}/rows`)).body.total));
    expect([totals.sort(), (await call(`/uploads/${upload.id}/seats.csv`)).body]).toEqual([[2, 3], seats]);
  }

  const isOfDataset = (name: string) => [...ids, upload.id].some((id) => name.includes(id));
  const nodes = [first, second, ...workers];
  expect(cachedOn(second).filter(isOfDataset)).toHaveLength(3);
  await callFirst(`/datasets/${dataset.id}/takedown`, { reason: "Personal data", erase: true });
  expect(Object.keys(await storedFiles()).filter(isOfDataset)).toEqual([]);
  expect((await callSecond(`/uploads/${upload.id}/seats.csv`)).status).toBe(404);
  await eventually("no node has a copy", () => !nodes.flatMap(cachedOn).some(isOfDataset));

  for (const { HARVEST_DATA_DIR } of [...nodes, command])
    for (const name of ["tables", "uploads", "secret", "install-id"])
      expect(existsSync(join(HARVEST_DATA_DIR, name)), name).toBe(false);

  const [archive, alone] = [
    join(newFolder(), "backup.tar.gz"),
    { ...(await newInstall("")), HARVEST_STORAGE_URL: "", HARVEST_SECRET: "" },
  ];
  await cliJson(["backup", archive], node());
  await cliJson(["restore", archive], alone);
  expect(await storedFiles(alone.HARVEST_DATA_DIR)).toEqual(await storedFiles());

  const another = (await newCluster())();
  const wrong = await runCli(["restore", archive], { ...another, HARVEST_SECRET: `not ${TEST_SECRET}` });
  expect(wrong.stderr).toContain("must be the backup's secret");
  await cliJson(["restore", archive], another);
  expect(
    await cliJson(["datastore", "export", rain.id], { ...another, HARVEST_DATA_DIR: newFolder() }),
  ).toHaveLength(1);
});

test("a node is refused without the install's secret or its bucket, until the secret is changed on purpose", async () => {
  const node = await newCluster();
  await cliJson(["user", "list"], node());
  const otherSecret = { HARVEST_SECRET: `not ${TEST_SECRET}` };
  for (const [settings, refusal] of [
    [{ HARVEST_SECRET: "" }, "nodes share no folder, so set HARVEST_SECRET"],
    [otherSecret, "HARVEST_SECRET is not this install's secret"],
    [{ HARVEST_STORAGE_URL: "" }, "keeps its files in s3://harvest/"],
  ] as const) {
    expect(await runCli(["worker"], { ...node(), ...settings })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(refusal),
    });
  }

  const worker = startWorker(node());
  await eventually("it reports", () => db.worker.count());
  await cliJson(["claim-folder"], { ...node(), ...otherSecret });
  await cliJson(["user", "list"], { ...node(), ...otherSecret });
  expect([await worker.exited, worker.stderr]).toEqual([1, expect.stringContaining("must be started again")]);
});
