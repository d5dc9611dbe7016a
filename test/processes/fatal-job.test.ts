import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cliJson, startCli, until } from "../support/cli";
import { newFolder } from "../support/installs";
import { serveInTest } from "../support/serve-in-test";

const KILLS_ITS_PROCESS = `export default {
  info: { id: "fatal", title: "Fatal", description: "It dies as one that runs out of memory does." },
  options: z.object({}),
  async *gather() { process.kill(process.pid, "SIGKILL"); },
  toDataset: () => ({}),
};`;

test("a job that kills its process fails alone", async () => {
  const folder = newFolder();
  const plugin = join(folder, "fatal.mjs");
  writeFileSync(
    plugin,
    `import { z } from "${join(import.meta.dirname, "../../dist/cli/harvester.js")}";\n${KILLS_ITS_PROCESS}`,
  );
  const env = {
    HARVEST_DATA_DIR: newFolder(),
    DATABASE_URL: "",
    HARVEST_PLUGINS: plugin,
    HARVEST_LEASE_SECONDS: "3",
  };
  const jobs = async () =>
    Object.fromEntries((await cliJson(["job", "list"], env)).map((job) => [job.protocol, job]));
  async function queue(url: string, protocol: string) {
    const [{ id }] = await cliJson(["repository", "add", url, "--protocol", protocol], env);
    await cliJson(["job", "queue", id], env);
  }
  const startWorker = () => {
    const worker = startCli(["worker"], env);
    onTestFinished(async () => void (await worker.stop()));
    return worker;
  };

  // The healthy source answers only once the other job has ended, so its job is under way at every death.
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  const healthy = await serveInTest(() =>
    opened.then(() => ({ dataset: [{ identifier: "a", title: "Tides" }] })),
  );
  await queue(`${healthy.url}/data.json`, "dcat");
  const first = startWorker();
  await until("the healthy job runs", () => healthy.requests.length);
  await queue(healthy.url, "fatal");
  expect(await first.exited).toBeNull();

  const second = startWorker();
  await until("the fatal job ends", async () => (await jobs()).fatal.endedAt, 90_000);
  open();
  await until("the healthy job ends", async () => (await jobs()).dcat.endedAt);
  expect(await jobs()).toMatchObject({
    fatal: { status: "failed", errorCode: "worker-died" },
    dcat: { status: "succeeded", counts: { added: 1 } },
  });
  expect(second.child.exitCode ?? second.child.signalCode).toBeNull();
});
