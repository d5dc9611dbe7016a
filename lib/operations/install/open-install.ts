import { config } from "@/lib/config";
import { migrate, reachDatabase } from "@/lib/db/migrate";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { bindToStore, newInstallRecord, readInstallRecord, storeId } from "@/lib/storage/install-id";
import { storeAddress, storeKind } from "@/lib/storage/store";
import { correctFutureTimes } from "../future-times";
import { takeInventoryIfOwed } from "./take-inventory";

/**
 * What every process does first: it refuses a database, a store and a secret that do not belong together, and
 * otherwise brings them up to this release. Any number of processes may call it at once.
 */
export async function openInstall(): Promise<void> {
  await reachDatabase();
  bindToStore((await sharedId()) ?? (await pairOrRefuse()));
  await migrate();
  await takeInventoryIfOwed();
  await correctFutureTimes();
}

async function sharedId(): Promise<string | undefined> {
  // A new database has no table to read.
  const record = await readInstallRecord().catch(() => undefined);
  const ours = newInstallRecord();
  if (!record || record.bucket !== ours.bucket) return undefined;
  if (record.secretDigest !== ours.secretDigest)
    throw new AppError("conflict", message("install.otherSecret"));
  return !record.unmarked && !record.restoring && record.id === (await storeId()) ? record.id : undefined;
}

async function pairOrRefuse(): Promise<string> {
  const mismatch = await (await import("./pair")).pair();
  // Another process may have paired them meanwhile, and its first steps may be what looked wrong.
  const id = await sharedId();
  if (id) return id;

  const store = storeKind();
  throw new AppError(
    "conflict",
    message("install.notAPair", {
      store,
      address: storeAddress(),
      database: config().DATABASE_URL ? "postgresql" : "sqlite",
      reason: mismatch ?? message("install.mismatch.justClaimed", { store }),
    }),
  );
}
