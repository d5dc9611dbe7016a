import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { extract } from "tar";
import { config } from "@/lib/config";
import { dialect, transaction } from "@/lib/db";
import { isDiskFull } from "@/lib/db/errors";
import { missingMigrations, reachDatabase } from "@/lib/db/migrate";
import { message } from "@/lib/messages/message";
import { AppError, messageOf, wordsOf } from "@/lib/model/errors";
import { writeOnce } from "@/lib/secrets";
import { removeFiles } from "@/lib/storage/collect-files";
import { FolderStore } from "@/lib/storage/folder-store";
import {
  bindToStore,
  ID_FILE,
  newInstallRecord,
  requireOwnStore,
  writeInstallRecord,
} from "@/lib/storage/install-id";
import { storeAddress, storeKind } from "@/lib/storage/store";
import { health } from "../health";
import { holdsAnothersData } from "../install/mismatch";
import { readStock } from "../install/stock";
import { forgetInventory, listFiles, takeInventoryIfOwed } from "../install/take-inventory";
import { FORMAT, Manifest, MANIFEST_FILE, SECRET_FILE } from "./archive";
import { finishRestore } from "./finish-restore";
import { replaceDatabase } from "./replace-database";
import { UnfinishedRestore, withStaging } from "./staging";

const DAY_MS = 86_400_000;

export interface RestoreOptions {
  overwrite?: boolean;
  signal?: AbortSignal;
}

/**
 * Loads a backup into this install's database, of either kind, under a new install id. Until the rows are
 * committed it changes nothing. After that it can only be finished.
 */
export async function restore(file: string, { overwrite, signal }: RestoreOptions = {}): Promise<Manifest> {
  await reachDatabase();
  await refuseIfInUse(overwrite);

  return withStaging("restore", signal, async (staging) => {
    const { manifest, secret } = await unpack(file, staging, signal);
    const later = missingMigrations(manifest.migrations);
    const record = { ...newInstallRecord(), restoring: basename(staging) };
    const { HARVEST_SECRET } = config();
    if (HARVEST_SECRET && HARVEST_SECRET !== secret) {
      const canUnset = !record.secretDigest;
      const words = canUnset
        ? message("install.restore.otherSecret")
        : message("install.restore.needsSecret", { file });
      throw new AppError("conflict", words);
    }

    const restored = new Set((await listFiles(new FolderStore(staging))).map(({ key }) => key));
    const displaced = (await listFiles()).filter(({ key }) => !restored.has(key));
    writeOnce(join(staging, ID_FILE), record.id);
    await transaction(
      async (tx) => {
        await replaceDatabase(tx, staging, manifest, later, signal);
        await writeInstallRecord(tx.query, record);
        await forgetInventory(tx);
      },
      { timeout: 7 * DAY_MS },
    );

    await finishRestore(record).catch((error: unknown) => {
      throw new UnfinishedRestore(
        "unavailable",
        message("install.restore.unfinished", { cause: wordsOf(error) }),
      );
    });
    bindToStore(record.id);
    await requireOwnStore();
    await removeFiles(displaced.map(({ key }) => key));
    await takeInventoryIfOwed();
    return manifest;
  });
}

async function refuseIfInUse(overwrite = false): Promise<void> {
  if ((await health()).worker.alive) throw new AppError("conflict", message("install.restore.workerRuns"));
  const stock = await dialect().snapshot(readStock);
  // Called for its refusal of a database that a newer release wrote.
  missingMigrations(stock.migrations);
  if (overwrite) return;
  if (stock.holdsData) throw new AppError("conflict", message("install.restore.holdsData"));
  if (await holdsAnothersData(stock)) {
    const place = { store: storeKind(), address: storeAddress() };
    throw new AppError("conflict", message("install.restore.othersStore", place));
  }
}

async function unpack(
  file: string,
  cwd: string,
  signal?: AbortSignal,
): Promise<{ manifest: Manifest; secret: string }> {
  try {
    // Each piece is written synchronously, so nothing is under way when a damaged archive is cleared away.
    const unpacking = extract({
      sync: true,
      cwd,
      strict: true,
      preserveOwner: false,
      maxDecompressionRatio: Infinity,
      filter: (_, entry) => "type" in entry && ["File", "Directory"].includes(entry.type),
    });
    for await (const piece of createReadStream(file, { signal, highWaterMark: 2 ** 20 }))
      unpacking.write(piece as Buffer);
    unpacking.end();
    const manifest = Manifest.parse(JSON.parse(await readFile(join(cwd, MANIFEST_FILE), "utf8")));
    if (manifest.format <= FORMAT)
      return { manifest, secret: await readFile(join(cwd, SECRET_FILE), "utf8") };
  } catch (error) {
    if (isDiskFull(error) || signal?.aborted) throw error;
    throw new AppError(
      "invalid",
      message("install.restore.damaged", { file, cause: messageOf(error).split("\n")[0] ?? "" }),
    );
  }
  throw new AppError("conflict", message("install.restore.newer"));
}
