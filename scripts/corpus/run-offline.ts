import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { configure } from "@/lib/config";

/** Runs a check in a scratch data folder, with no network, since sample files name live hosts. */
export async function runOffline(check: (parameters: string[]) => Promise<boolean>): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), "harvest-corpus-"));
  configure({
    HARVEST_OFFLINE: "1",
    HARVEST_ALLOW_HOSTS: "127.0.0.1",
    HARVEST_PROXY_URL: undefined,
    DATABASE_URL: undefined,
    REDIS_URL: undefined,
    HARVEST_DATA_DIR: dataDir,
    HARVEST_RETRIES: "0",
    HARVEST_LOG_LEVEL: "silent",
  });
  try {
    process.exitCode = (await check(process.argv.slice(2))) ? 0 : 1;
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}
