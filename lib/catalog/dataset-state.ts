import type { Sql, Transaction } from "@/lib/db";
import type { DatasetDocument, DatasetStatus } from "@/lib/model/dataset";
import { writeEntries } from "@/lib/search/write-entries";
import { applyOverrides } from "./apply-overrides";

/** A dataset's row. Times are epoch milliseconds. */
export interface DatasetState {
  key: number;
  id: string;
  repositoryId: string;
  remoteId: string;
  latestRevisionId: number;
  publishedRevisionId: number | null;
  pendingAt: number | null;
  heldAt: number | null;
  withdrawnAt: number | null;
  withdrawnBy: "source" | "repository" | "undo" | "relink" | null;
  takenDownAt: number | null;
  overrides: string | null;
}

export interface StateChange {
  before: DatasetState;
  set: Partial<Omit<DatasetState, "key" | "id" | "repositoryId" | "remoteId">>;
  /** The newly published document, where the caller has it at hand. */
  document?: DatasetDocument;
}

/** How many datasets one transaction changes, so that other writers get their turn. */
export const DATASETS_PER_TRANSACTION = 250;

export function statusOf(
  state: Pick<DatasetState, "publishedRevisionId" | "pendingAt" | "withdrawnAt" | "takenDownAt">,
): DatasetStatus {
  if (state.withdrawnAt !== null || state.takenDownAt !== null) return "withdrawn";
  if (state.publishedRevisionId !== null) return "published";
  return state.pendingAt === null ? "rejected" : "pending";
}

export const withdrawal = (by: DatasetState["withdrawnBy"]): StateChange["set"] => ({
  withdrawnAt: Date.now(),
  withdrawnBy: by,
  heldAt: null,
});

export const REINSTATEMENT: StateChange["set"] = { withdrawnAt: null, withdrawnBy: null, heldAt: null };

/** Whoever changes a repository's datasets or jobs takes this first, so that they take turns. */
export async function lockRepository(tx: Transaction, id: string): Promise<void> {
  await tx.sql.run(`UPDATE "Repository" SET "failures" = "failures" WHERE "id" = ?`, [id]);
}

/** Reads datasets that this transaction is about to change. */
export async function lockDatasets(tx: Transaction, keys: readonly number[]): Promise<DatasetState[]> {
  const owners = await tx.sql.all<{ repositoryId: string }>(
    `SELECT DISTINCT "repositoryId" FROM "Dataset" WHERE "key" IN (?)`,
    [keys],
  );
  for (const id of owners.map((owner) => owner.repositoryId).sort()) await lockRepository(tx, id);
  return tx.sql.all<DatasetState>(`SELECT * FROM "Dataset" WHERE "key" IN (?) ORDER BY "key"`, [keys]);
}

/** Every change to an existing dataset ends here, so that search and the feeds follow in the same transaction. */
export async function changeDatasets(tx: Transaction, changes: readonly StateChange[]): Promise<void> {
  const moves = changes.map(({ before, set, document }) => ({
    before,
    after: { ...before, ...set },
    document,
  }));
  await tx.sql.update(
    "Dataset",
    "key",
    moves.map(({ after }) => changeableColumns(after)),
  );

  const visible = moves.filter(({ before, after }) => publicFace(before) !== publicFace(after));
  if (visible.length === 0) return;

  const documents = await readDocuments(
    tx.sql,
    visible.flatMap(({ after, document }) =>
      document || !publicFace(after) ? [] : (after.publishedRevisionId ?? []),
    ),
  );
  await writeEntries(
    tx,
    visible.map(({ after, document }) => {
      const published = publicFace(after) && (document ?? documents.get(after.publishedRevisionId ?? 0));
      return {
        datasetKey: after.key,
        datasetId: after.id,
        repositoryId: after.repositoryId,
        remoteId: after.remoteId,
        // The entry keeps the source's slug, which is never shown, so that old links still lead here.
        document: published ? { ...applyOverrides(published, after.overrides), slug: published.slug } : null,
        isNew: false,
      };
    }),
  );
}

export async function readDocuments(
  sql: Sql,
  revisionIds: readonly number[],
): Promise<Map<number, DatasetDocument>> {
  if (revisionIds.length === 0) return new Map();
  const rows = await sql.all<{ id: number; document: string }>(
    `SELECT "id", "document" FROM "Revision" WHERE "id" IN (?)`,
    [revisionIds],
  );
  return new Map(rows.map((row) => [row.id, JSON.parse(row.document) as DatasetDocument]));
}

function publicFace(state: DatasetState): string | undefined {
  return statusOf(state) === "published" ? `${state.publishedRevisionId} ${state.overrides}` : undefined;
}

export const toDate = (time: number | null): Date | null => (time === null ? null : new Date(time));

function changeableColumns(state: DatasetState): Record<string, string | number | Date | null> {
  return {
    key: state.key,
    latestRevisionId: state.latestRevisionId,
    publishedRevisionId: state.publishedRevisionId,
    pendingAt: toDate(state.pendingAt),
    heldAt: toDate(state.heldAt),
    withdrawnAt: toDate(state.withdrawnAt),
    withdrawnBy: state.withdrawnBy,
    takenDownAt: toDate(state.takenDownAt),
    overrides: state.overrides,
  };
}
