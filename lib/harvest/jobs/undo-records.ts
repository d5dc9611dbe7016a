import {
  changeDatasets,
  type DatasetState,
  lockDatasets,
  REINSTATEMENT,
  type StateChange,
  withdrawal,
} from "@/lib/catalog/dataset-state";
import { recordVerdicts, UNJUDGED } from "@/lib/catalog/judge-revision";
import type { Rows, Transaction } from "@/lib/db";

type Verdicts = Map<number, string>;

/** Puts back the datasets of some of a run's records, and returns the keys of those that it changed. */
export async function undoRecords(tx: Transaction, job: Rows.Job, ids: number[]): Promise<number[]> {
  const records = await tx.jobRecord.findMany({ where: { id: { in: ids } } });
  const locked = await lockDatasets(
    tx,
    records.flatMap((record) => record.datasetKey ?? []),
  );
  const states = new Map(locked.map((state) => [state.key, state]));
  const revisions = await tx.revision.findMany({
    where: {
      id: {
        in: records.flatMap((record) => [
          record.revisionId ?? 0,
          record.previousRevisionId ?? 0,
          record.previousPublishedId ?? 0,
        ]),
      },
    },
    select: { id: true, verdict: true, decidedAt: true, decidedBy: true, reason: true, decisionId: true },
  });
  const verdicts: Verdicts = new Map(revisions.map(({ id, verdict }) => [id, verdict]));

  const changes = records.flatMap((record): StateChange[] => {
    const before = states.get(record.datasetKey ?? 0);
    if (before?.takenDownAt !== null) return [];
    const set = record.revisionId
      ? earlierRevision(record, before, verdicts)
      : reinstatement(record, before, job);
    return set ? [{ before, set }] : [];
  });

  const discarded = changes.flatMap(({ before: { latestRevisionId: id }, set }) =>
    (set.latestRevisionId ?? id) === id ? [] : id,
  );
  const waitingAgain = changes.flatMap(({ set }) => (set.pendingAt && set.latestRevisionId) || []);
  await recordVerdicts(tx, [
    ...revisions
      .filter(({ id }) => discarded.includes(id))
      .map((revision) => ({ ...revision, verdict: "undone" })),
    ...waitingAgain.map((id) => ({ id, ...UNJUDGED })),
  ]);
  await changeDatasets(tx, changes);
  return changes.map(({ before }) => before.key);
}

function reinstatement(
  { outcome }: Rows.JobRecord,
  state: DatasetState,
  job: Rows.Job,
): StateChange["set"] | undefined {
  const began = job.startedAt ?? job.queuedAt;
  // A hold that an earlier run began is that run's to answer for.
  if (outcome === "held") return state.heldAt !== null && state.heldAt >= began ? REINSTATEMENT : undefined;
  // "undo" means that it came back in a later run, which has been undone too.
  return state.withdrawnBy === "source" || state.withdrawnBy === "undo" ? REINSTATEMENT : undefined;
}

function earlierRevision(
  record: Rows.JobRecord,
  state: DatasetState,
  verdicts: Verdicts,
): StateChange["set"] | undefined {
  if (state.latestRevisionId !== record.revisionId) return undefined;
  const latestRevisionId = record.previousRevisionId ?? state.latestRevisionId;
  if (latestRevisionId === state.latestRevisionId && state.withdrawnBy === "undo") return undefined;

  const wasPublic = verdicts.get(record.previousPublishedId ?? 0) === "approved";
  const publishedRevisionId = wasPublic ? record.previousPublishedId : null;
  // An approval that came with the run, or after it, goes with it.
  const waits = latestRevisionId !== publishedRevisionId && verdicts.get(latestRevisionId) !== "rejected";
  return {
    // What the run added is withdrawn, not deleted, so a later run gives it the same URL again.
    ...(record.outcome === "added" && withdrawal("undo")),
    latestRevisionId,
    publishedRevisionId,
    pendingAt: waits ? new Date() : null,
  };
}
