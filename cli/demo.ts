import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fillPortal } from "@/demo/fill-portal";
import { startSampleCatalogs } from "@/demo/sample-catalogs";
import { addUser } from "@/lib/accounts/add-user";
import { configure } from "@/lib/config";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { openInstall } from "@/lib/operations/install/open-install";
import { tell } from "./output";
import { serve } from "./serve";

const ACCOUNTS = [
  { email: "admin@example.org", role: "admin" },
  { email: "publisher@example.org", role: "publisher", organisation: "City of Alderhaven" },
] as const;

/** Serves a portal that has really harvested the sample catalogs. It touches no real install and no network. */
export async function demo(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "harvest-demo-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  configure({
    HARVEST_DATA_DIR: scratch,
    HARVEST_OFFLINE: "1",
    HARVEST_ALLOW_HOSTS: "127.0.0.1",
    HARVEST_LOG_LEVEL: "warn",
    HARVEST_RETRY_DELAY_MS: "50",
    HARVEST_PROXY_URL: undefined,
    HARVEST_SMTP_URL: undefined,
    DATABASE_URL: undefined,
    REDIS_URL: undefined,
    HARVEST_STORAGE_URL: undefined,
  });

  tell("Harvesting the sample catalogs…");
  await openInstall();
  const password = randomBytes(12).toString("base64url");
  for (const account of ACCOUNTS) await addUser(COMMAND_LINE, { ...account, organisationIds: [], password });
  const samples = await startSampleCatalogs();
  await fillPortal(samples).catch(async (error: unknown) => {
    // Their servers would keep the process alive.
    await samples.close();
    throw error;
  });

  await serve({ worker: true }, [
    `Sign in as ${ACCOUNTS.map(({ email }) => email).join(" or ")} with the password ${password}`,
    "Everything here is deleted when you press Ctrl+C.",
  ]);
}
