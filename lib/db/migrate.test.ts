import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { config } from "@/lib/config";
import { migrationSql, SCHEMA_FILE } from "@/scripts/prisma-schema";
import { useDatabase } from "@/test/support/database";
import { db, dialect, sql, sqliteFile, transaction, type Transaction } from ".";
import { applyMigrations, migrate } from "./migrate";

useDatabase();

const STRUCTURE = {
  sqlite: `SELECT t.name || ' ' || c.name || ' ' || c.type || ' ' || c."notnull" || ' ' || coalesce(c.dflt_value, '') AS line
           FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'
           UNION ALL SELECT sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL
           UNION ALL SELECT t.name || ' ' || k."from" || ' ' || k."table" || ' ' || k.on_delete
           FROM sqlite_schema t, pragma_foreign_key_list(t.name) k`,
  postgresql: `SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default) AS line
               FROM information_schema.columns WHERE table_schema = 'public'
               UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
               UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'f'`,
};

async function structure(tx: Transaction) {
  const rows = await tx.sql.all<{ line: string }>(STRUCTURE[dialect().provider]);
  return rows
    .map((row) => row.line)
    .filter((line) => !/TextIndex|Migration/.test(line))
    .sort();
}

test("the migrations build exactly what the schema describes", async () => {
  const direct = await migrationSql(dialect().provider, undefined, readFileSync(SCHEMA_FILE, "utf8"));
  const comparison = transaction(async (tx) => {
    const migrated = await structure(tx);
    expect(migrated.length).toBeGreaterThan(200);
    await tx.sql.dropAll();
    await tx.sql.script(direct);
    expect(migrated).toEqual(await structure(tx));
    throw new Error("they agree");
  });
  await expect(comparison).rejects.toThrow("they agree");
});

function nextRelease(script: string) {
  const folder = join(config().HARVEST_DATA_DIR, "next-release");
  cpSync("prisma/migrations", folder, { recursive: true });
  writeFileSync(join(folder, dialect().provider, "9999_next.sql"), script);
  return folder;
}

test("a snapshot that begins during a migration does not deadlock with it", async () => {
  const alter = (table: string) =>
    `ALTER TABLE "${table}" ADD COLUMN "extra" TEXT; ALTER TABLE "${table}" DROP COLUMN "extra"`;
  const [read] = await transaction(async (tx) => {
    await tx.sql.lock("migrations");
    await tx.sql.script(alter("Upload"));
    const reading = dialect().snapshot(async (snapshot) => [
      await snapshot.all(`SELECT "id" FROM "AuditEvent"`),
      await snapshot.all(`SELECT "id" FROM "Upload"`),
    ]);
    await sleep(300);
    await tx.sql.script(alter("AuditEvent"));
    return [reading];
  });
  expect(await read).toEqual([[], []]);
});

test("a migration that fails leaves the database as it was", async () => {
  await db.setting.deleteMany();
  await db.setting.create({ data: { key: "kept", value: "1" } });
  await expect(migrate(nextRelease(`DELETE FROM "Setting"; NOT SQL;`))).rejects.toThrow();
  expect(await db.setting.count()).toBe(1);
});

test("a generated migration that remakes a table never costs the rows that point at it", async () => {
  const schema = readFileSync(SCHEMA_FILE, "utf8");
  const changed = schema.replace("model Decision {", "model Decision {\n  weight Int @default(1)");
  const decision = { action: "approve", request: "{}", decidedBy: "someone", total: 1 };
  await db.decision.create({ data: { ...decision, batches: { create: { keys: "[]" } } } });

  const folder = nextRelease(await migrationSql(dialect().provider, schema, changed));
  const trial = transaction(async (tx) => {
    await applyMigrations(tx.sql, ["9999_next.sql"], folder);
    throw new Error(`kept ${await tx.decisionBatch.count()} batch`);
  });
  await expect(trial).rejects.toThrow(
    dialect().provider === "sqlite"
      ? "drops Decision, which would delete rows of DecisionBatch"
      : "kept 1 batch",
  );
});

test("an upgrade copies an embedded database aside, and the older release then refuses the data", async () => {
  const folder = nextRelease(`ALTER TABLE "Setting" ADD COLUMN "note" TEXT;`);
  await Promise.all([migrate(folder), migrate(folder)]);
  expect(await sql.all(`SELECT "key", "note" FROM "Setting"`)).toEqual([{ key: "kept", note: null }]);

  const copy = sqliteFile().replace(".sqlite", ".before-9999_next.sqlite");
  const copied = existsSync(copy) && new Database(copy).prepare(`SELECT * FROM "Setting"`).all();
  expect(copied).toEqual(dialect().provider === "sqlite" && [{ key: "kept", value: "1" }]);
  await expect(migrate()).rejects.toThrow("newer release");
});
