import type { SqlRow, Transaction } from "@/lib/db";
import { textIndex } from "@/lib/db/text-index";
import { ckanName } from "@/lib/model/ckan-name";
import type { DatasetDocument } from "@/lib/model/dataset";
import { factsOf } from "./facts";
import { indexText } from "./index-text";

export interface EntryChange {
  datasetKey: number;
  datasetId: string;
  repositoryId: string;
  remoteId: string;
  /** What visitors now see, overrides applied. Null when the dataset is not public. */
  document: DatasetDocument | null;
  /** The document's terms, where they were worked out before the lock was taken. */
  terms?: string[];
  /** Promises that the dataset has no entry yet, which saves looking for one. */
  isNew: boolean;
}

/** The Counter row that holds the highest CatalogEntry.version. */
const CATALOG_VERSION = "catalog-version";

/**
 * Records the public face of datasets, each named once, in the transaction that changed them.
 * Call it last: from here to the commit, other transactions that publish have to wait.
 */
export async function writeEntries(tx: Transaction, changes: readonly EntryChange[]): Promise<void> {
  const existing = await existingKeys(tx, changes);
  const shown = changes.filter((change): change is EntryChange & { document: DatasetDocument } =>
    Boolean(change.document),
  );
  const hidden = changes.filter(({ datasetKey, document }) => !document && existing.has(datasetKey));
  if (shown.length + hidden.length === 0) return;

  if (existing.size > 0) await textIndex().remove(tx.sql, [...existing]);
  await indexText(tx, shown);

  let version = await takeVersions(tx, shown.length + hidden.length);
  const changedAt = new Date();
  const added: SqlRow[] = [];
  const updated: SqlRow[] = [];
  for (const { datasetKey, repositoryId, remoteId, document } of shown) {
    (existing.has(datasetKey) ? updated : added).push({
      datasetKey,
      repositoryId,
      live: true,
      version: version++,
      changedAt,
      // A CKAN that harvested this source before named the dataset after its title.
      slug: document.slug ?? (ckanName(document.title) || null),
      facts: JSON.stringify(factsOf(document, remoteId)),
    });
  }
  await tx.sql.insert("CatalogEntry", added);
  await tx.sql.update("CatalogEntry", "datasetKey", updated);
  // A tombstone keeps its slug, so that an old link can still say that the dataset is gone.
  await tx.sql.update(
    "CatalogEntry",
    "datasetKey",
    hidden.map(({ datasetKey }) => ({ datasetKey, live: false, version: version++, changedAt, facts: "{}" })),
  );
}

/** Tells search to look again at whether a dataset has a table. Feeds see no change. */
export async function touchEntry(tx: Transaction, datasetKey: number): Promise<void> {
  const version = await takeVersions(tx, 1);
  await tx.sql.run(`UPDATE "CatalogEntry" SET "version" = ? WHERE "datasetKey" = ?`, [version, datasetKey]);
}

async function existingKeys(tx: Transaction, changes: readonly EntryChange[]): Promise<Set<number>> {
  const keys = changes.flatMap(({ datasetKey, isNew }) => (isNew ? [] : datasetKey));
  if (keys.length === 0) return new Set();
  const rows = await tx.sql.all<{ datasetKey: number }>(
    `SELECT "datasetKey" FROM "CatalogEntry" WHERE "datasetKey" IN (?)`,
    [keys],
  );
  return new Set(rows.map((row) => row.datasetKey));
}

/** Returns the first of `count` new versions. The row stays locked, so versions rise in commit order. */
async function takeVersions(tx: Transaction, count: number): Promise<number> {
  const [counter] = await tx.sql.all<{ value: number }>(
    `INSERT INTO "Counter" ("name", "value") VALUES (?, ?)
     ON CONFLICT ("name") DO UPDATE SET "value" = "Counter"."value" + excluded."value"
     RETURNING "value"`,
    [CATALOG_VERSION, count],
  );
  return (counter?.value ?? count) - count + 1;
}
