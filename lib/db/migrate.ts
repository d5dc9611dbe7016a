import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { log } from "@/lib/log";
import { AppError } from "@/lib/model/errors";
import { dialect, sqliteFile, transaction, type Sql } from ".";
import { copyAside } from "./sqlite/copy-aside";

// The bundled command line sits two folders below the package's root, as this file does.
const MIGRATIONS = join(import.meta.dirname, "../../prisma/migrations");
const HOURS = 3_600_000;

/** Brings the database up to this release. Any number of processes may call it at once. */
export async function migrate(migrations: string = MIGRATIONS): Promise<void> {
  const { provider, sql } = dialect();
  const folder = join(migrations, provider);
  const known = readdirSync(folder).sort();

  // The usual start-up has nothing to do, and should not wait for the write lock to find that out.
  const applied = await appliedMigrations(sql).catch((): string[] => []);
  if (outstanding(known, applied).length === 0) return;

  await transaction(
    async (tx) => {
      await tx.sql.lock("migrations");
      await tx.sql.script(`CREATE TABLE IF NOT EXISTS "Migration" ("name" TEXT PRIMARY KEY)`);
      const missing = outstanding(known, await appliedMigrations(tx.sql));
      if (provider === "sqlite" && missing[0] && missing.length < known.length) {
        const copy = await copyAside(sqliteFile(), `before-${missing[0].replace(".sql", "")}`);
        log().info({ copy }, "copied the database before migrating it");
      }
      for (const name of missing) {
        await tx.sql.script(readFileSync(join(folder, name), "utf8"));
        await tx.sql.insert("Migration", [{ name }]);
      }
    },
    { timeout: 12 * HOURS },
  );
}

export async function appliedMigrations(sql: Sql): Promise<string[]> {
  const rows = await sql.all<{ name: string }>(`SELECT "name" FROM "Migration" ORDER BY "name"`);
  return rows.map((row) => row.name);
}

function outstanding(known: string[], applied: string[]): string[] {
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new AppError(
      "conflict",
      `This database was written by a newer release of Harvest Manager (it has migration ${unknown}), so upgrade before opening it.`,
    );
  }
  return known.filter((name) => !applied.includes(name));
}
