import { createWriteStream } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { create } from "tar";
import { config } from "@/lib/config";
import { dialect } from "@/lib/db";
import { appliedMigrations } from "@/lib/db/migrate";
import { installSecret } from "@/lib/secrets";
import { DATABASE_FOLDER, FORMAT, MANIFEST_FILE, SECRET_FILE, type Manifest } from "./archive";
import { linkFiles } from "./link-files";
import { dumpTable } from "./table-rows";

/** These describe the processes that run now, which a restored install does not have. */
const PASSING_TABLES = ["Worker", "HostSlot"];

/** Writes one archive of a running install as it was at one moment. It holds the secret, so only its owner may read it. */
export async function backup(file: string): Promise<Manifest> {
  const secret = installSecret();
  const { HARVEST_DATA_DIR } = config();
  await mkdir(HARVEST_DATA_DIR, { recursive: true, mode: 0o700 });
  const staging = await mkdtemp(join(HARVEST_DATA_DIR, "backup-"));
  const partial = `${file}.partial`;

  try {
    const manifest = await stage(HARVEST_DATA_DIR, staging);
    await writeFile(join(staging, SECRET_FILE), secret, { mode: 0o600 });
    await writeFile(join(staging, MANIFEST_FILE), JSON.stringify(manifest));
    await pipeline(
      create({ cwd: staging, gzip: { level: 1 }, portable: true }, await readdir(staging)),
      createWriteStream(partial, { mode: 0o600, flush: true }),
    );
    await rename(partial, file);
    return manifest;
  } finally {
    await rm(partial, { force: true });
    await rm(staging, { recursive: true, force: true });
  }
}

async function stage(dataDir: string, staging: string): Promise<Manifest> {
  await mkdir(join(staging, DATABASE_FOLDER));
  // Linking before and after the snapshot begins catches both the table file that is about to be replaced and its successor.
  await linkFiles(dataDir, staging);
  return dialect().snapshot(async (sql) => {
    const manifest: Manifest = {
      format: FORMAT,
      createdAt: new Date().toISOString(),
      migrations: await appliedMigrations(sql),
      rows: {},
    };
    await linkFiles(dataDir, staging);
    for (const table of await sql.tables()) {
      if (PASSING_TABLES.includes(table.name)) continue;
      manifest.rows[table.name] = await dumpTable(
        sql,
        table,
        join(staging, DATABASE_FOLDER, `${table.name}.jsonl`),
      );
    }
    return manifest;
  });
}
