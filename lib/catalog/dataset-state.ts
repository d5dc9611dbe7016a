import type { Rows, Transaction } from "@/lib/db";
import type { DatasetDocument } from "@/lib/model/dataset/dataset";
import { writeEntries } from "@/lib/search/write-entries";
import { isPublic } from "./dataset-status";
import { applyOverrides, readDocuments } from "./read-document";
import { unfoldRevisions } from "./revision-content";

export type DatasetState = Rows.Dataset;

export interface StateChange {
  before: DatasetState;
  set: Partial<Omit<DatasetState, "key" | "id" | "repositoryId" | "createdAt">>;
  /** The newly published document, where the caller has it at hand. */
  document?: DatasetDocument;
  /** That document differs only in dates from the one that visitors see now. */
  hasSameWords?: boolean;
}

export const withdrawal = (by: "source" | "repository" | "undo" | "relink"): StateChange["set"] => ({
  withdrawnAt: new Date(),
  withdrawnBy: by,
  heldAt: null,
});

export const REINSTATEMENT: StateChange["set"] = { withdrawnAt: null, withdrawnBy: null, heldAt: null };

/** Whoever changes a repository's datasets or jobs takes this first, so that they take turns. */
export async function lockRepository(tx: Transaction, id: string): Promise<void> {
  await tx.query
    .updateTable("Repository")
    .set((eb) => ({ failures: eb.ref("failures") }))
    .where("id", "=", id)
    .execute();
}

/** Reads datasets that this transaction is about to change. */
export async function lockDatasets(tx: Transaction, keys: readonly number[]): Promise<DatasetState[]> {
  const datasets = tx.query.selectFrom("Dataset").where("key", "in", keys);
  const owners = await datasets.select("repositoryId").distinct().execute();
  for (const id of owners.map((owner) => owner.repositoryId).sort()) await lockRepository(tx, id);
  return datasets.selectAll().orderBy("key").execute();
}

/** Every change to an existing dataset is made here, so that search and the feeds follow in the same transaction. */
export async function changeDatasets(tx: Transaction, changes: readonly StateChange[]): Promise<void> {
  const moves = changes.map(({ before, set, ...known }) => ({
    before,
    after: { ...before, ...set },
    ...known,
  }));
  // Setting a column rewrites its indexes, even to the value that it had.
  const columns = [
    ...new Set(changes.flatMap(({ set }) => Object.keys(set))),
  ].sort() as (keyof StateChange["set"])[];
  if (columns.length === 0) return;
  await unfoldRevisions(tx, moves.flatMap(broughtBack));
  await tx.sql.update(
    "Dataset",
    "key",
    moves.map(({ after }) => ({
      key: after.key,
      ...(Object.fromEntries(columns.map((column) => [column, after[column]])) as StateChange["set"]),
    })),
  );

  const visible = moves.filter(({ before, after }) => publicFace(before) !== publicFace(after));
  await writePublicFaces(tx, visible);
}

/** The earlier revisions that an undo makes current again. */
function broughtBack({ before, after }: Record<"before" | "after", DatasetState>): number[] {
  return [after.latestRevisionId, after.publishedRevisionId].filter(
    (id): id is number => id !== null && id < before.latestRevisionId && id !== before.publishedRevisionId,
  );
}

/** Brings search and the feeds in line with these datasets. */
export async function writePublicFaces(
  tx: Transaction,
  visible: readonly ({ after: DatasetState; changedAt?: Date } & Omit<StateChange, "before" | "set">)[],
): Promise<void> {
  if (visible.length === 0) return;
  const documents = await readDocuments(
    tx.query,
    visible.flatMap(({ after, document }) =>
      document || !isPublic(after) ? [] : (after.publishedRevisionId ?? []),
    ),
  );
  await writeEntries(
    tx,
    visible.map(({ after, document, changedAt, hasSameWords }) => {
      const published = isPublic(after) && (document ?? documents.get(after.publishedRevisionId ?? 0));
      return {
        datasetKey: after.key,
        repositoryId: after.repositoryId,
        remoteId: after.remoteId,
        // The entry keeps the source's slug, which is never shown, so that old links still lead here.
        document: published ? { ...applyOverrides(published, after.overrides), slug: published.slug } : null,
        isNew: false,
        changedAt,
        hasSameWords,
      };
    }),
  );
}

/** All that a catalog entry is made from. */
function publicFace(state: DatasetState): string | undefined {
  return isPublic(state) ? `${state.publishedRevisionId} ${state.remoteId} ${state.overrides}` : undefined;
}
