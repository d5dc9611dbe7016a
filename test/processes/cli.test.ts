import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { config } from "@/lib/config";
import { db } from "@/lib/db";
import { createCaller } from "../support/api";
import { cliJson, runCli, startCli, startPortal, until } from "../support/cli";
import { useDatabase } from "../support/database";
import { createRepository } from "../support/fixtures";
import { startMailbox } from "../support/mailbox";
import { misbehavingCkan } from "../support/misbehaving-ckan";
import { NOTHING, scenario } from "../support/scenario";

useDatabase();

const scratch = () => mkdtempSync(join(config().HARVEST_DATA_DIR, "scratch-"));

test("a script harvests, approves, exports and undoes from the command line", async () => {
  const { repositoryId, source } = await scenario({ count: 3 }, { review: "all" });
  const [job] = await cliJson(["harvest", repositoryId, "--full"]);
  expect(job).toMatchObject({
    repositoryId,
    mode: "full",
    status: "succeeded",
    counts: { ...NOTHING, added: 3 },
    error: null,
  });
  expect(await cliJson(["dataset", "approve", "--repository", repositoryId])).toMatchObject([
    { changed: 3, finished: true },
  ]);
  expect(await cliJson(["dataset", "list", "--repository", repositoryId])).toMatchObject(
    source.records.map(({ id, title }) => ({ remoteId: id, title, status: "published" })),
  );

  const folder = scratch();
  await cliJson(["dataset", "originals", repositoryId, folder]);
  const originals = readdirSync(folder).map(
    (file) => JSON.parse(readFileSync(join(folder, file), "utf8")).title,
  );
  expect(originals).toEqual(source.records.map(({ title }) => title));

  expect((await runCli(["job", "list", "--repository", repositoryId])).stdout).toMatch(
    /full harvest.*succeeded.*3 added/,
  );
  await cliJson(["job", "undo", job.id]);
  expect(await cliJson(["dataset", "list", "--repository", repositoryId, "--status", "published"])).toEqual(
    [],
  );

  source.failFrom("");
  const failed = await runCli(["harvest", repositoryId, "--json"]);
  expect([failed.code, JSON.parse(failed.stdout).status, failed.stderr]).toEqual([
    1,
    "failed",
    expect.stringContaining("500"),
  ]);
});

test("a killed harvest command, run again, finishes the same job", async () => {
  const portal = misbehavingCkan();
  const { repositoryId, source } = await scenario({ count: 30, pageSize: 10 }, {}, portal);
  portal.interfere = (answer) => (source.requests.length === 2 ? undefined : answer());
  const killed = startCli(["harvest", repositoryId], { HARVEST_LEASE_SECONDS: "1" });
  await until("a page is stored", () => db.job.count({ where: { repositoryId, added: 10 } }));
  // Otherwise the request that gets no answer would be the next command's.
  await until("it waits for the second", () => source.requests.length === 2);
  await killed.stop("SIGKILL");
  expect(await cliJson(["harvest", repositoryId])).toMatchObject([
    { status: "succeeded", counts: { added: 30 } },
  ]);
  expect(await db.job.count({ where: { repositoryId } })).toBe(1);
});

test.each([
  [["harvest", "nothing"], {}, "That repository does not exist."],
  [["serve"], { PORT: "eighty" }, "The setting PORT must be a number."],
  [
    ["worker"],
    { DATABASE_URL: "mysql://db" },
    "The setting DATABASE_URL must be a URL such as postgres://user:password@host/database.",
  ],
  [["serve"], { HARVEST_ALLOW_HOSTS: "10.0.0.0/99" }, "HARVEST_ALLOW_HOSTS"],
  [["serve"], { HARVEST_PLUGINS: "./missing.mjs" }, "HARVEST_PLUGINS"],
  [["job", "list"], { DATABASE_URL: "", HARVEST_DATA_DIR: "/dev/null/data" }, "HARVEST_DATA_DIR"],
])("%j with %j is refused in one sentence", async (parameters, env, sentence) => {
  const { code, stdout, stderr } = await runCli(parameters, env);
  expect([code, stdout, stderr.trim().split("\n")]).toEqual([1, "", [expect.stringContaining(sentence)]]);
});

test("serve prints a set-up link, reports its health and metrics, restarts a dead worker and stops cleanly", async () => {
  const token = "a-token-for-the-metrics";
  await (await scenario({ count: 2 })).full();
  const portal = await startPortal({ HARVEST_METRICS_TOKEN: token, HARVEST_LOG_LEVEL: "info" });
  onTestFinished(async () => void (await portal.stop()));
  const workers = () =>
    [...portal.stderr.matchAll(/"pid":(\d+).*"worker started"/g)].map(([, pid]) => Number(pid));

  await until(
    "a worker reports",
    async () => (await (await fetch(`${portal.url}/api/health`)).json()).worker.alive,
  );
  expect(portal.stdout).toContain(`${portal.url}/setup`);

  const metrics = (authorization: string) =>
    fetch(`${portal.url}/api/metrics`, { headers: { authorization } });
  expect((await metrics("Bearer wrong")).status).toBe(401);
  const text = await (await metrics(`Bearer ${token}`)).text();
  expect(text).toMatch(/^harvest_jobs_total\{status="succeeded"\} [1-9]/m);
  expect(text).toMatch(/^harvest_queue_depth 0/m);

  process.kill(workers()[0]!, "SIGKILL");
  await until("another worker starts", () => workers().length === 2);
  expect(await portal.stop()).toBe(0);
  expect(() => process.kill(workers()[1]!, 0)).toThrow("ESRCH");
});

test("the built worker emails a failed harvest to its publisher", async () => {
  const mailbox = await startMailbox();
  const worker = startCli(["worker"], {
    HARVEST_SMTP_URL: mailbox.url,
    HARVEST_MAIL_FROM: "portal@example.org",
  });
  onTestFinished(async () => void (await Promise.all([worker.stop(), mailbox.close()])));

  const { organisationId } = await createCaller("publisher");
  const { id } = await createRepository({
    organisationId,
    name: "Missing",
    url: "http://127.0.0.1/",
    protocol: "gone",
  });
  await cliJson(["job", "queue", id]);
  const mail = await until("an email arrives", () => mailbox.received[0]);
  expect(mail.head).toContain("The harvest of Missing failed");
});

test("the demo fills a portal by harvesting", async () => {
  const demo = await startPortal({}, ["demo"]);
  onTestFinished(async () => void (await demo.stop()));
  const found = await (await fetch(`${demo.url}/api/v1/datasets`)).json();
  expect(found.total).toBeGreaterThan(50);
  await until("it says how to sign in", () => demo.stdout.includes("Sign in as admin@example.org"));
});
