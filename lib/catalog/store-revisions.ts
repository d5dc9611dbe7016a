import { randomUUID } from "node:crypto";
import type { SqlRow, Transaction } from "@/lib/db";
import { writeEntries } from "@/lib/search/write-entries";
import type { Draft } from "./compare-records";
import { changeDatasets, REINSTATEMENT, toDate, type StateChange } from "./dataset-state";
import { judgeRevision } from "./judge-revision";
import { readStoredRecords, type StoredRecord } from "./stored-records";

/** A shared lock, held from when revisions that may need review are stamped until they are committed. */
export const ARRIVALS = "arrivals";

export interface StoreRequest {
  repository: { id: string; review: string };
  jobId?: string;
  drafts: readonly Draft[];
  /** Remote ids of unchanged records that were held or withdrawn, and that the source has again. */
  present?: readonly string[];
  /** A re-import has not seen the source, so it ends no hold. */
  seenAtSource: boolean;
}

/** What happened to one dataset, with what it takes to undo that. */
export interface Stored {
  outcome: "added" | "updated";
  remoteId: string;
  datasetKey: number;
  revisionId: number;
  previousRevisionId: number | null;
  previousPublishedId: number | null;
  returned: boolean;
}

/** Saves drafts as revisions, and publishes those that need no review. The caller holds the repository's lock. */
export async function storeRevisions(tx: Transaction, request: StoreRequest): Promise<Stored[]> {
  const { repository, drafts, present = [] } = request;
  const remoteIds = [...drafts.map((draft) => draft.remoteId), ...present];
  if (remoteIds.length === 0) return [];

  // Read again under the lock: an administrator may have acted since the drafts were made.
  const known = await readStoredRecords(tx.sql, repository.id, remoteIds);
  if (repository.review !== "none") await tx.sql.lock(ARRIVALS, "shared");
  const now = new Date();
  const revisionIds = await tx.sql.reserveIds("Revision", "id", drafts.length);
  const keys = (await tx.sql.reserveIds("Dataset", "key", remoteIds.length - known.size)).reverse();

  const stored: Stored[] = [];
  const revisions: SqlRow[] = [];
  const datasets: SqlRow[] = [];
  const entries: Parameters<typeof writeEntries>[1][number][] = [];
  const changes: StateChange[] = [];
  const seen = request.seenAtSource ? REINSTATEMENT : {};

  for (const [index, draft] of drafts.entries()) {
    const { remoteId, document, terms } = draft;
    const before = known.get(remoteId);
    if (before && before.takenDownAt !== null) continue;

    const id = revisionIds[index] as number;
    const datasetKey = before?.key ?? (keys.pop() as number);
    const { verdict, decidedAt, decidedBy, reason, pendingAt } = judgeRevision(
      draft,
      before,
      repository.review,
      now.getTime(),
    );
    const approved = verdict === "approved";
    revisions.push({
      id,
      datasetKey,
      jobId: request.jobId ?? null,
      createdAt: now,
      verdict,
      decidedAt: toDate(decidedAt),
      decidedBy,
      reason,
      ...draft.content,
    });
    stored.push(describe(remoteId, datasetKey, id, before, request.seenAtSource));

    if (before) {
      const publishedRevisionId = approved ? id : before.publishedRevisionId;
      const set = { ...seen, latestRevisionId: id, publishedRevisionId, pendingAt };
      changes.push({ before, set, document: approved ? document : undefined });
      continue;
    }

    const datasetId = timeOrderedId(now);
    datasets.push({
      key: datasetKey,
      id: datasetId,
      repositoryId: repository.id,
      remoteId,
      latestRevisionId: id,
      publishedRevisionId: approved ? id : null,
      pendingAt: toDate(pendingAt),
      createdAt: now,
    });
    if (approved)
      entries.push({
        datasetKey,
        datasetId,
        repositoryId: repository.id,
        remoteId,
        document,
        terms,
        isNew: true,
      });
  }

  for (const remoteId of present) {
    const before = known.get(remoteId);
    if (!before || before.takenDownAt !== null) continue;
    changes.push({ before, set: seen });
    if (before.withdrawnAt !== null)
      stored.push(describe(remoteId, before.key, before.latestRevisionId, before, true));
  }

  await tx.sql.insert("Dataset", datasets);
  await tx.sql.insert("Revision", revisions);
  await changeDatasets(tx, changes);
  if (entries.length > 0) await writeEntries(tx, entries);
  return stored;
}

function describe(
  remoteId: string,
  datasetKey: number,
  revisionId: number,
  before: StoredRecord | undefined,
  seenAtSource: boolean,
): Stored {
  const returned = seenAtSource && before?.withdrawnAt != null;
  return {
    outcome: !before || returned ? "added" : "updated",
    remoteId,
    datasetKey,
    revisionId,
    previousRevisionId: before?.latestRevisionId ?? null,
    previousPublishedId: before?.publishedRevisionId ?? null,
    returned,
  };
}

/** A version 7 UUID, from Node's pooled randomness. Ids that rise with time keep inserts at the index's end. */
function timeOrderedId(now: Date): string {
  const time = now.getTime().toString(16).padStart(12, "0");
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}
