import { recordAudit } from "@/lib/audit/record-audit";
import { dialect, transaction } from "@/lib/db";
import { migrate, reachDatabase } from "@/lib/db/migrate";
import { message } from "@/lib/messages/message";
import { COMMAND_LINE } from "@/lib/model/account/actor";
import { AppError } from "@/lib/model/errors";
import { bindToStore, markStore, newInstallRecord, writeInstallRecord } from "@/lib/storage/install-id";
import { storeAddress, storeKind } from "@/lib/storage/store";
import { compareFiles } from "./compare-files";
import { readStock } from "./stock";
import { forgetInventory, takeInventoryIfOwed } from "./take-inventory";

/** The store is asked inside the transaction, so that a store that refuses leaves the database as it was. */
const PATIENCE_MS = 5 * 60_000;

export interface Claim {
  id: string;
  /** Tables and uploads whose files the store lacks. */
  missing: number;
  /** Tables and uploads in the store that the database does not know. */
  unknown: number;
}

/** Gives the database and the store a new id, on an operator's word that they and the secret belong together. */
export async function claimFolder({ deleteUnknown }: { deleteUnknown?: boolean } = {}): Promise<Claim> {
  await reachDatabase();
  const store = storeKind();
  const { missing, unknown } = await compareFiles(await dialect().snapshot(readStock));
  if (unknown.length > 0 && !deleteUnknown) {
    const example = `${storeAddress()}/${unknown[0]}`;
    throw new AppError(
      "conflict",
      message("install.claim.unknownFiles", { store, count: unknown.length, example }),
    );
  }

  await migrate();
  const record = newInstallRecord();
  const claim = { id: record.id, missing, unknown: unknown.length };
  await transaction(
    async (tx) => {
      await writeInstallRecord(tx.query, record);
      await forgetInventory(tx);
      await recordAudit(tx, COMMAND_LINE, {
        action: "site.claim-folder",
        summary: message("install.claim.done", { store }),
        details: claim,
      });
      await markStore(record.id);
    },
    { timeout: PATIENCE_MS },
  );
  bindToStore(record.id);
  await takeInventoryIfOwed();
  return claim;
}
