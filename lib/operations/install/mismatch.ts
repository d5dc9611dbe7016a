import { existsSync, statSync } from "node:fs";
import { config } from "@/lib/config";
import { dialect, sqliteFile } from "@/lib/db";
import { readSqliteFile } from "@/lib/db/sqlite/read-file";
import { message, type Message } from "@/lib/messages/message";
import { decrypt, secretFile } from "@/lib/secrets";
import { storeId } from "@/lib/storage/install-id";
import { localPath } from "@/lib/storage/local-files";
import { storeKind } from "@/lib/storage/store";
import { compareFiles } from "./compare-files";
import { readStock, type Stock } from "./stock";

/** Why the store, whose id is `marked`, cannot be this database's. Undefined if it is. */
export async function findMismatch(stock: Stock, marked: string | undefined): Promise<Message | undefined> {
  const { record } = stock;
  const store = storeKind();
  if (record?.restoring) return message("install.mismatch.cutOff");
  if (marked) return marked === record?.id ? undefined : message("install.mismatch.otherId", { store });
  if (record && !record.unmarked) return message("install.mismatch.noId", { store });
  return (await signOfAnotherDatabase(stock)) ?? (await signOfAnotherStore(stock));
}

/** Whether a restore would take the store from a database other than this one. */
export async function holdsAnothersData(stock: Stock): Promise<boolean> {
  const marked = await storeId();
  return marked ? marked !== stock.record?.id : (await signOfAnotherDatabase(stock)) !== undefined;
}

// Where the store has no id yet, what the two hold must show that they belong together.

async function signOfAnotherDatabase(stock: Stock): Promise<Message | undefined> {
  const isSqlite = dialect().provider === "sqlite";
  const store = storeKind();
  const { found, unknown } = await compareFiles(stock);
  // SQLite's file lies in the folder, so files older than its last change are its own, awaiting the sweep.
  const isLeftOver = (key: string): boolean =>
    store === "folder" && isSqlite && found > 0 && statSync(localPath(key)).mtimeMs <= stock.lastActiveAt;
  const count = unknown.filter((key) => !isLeftOver(key)).length;
  if (count > 0) return message("install.mismatch.unknownFiles", { store, count });
  if (store !== "folder") return undefined;

  if (!isSqlite && existsSync(sqliteFile())) {
    // An install that was moved to PostgreSQL leaves this file behind, and shares its people with it.
    const { owners, holdsData } = await readSqliteFile(sqliteFile(), (file) => readStock(file, "sqlite"));
    const ours = new Set(stock.owners);
    if (holdsData && found === 0 && !owners.some((id) => ours.has(id)))
      return message("install.mismatch.otherSqlite");
  }
  if (!stock.wasUsed && existsSync(secretFile())) return message("install.mismatch.usedFolder");
}

async function signOfAnotherStore(stock: Stock): Promise<Message | undefined> {
  const store = storeKind();
  const { found, missing } = await compareFiles(stock);
  if (found > 0) return undefined;
  if (missing > 0) return message("install.mismatch.noFiles", { store, count: missing });
  if (dialect().provider === "postgresql" && stock.sealed.length > 0 && !stock.sealed.some(opens))
    return message("install.mismatch.noSecret", { store });
}

function opens(sealed: string): boolean {
  // Decrypting would make a secret where there is none.
  if (!config().HARVEST_SECRET && !existsSync(secretFile())) return false;
  try {
    decrypt(sealed);
    return true;
  } catch {
    return false;
  }
}
