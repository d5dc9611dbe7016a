// Runs a command with a scratch PostgreSQL in TEST_DATABASE_URL and, after --redis, a Redis in TEST_REDIS_URL.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startPostgres, startRedis } from "@/test/support/servers";

const withRedis = process.argv[2] === "--redis";
const [command = "", ...parameters] = process.argv.slice(withRedis ? 3 : 2);

const postgres = await startPostgres();
const redis = withRedis ? await startRedis() : undefined;
try {
  const env = { ...process.env, TEST_DATABASE_URL: postgres.url, TEST_REDIS_URL: redis?.url };
  const [code] = (await once(spawn(command, parameters, { env, stdio: "inherit" }), "exit")) as [
    number | null,
  ];
  process.exitCode = code ?? 1;
} finally {
  await Promise.all([postgres.stop(), redis?.stop()]);
}
