import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { readPublicDatasets } from "@/lib/catalog/public-datasets";
import type { Transaction } from "@/lib/db";
import { applyMigrations } from "@/lib/db/migrate";
import { loadTable } from "@/lib/db/table-rows";
import { message } from "@/lib/messages/message";
import { AppError } from "@/lib/model/errors";
import { indexText } from "@/lib/search/write-entries";
import { DATABASE_FOLDER, type Manifest } from "./archive";

const INDEX_AT_A_TIME = 500;

/** Rebuilds the schema as it was when the backup was made, loads it, and migrates from there. */
export async function replaceDatabase(
  tx: Transaction,
  staging: string,
  manifest: Manifest,
  later: string[],
  signal?: AbortSignal,
): Promise<void> {
  await tx.sql.lock("migrations");
  await tx.sql.dropAll();
  await applyMigrations(tx.sql, manifest.migrations);

  const tables = await tx.sql.tables();
  for (const name of Object.keys(manifest.rows).sort((a, b) => loadOrder(a) - loadOrder(b))) {
    const table = tables.find((shape) => shape.name === name);
    if (!table) throw new AppError("invalid", message("install.restore.unknownTable", { name }));
    const loaded = await loadTable(tx.sql, table, join(staging, DATABASE_FOLDER, `${name}.jsonl`), signal);
    if (loaded !== manifest.rows[name]) {
      throw new AppError(
        "invalid",
        message("install.restore.rowsMissing", { name, loaded, rows: manifest.rows[name] ?? 0 }),
      );
    }
  }
  await tx.sql.checkKeys();
  await applyMigrations(tx.sql, later);
  await rebuildTextIndex(tx, signal);
}

/** Any order is valid, but SQLite looks for a new parent's children, and is quickest when parents come first. */
function loadOrder(table: string): number {
  const index = ["User", "Organisation", "Repository", "Job", "Decision", "Dataset", "Revision"].indexOf(
    table,
  );
  return index < 0 ? Number.MAX_SAFE_INTEGER : index;
}

async function rebuildTextIndex(tx: Transaction, signal?: AbortSignal): Promise<void> {
  for (let after = 0; ;) {
    // SQLite answers without a turn of the event loop, in which alone a signal is heard.
    await nextTurn(undefined, { signal });
    const rows = await tx.dataset.findMany({
      where: { key: { gt: after } },
      select: { key: true },
      orderBy: { key: "asc" },
      take: INDEX_AT_A_TIME,
    });
    const last = rows.at(-1);
    if (!last) return;
    const datasets = await readPublicDatasets({ keys: rows.map(({ key }) => key) }, tx.query);
    await indexText(
      tx,
      datasets.map(({ key, document }) => ({ datasetKey: key, document })),
    );
    after = last.key;
  }
}
