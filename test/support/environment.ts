import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// Every test file gets its own data folder and can reach nothing but loopback.
const dataDir = mkdtempSync(join(tmpdir(), "harvest-test-"));
process.env.HARVEST_DATA_DIR = dataDir;
process.env.HARVEST_OFFLINE = "1";
process.env.HARVEST_ALLOW_HOSTS = "127.0.0.1";
process.env.HARVEST_LOG_LEVEL ??= "silent";
process.env.HARVEST_RETRY_DELAY_MS = "5";
delete process.env.DATABASE_URL;
delete process.env.REDIS_URL;
delete process.env.HARVEST_STORAGE_URL;

afterAll(() => rmSync(dataDir, { recursive: true, force: true }));
