import type { Rows, Transaction } from "@/lib/db";
import { textIndex } from "@/lib/db/text-index";
import { wakeFollower } from "@/lib/follower/follow";
import { ckanName } from "@/lib/model/dataset/ckan-name";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { factsOf } from "./facts";
import { documentTerms } from "./text/document-terms";

export interface EntryChange {
  datasetKey: number;
  repositoryId: string;
  remoteId: string;
  /** What visitors now see, overrides applied. Null when the dataset is not public. */
  document: DatasetDocument | null;
  /** Promises that the dataset has no entry yet, which saves looking for one. */
  isNew: boolean;
  /** For an entry that is only rebuilt, and so keeps its time. */
  changedAt?: Date;
  /** Promises that the text index has its words already. */
  hasSameWords?: boolean;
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

  const reworded = shown.filter(({ hasSameWords }) => !hasSameWords);
  const outdated = [...reworded, ...hidden]
    .map(({ datasetKey }) => datasetKey)
    .filter((key) => existing.has(key));
  if (outdated.length > 0) await textIndex().remove(tx.sql, outdated);
  await indexText(tx, reworded);

  let version = await takeVersions(tx, shown.length + hidden.length);
  const now = new Date();
  const added: Omit<Rows.CatalogEntry, "hasTable">[] = [];
  const updated: Omit<Rows.CatalogEntry, "hasTable">[] = [];
  for (const { datasetKey, repositoryId, remoteId, document, changedAt = now } of shown) {
    (existing.has(datasetKey) ? updated : added).push({
      datasetKey,
      repositoryId,
      live: true,
      version: version++,
      changedAt,
      // A CKAN that harvested this source before named the dataset after its title.
      slug: document.slug ?? (ckanName(document.title) || null),
      facts: JSON.stringify(factsOf(document, remoteId, repositoryId)),
    });
  }
  await tx.sql.insert("CatalogEntry", added);
  await tx.sql.update("CatalogEntry", "datasetKey", updated);
  // A tombstone keeps its slug, so that an old link can still say that the dataset is gone.
  await tx.sql.update(
    "CatalogEntry",
    "datasetKey",
    hidden.map(({ datasetKey, changedAt = now }) => ({
      datasetKey,
      live: false,
      version: version++,
      changedAt,
      facts: "{}",
    })),
  );
  await wakeFollower(tx);
}

/** Adds datasets that are not in the text index, and touches nothing else. */
export function indexText(
  tx: Transaction,
  datasets: readonly { datasetKey: number; document: DatasetDocument }[],
): Promise<void> {
  return textIndex().add(
    tx.sql,
    datasets.map(({ datasetKey, document }) => ({ datasetKey, terms: documentTerms(document) })),
  );
}

/** Tells search to look again at whether a dataset has a table. Feeds see no change. */
export async function touchEntry(tx: Transaction, datasetKey: number): Promise<void> {
  const version = await takeVersions(tx, 1);
  await tx.catalogEntry.updateMany({ where: { datasetKey }, data: { version } });
}

async function existingKeys(tx: Transaction, changes: readonly EntryChange[]): Promise<Set<number>> {
  const keys = changes.flatMap(({ datasetKey, isNew }) => (isNew ? [] : datasetKey));
  if (keys.length === 0) return new Set();
  const rows = await tx.query
    .selectFrom("CatalogEntry")
    .select("datasetKey")
    .where("datasetKey", "in", keys)
    .execute();
  return new Set(rows.map((row) => row.datasetKey));
}

/** Returns the first of `count` new versions. The row stays locked, so versions rise in commit order. */
async function takeVersions(tx: Transaction, count: number): Promise<number> {
  const { value } = await tx.query
    .insertInto("Counter")
    .values({ name: CATALOG_VERSION, value: count })
    .onConflict((conflict) =>
      conflict.column("name").doUpdateSet((eb) => ({ value: eb("Counter.value", "+", count) })),
    )
    .returning("value")
    .executeTakeFirstOrThrow();
  return value - count + 1;
}
