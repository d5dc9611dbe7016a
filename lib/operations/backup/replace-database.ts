import { join } from "node:path";
import { applyOverrides } from "@/lib/catalog/apply-overrides";
import type { Transaction } from "@/lib/db";
import { applyMigrations } from "@/lib/db/migrate";
import type { DatasetDocument } from "@/lib/model/dataset";
import { AppError } from "@/lib/model/errors";
import { indexText } from "@/lib/search/index-text";
import { DATABASE_FOLDER, type Manifest } from "./archive";
import { loadTable } from "./table-rows";

const INDEX_AT_A_TIME = 500;

/** Rebuilds the schema as it was when the backup was made, loads it, and migrates from there. */
export async function replaceDatabase(
  tx: Transaction,
  staging: string,
  manifest: Manifest,
  later: string[],
): Promise<void> {
  await tx.sql.lock("migrations");
  await tx.sql.dropAll();
  await applyMigrations(tx.sql, manifest.migrations);

  const tables = (await tx.sql.tables()).filter((table) => table.name in manifest.rows);
  for (const table of tables.sort((a, b) => loadOrder(a.name) - loadOrder(b.name))) {
    const loaded = await loadTable(tx.sql, table, join(staging, DATABASE_FOLDER, `${table.name}.jsonl`));
    if (loaded !== manifest.rows[table.name]) {
      throw new AppError(
        "invalid",
        `The backup is damaged: ${table.name} has ${loaded} of its ${manifest.rows[table.name]} rows.`,
      );
    }
  }
  await tx.sql.checkKeys();
  await applyMigrations(tx.sql, later);
  await rebuildTextIndex(tx);
}

/** Any order is valid, but SQLite looks for a new parent's children, and is quickest when parents come first. */
function loadOrder(table: string): number {
  const index = ["User", "Organisation", "Repository", "Job", "Decision", "Dataset", "Revision"].indexOf(
    table,
  );
  return index < 0 ? Number.MAX_SAFE_INTEGER : index;
}

async function rebuildTextIndex(tx: Transaction): Promise<void> {
  for (let after = 0; ;) {
    const rows = await tx.sql.all<{ key: number; document: string; overrides: string | null }>(
      `SELECT d."key", d."overrides", r."document"
       FROM "Dataset" d JOIN "Revision" r ON r."id" = d."publishedRevisionId"
       WHERE d."key" > ? AND d."withdrawnAt" IS NULL AND d."takenDownAt" IS NULL ORDER BY d."key" LIMIT ?`,
      [after, INDEX_AT_A_TIME],
    );
    const last = rows.at(-1);
    if (!last) return;
    await indexText(
      tx,
      rows.map((row) => ({
        datasetKey: row.key,
        document: applyOverrides(JSON.parse(row.document) as DatasetDocument, row.overrides),
      })),
    );
    after = last.key;
  }
}
