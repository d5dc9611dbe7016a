import { config } from "@/lib/config";
import { dialect, transaction } from "@/lib/db";
import { migrate } from "@/lib/db/migrate";
import { message, type Message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import {
  markStore,
  newInstallRecord,
  readInstallRecord,
  settleInstallRecord,
  storeId,
  writeInstallRecord,
  type InstallRecord,
} from "@/lib/storage/install-id";
import { storeAddress } from "@/lib/storage/store";
import { finishRestore } from "../backup/finish-restore";
import { findMismatch } from "./mismatch";
import { readStock, type Stock } from "./stock";

/**
 * Gives the database and the store one id, or returns why not. They are judged before migrating, so that a
 * database named by mistake stays as its own release left it.
 */
export async function pair(): Promise<Message | undefined> {
  const { HARVEST_STORAGE_URL } = config();
  const restored = await readInstallRecord().catch(() => undefined);
  if (restored?.restoring && restored.bucket === HARVEST_STORAGE_URL) await finishRestore(restored);

  // The store is read first, since it gets its id last.
  const marked = await storeId();
  const stock = await dialect().snapshot(readStock);
  const isSwitching = stock.record?.bucket !== HARVEST_STORAGE_URL;
  if (isSwitching) requireFreeToSwitch(stock);

  const mismatch = await findMismatch(isSwitching ? { ...stock, record: undefined } : stock, marked);
  if (!mismatch) await markBoth(isSwitching ? stock.record : undefined);
  return mismatch;
}

/** A bucket is never left unasked, or one node that lacks the setting would take the install from the others. */
function requireFreeToSwitch({ record, hasFiles }: Stock): void {
  if (!hasFiles && !record?.restoring && (!record?.bucket || record.unmarked)) return;
  const from = record?.bucket ?? message("install.dataFolder");
  throw new AppError("conflict", message("install.otherStore", { from, to: storeAddress() }));
}

/** Each step keeps what another process wrote first, and a crash between two is taken up at the next start. */
async function markBoth(replaced: InstallRecord | undefined): Promise<void> {
  await migrate();
  const record = await transaction(async (tx) => {
    await tx.sql.lock("install");
    const found = await readInstallRecord(tx.query);
    if (found && found.id !== replaced?.id) return found;
    const made = { ...newInstallRecord(), unmarked: true };
    await writeInstallRecord(tx.query, made);
    return made;
  });
  if (!record.unmarked || record.bucket !== config().HARVEST_STORAGE_URL) return;
  if (!(await storeId())) await markStore(record.id);
  if ((await storeId()) === record.id) await settleInstallRecord(record);
}
