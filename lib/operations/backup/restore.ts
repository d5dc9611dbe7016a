import { mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { extract } from "tar";
import { config } from "@/lib/config";
import { db, transaction } from "@/lib/db";
import { isDiskFull } from "@/lib/db/errors";
import { missingMigrations } from "@/lib/db/migrate";
import { AppError, messageOf } from "@/lib/model/errors";
import { secretFile } from "@/lib/secrets";
import { health } from "../health";
import { FORMAT, Manifest, MANIFEST_FILE, SECRET_FILE } from "./archive";
import { linkFiles, listFiles } from "./link-files";
import { replaceDatabase } from "./replace-database";

const DAY_MS = 86_400_000;

/** Loads a backup into this install's database, of either kind. If it fails, what was there is untouched. */
export async function restore(
  file: string,
  { overwrite = false }: { overwrite?: boolean } = {},
): Promise<Manifest> {
  await refuseIfInUse(overwrite);
  const { HARVEST_DATA_DIR, HARVEST_SECRET } = config();
  await mkdir(HARVEST_DATA_DIR, { recursive: true, mode: 0o700 });
  const staging = await mkdtemp(join(HARVEST_DATA_DIR, "restore-"));

  try {
    const manifest = await unpack(file, staging);
    const later = missingMigrations(manifest.migrations);
    if (HARVEST_SECRET && HARVEST_SECRET !== (await readFile(join(staging, SECRET_FILE), "utf8"))) {
      throw new AppError(
        "conflict",
        "HARVEST_SECRET differs from the backup's secret, so unset it or give it that value.",
      );
    }

    // Files come before the rows that name them, and the old ones go only once those rows are committed.
    await linkFiles(staging, HARVEST_DATA_DIR);
    await transaction((tx) => replaceDatabase(tx, staging, manifest, later), { timeout: 7 * DAY_MS });
    await rename(join(staging, SECRET_FILE), secretFile());

    const restored = new Set(await listFiles(staging));
    for (const path of await listFiles(HARVEST_DATA_DIR))
      if (!restored.has(path)) await rm(join(HARVEST_DATA_DIR, path));
    return manifest;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

async function refuseIfInUse(overwrite: boolean): Promise<void> {
  if ((await health()).worker.alive) {
    throw new AppError(
      "conflict",
      "A worker is running on this install, so stop the portal and its workers first.",
    );
  }
  const counts = await Promise.all([
    db.user.count(),
    db.organisation.count(),
    db.repository.count(),
    db.dataTable.count(),
  ]);
  if (!overwrite && counts.some((count) => count > 0)) {
    throw new AppError(
      "conflict",
      "This install already holds data, so add --overwrite to replace it with the backup.",
    );
  }
}

async function unpack(file: string, cwd: string): Promise<Manifest> {
  try {
    // Synchronous, so that nothing is still being written when a damaged archive is cleared away.
    extract({
      sync: true,
      file,
      cwd,
      strict: true,
      preserveOwner: false,
      maxDecompressionRatio: Infinity,
      filter: (_, entry) => "type" in entry && ["File", "Directory"].includes(entry.type),
    });
    const manifest = Manifest.parse(JSON.parse(await readFile(join(cwd, MANIFEST_FILE), "utf8")));
    if (manifest.format <= FORMAT) return manifest;
  } catch (error) {
    if (isDiskFull(error)) throw error;
    throw new AppError(
      "invalid",
      `${file} is missing, damaged or not a backup (${messageOf(error).split("\n")[0]}).`,
    );
  }
  throw new AppError(
    "conflict",
    "This backup was written by a newer release of Harvest Manager, so upgrade first.",
  );
}
