import {
  changeDatasets,
  lockDatasets,
  statusOf,
  toDate,
  type DatasetState,
  type StateChange,
} from "@/lib/catalog/dataset-state";
import type { StoredRecord, Verdict } from "@/lib/catalog/stored-records";
import type { Transaction } from "@/lib/db";

type Judged = Pick<StoredRecord, "verdict" | "decidedAt" | "decidedBy" | "reason">;
type RevisionRow = Judged & { id: number; datasetKey: number; createdAt: number };

/** What one dataset looked like before a verdict. */
export type BeforeVerdict = Judged &
  Pick<DatasetState, "key" | "latestRevisionId" | "publishedRevisionId" | "pendingAt">;

const COLUMNS = `"id", "datasetKey", "createdAt", "verdict", "decidedAt", "decidedBy", "reason"`;

const toRow = (
  id: number,
  { verdict, decidedAt, decidedBy, reason }: Judged,
): Record<string, string | number | Date | null> => ({
  id,
  verdict,
  decidedAt: toDate(decidedAt),
  decidedBy,
  reason,
});

/** Gives a verdict on each dataset's latest revision, unless that arrived after `asOf`. */
export async function giveVerdicts(
  tx: Transaction,
  keys: number[],
  judged: Judged,
  asOf: number,
): Promise<BeforeVerdict[]> {
  const states = await lockDatasets(tx, keys);
  const rows = await tx.sql.all<RevisionRow>(`SELECT ${COLUMNS} FROM "Revision" WHERE "id" IN (?)`, [
    states.map((state) => state.latestRevisionId),
  ]);
  const revisions = new Map(rows.map((row) => [row.id, row]));

  const befores: BeforeVerdict[] = [];
  const changes: StateChange[] = [];
  for (const before of states) {
    const revision = revisions.get(before.latestRevisionId);
    if (!revision || statusOf(before) === "withdrawn" || (before.pendingAt ?? revision.createdAt) > asOf)
      continue;
    // An administrator may think better of a rejection. What is public is taken down, not rejected.
    if (revision.verdict === judged.verdict || revision.verdict === "approved") continue;

    const { key, latestRevisionId, publishedRevisionId, pendingAt } = before;
    const { verdict, decidedAt, decidedBy, reason } = revision;
    befores.push({
      key,
      latestRevisionId,
      publishedRevisionId,
      pendingAt,
      verdict,
      decidedAt,
      decidedBy,
      reason,
    });
    const published = judged.verdict === "approved" ? latestRevisionId : publishedRevisionId;
    changes.push({ before, set: { pendingAt: null, publishedRevisionId: published } });
  }

  await tx.sql.update(
    "Revision",
    "id",
    befores.map((before) => toRow(before.latestRevisionId, judged)),
  );
  await changeDatasets(tx, changes);
  return befores;
}

/** Takes verdicts back, except where the record has changed or been judged again since. */
export async function revokeVerdicts(
  tx: Transaction,
  befores: BeforeVerdict[],
  given: Verdict,
  givenAt: number,
): Promise<void> {
  const keys = befores.map((before) => before.key);
  const states = new Map((await lockDatasets(tx, keys)).map((state) => [state.key, state]));
  const revisions = await tx.sql.all<RevisionRow>(
    `SELECT ${COLUMNS} FROM "Revision" WHERE "datasetKey" IN (?)`,
    [keys],
  );
  // Later revisions that changed only a date carry the same verdict, and lose it too.
  const covered = revisions.filter(
    (revision) => revision.verdict === given && revision.decidedAt === givenAt,
  );

  const restored: ReturnType<typeof toRow>[] = [];
  const changes: StateChange[] = [];
  for (const was of befores) {
    const before = states.get(was.key);
    const ids = covered.filter((revision) => revision.datasetKey === was.key).map((revision) => revision.id);
    if (!before || !(ids.includes(before.latestRevisionId) || ids.includes(before.publishedRevisionId ?? 0)))
      continue;

    restored.push(...ids.map((id) => toRow(id, was)));
    const pendingAt = ids.includes(before.latestRevisionId) ? was.pendingAt : before.pendingAt;
    const { publishedRevisionId } = ids.includes(before.publishedRevisionId ?? 0) ? was : before;
    const stillApproved = revisions.some(
      ({ id, verdict }) => id === publishedRevisionId && verdict === "approved",
    );
    changes.push({
      before,
      set: { publishedRevisionId: stillApproved ? publishedRevisionId : null, pendingAt },
    });
  }
  await tx.sql.update("Revision", "id", restored);
  await changeDatasets(tx, changes);
}
