import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { log } from "@/lib/log";
import { message } from "@/lib/messages/message";
import { AppError, messageOf } from "@/lib/model/errors";
import { dialect, sqliteFile, transaction, type Sql, type TransactionSql } from ".";
import { copyAside } from "./sqlite/copy-aside";
import { runSparingChildren } from "./sqlite/spare-children";

// The bundled command line sits two folders below the package's root, as this file does.
const MIGRATIONS = join(import.meta.dirname, "../../prisma/migrations");
const HOURS = 3_600_000;

/** Brings the database up to this release. Any number of processes may call it at once. */
export async function migrate(migrations: string = MIGRATIONS): Promise<void> {
  await reachDatabase();
  // The usual start-up has nothing to do, and should not wait for the write lock to find that out.
  const seen = await appliedMigrations(dialect().sql).catch((): string[] => []);
  if (missingMigrations(seen, migrations).length === 0) return;

  await transaction(
    async (tx) => {
      await tx.sql.lock("migrations");
      await applyMigrations(tx.sql, []);
      const applied = await appliedMigrations(tx.sql);
      const missing = missingMigrations(applied, migrations);
      if (dialect().provider === "sqlite" && applied.length > 0 && missing[0]) {
        const copy = await copyAside(sqliteFile(), `before-${missing[0].replace(".sql", "")}`);
        log().info({ copy }, "copied the database before migrating it");
      }
      await applyMigrations(tx.sql, missing, migrations);
    },
    { timeout: 12 * HOURS },
  );
}

export async function reachDatabase(): Promise<void> {
  const { provider, sql } = dialect();
  await sql.all("SELECT 1").catch((error: unknown) => {
    const setting = provider === "sqlite" ? "HARVEST_DATA_DIR" : "DATABASE_URL";
    throw new AppError(
      "unavailable",
      message("db.cannotOpen", { setting, cause: messageOf(error) || message("db.noAnswer") }),
    );
  });
}

export async function applyMigrations(
  sql: TransactionSql,
  names: string[],
  migrations: string = MIGRATIONS,
): Promise<void> {
  await sql.script(`CREATE TABLE IF NOT EXISTS "Migration" ("name" TEXT PRIMARY KEY)`);
  for (const name of names) {
    const script = readFileSync(join(migrations, dialect().provider, name), "utf8");
    await (dialect().provider === "sqlite" ? runSparingChildren(sql, script) : sql.script(script));
    await sql.insertUnchecked("Migration", [{ name }]);
  }
}

export async function appliedMigrations(sql: Sql): Promise<string[]> {
  const rows = await sql.all<{ name: string }>(`SELECT "name" FROM "Migration" ORDER BY "name"`);
  return rows.map((row) => row.name);
}

/** What this release has yet to apply. Refuses data that a newer release wrote. */
export function missingMigrations(applied: string[], migrations: string = MIGRATIONS): string[] {
  const known = readdirSync(join(migrations, dialect().provider)).sort();
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new AppError("conflict", message("db.newerRelease", { migration: unknown }));
  }
  return known.filter((name) => !applied.includes(name));
}
