import { existsSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { config } from "@/lib/config";
import { remove } from "@/lib/storage/disk";
import { FolderStore } from "@/lib/storage/folder-store";
import { ID_FILE, settleInstallRecord, storeId, type InstallRecord } from "@/lib/storage/install-id";
import { occupy } from "@/lib/storage/scratch";
import { store, type Store } from "@/lib/storage/store";
import { listFiles } from "../install/take-inventory";
import { SECRET_FILE } from "./archive";

const FILES_AT_ONCE = 4;

/**
 * Moves a restore's files into the store once its rows are committed. If the restore is killed first, the next
 * process does this, or several at once. Without the staging folder nothing is done, and the step stays owed.
 */
export async function finishRestore(record: InstallRecord): Promise<void> {
  const { HARVEST_DATA_DIR } = config();
  const staging = join(HARVEST_DATA_DIR, record.restoring ?? "");
  if (!record.restoring || !existsSync(staging)) return;

  async function move(key: string, to: Store): Promise<void> {
    const file = join(staging, key);
    await to.moveIn(key, file).catch(async (error: unknown) => {
      if (existsSync(file) || (await to.size(key)) === undefined) throw error;
    });
    await remove(file);
  }

  const files = await store();
  const vacate = occupy(staging);
  const limit = pLimit(FILES_AT_ONCE);
  try {
    // The id goes first, which stops a displaced database from deleting what follows.
    await move(ID_FILE, files);
    if ((await storeId()) !== record.id) return;
    await move(SECRET_FILE, new FolderStore(HARVEST_DATA_DIR));
    await limit.map(await listFiles(new FolderStore(staging)), ({ key }) => move(key, files));
    await settleInstallRecord(record);
  } finally {
    limit.clearQueue();
    vacate();
  }
}
