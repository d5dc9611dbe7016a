import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cliJson, startPortal } from "../../test/support/cli";
import { ADMIN } from "./accounts";

/** Starts one built portal for all specs, unless E2E_URL names a running one that has the administrator. */
export default async function globalSetup() {
  if (process.env.E2E_URL) return;

  const env = {
    HARVEST_DATA_DIR: mkdtempSync(join(tmpdir(), "harvest-e2e-")),
    HARVEST_RETRY_DELAY_MS: "20",
    DATABASE_URL: "",
    REDIS_URL: "",
  };
  await cliJson(["user", "add", ADMIN.email, "--role", "admin", "--password-stdin"], env, ADMIN.password);
  const [{ token }] = await cliJson(["token", "create", ADMIN.email], env);
  const portal = await startPortal(env);
  Object.assign(process.env, env, { E2E_URL: portal.url, E2E_TOKEN: token });

  return async () => {
    await portal.stop();
    rmSync(env.HARVEST_DATA_DIR, { recursive: true, force: true });
  };
}
