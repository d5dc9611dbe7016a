import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, type TestContext, test } from "vitest";
import { cliJson, startCli, until } from "../support/cli";
import { newFolder } from "../support/installs";
import { serve } from "../support/serve";
import { startPostgres, startRedis } from "../support/servers";

const RESTARTS = 20;
/** What a client sends to PostgreSQL as it closes an idle connection. */
const GOODBYE = Buffer.from("X\0\0\0\x04");

/** Stands between a client and its server, and counts what the client sends. */
async function countRequests(url: string, { onTestFinished }: TestContext) {
  const counted = { url: new URL(url), requests: 0 };
  const proxy = createServer((client) => {
    const server = connect(Number(new URL(url).port), "127.0.0.1");
    for (const socket of [client, server]) socket.on("error", () => {});
    client
      .on("data", (bytes) => bytes.equals(GOODBYE) || counted.requests++)
      .pipe(server)
      .pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  counted.url.port = String((proxy.address() as AddressInfo).port);
  return counted;
}

describe.concurrent.each(["PostgreSQL", "Redis"])("a worker with its queue on %s", (queue) => {
  async function startInstall({ onTestFinished }: TestContext) {
    const [postgres, redis] = await Promise.all([
      startPostgres(),
      queue === "Redis" ? startRedis() : undefined,
    ]);
    const source = await serve(() => ({ dataset: [{ identifier: "a", title: "Tides" }] }));
    onTestFinished(async () => void (await Promise.all([postgres.stop(), redis?.stop(), source.close()])));
    const env = { HARVEST_DATA_DIR: newFolder(), DATABASE_URL: postgres.url, REDIS_URL: redis?.url ?? "" };
    const [{ id }] = await cliJson(
      ["repository", "add", `${source.url}/data.json`, "--protocol", "dcat"],
      env,
    );

    async function startWorker(settings = {}) {
      const worker = startCli(["worker"], { ...env, HARVEST_LOG_LEVEL: "info", ...settings });
      onTestFinished(async () => void (await worker.stop("SIGKILL")));
      await until("the worker has started", () => worker.stderr.includes("worker started"));
      const ended = () => worker.stderr.split('"job ended"').length - 1;
      async function harvest() {
        const before = ended();
        await cliJson(["job", "queue", id], env);
        await until("the job ends", () => ended() > before, 30_000);
      }
      return Object.assign(worker, { harvest });
    }
    return { postgres, redis, env, startWorker };
  }

  test(`goes on after each of ${RESTARTS} restarts, stays small, and stops when told`, async (context) => {
    const { postgres, redis, env, startWorker } = await startInstall(context);
    const worker = await startWorker();
    for (let restart = 0; restart < RESTARTS; restart++) {
      await (redis ?? postgres).crashAndRestart(restart === 0 ? 8000 : 300);
      await worker.harvest();
    }
    const peakKilobytes = Number(
      /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${worker.child.pid}/status`, "utf8"))![1],
    );
    context.expect(peakKilobytes).toBeLessThan(500_000);
    context.expect((await cliJson(["job", "list", "--status", "succeeded"], env)).length).toBe(RESTARTS);
    context.expect(await worker.stop()).toBe(0);
  });

  test("makes almost no requests while idle, and still hears of a job", async (context) => {
    const { postgres, redis, startWorker } = await startInstall(context);
    const database = await countRequests(postgres.url, context);
    const broker = redis && (await countRequests(redis.url, context));
    const requests = () => database.requests + (broker?.requests ?? 0);
    // So long a lease leaves no sweep to find the job.
    const worker = await startWorker({
      DATABASE_URL: database.url.href,
      REDIS_URL: broker?.url.href ?? "",
      HARVEST_LEASE_SECONDS: "600",
    });
    await until("it has settled", async () => requests() === (await sleep(2500), requests()));

    const before = requests();
    await sleep(10_000);
    context.expect(requests() - before).toBeLessThan(15);
    await worker.harvest();
  });
});
