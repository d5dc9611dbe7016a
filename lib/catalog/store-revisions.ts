import { v7 as timeOrderedId } from "uuid";
import type { NewRow, Transaction } from "@/lib/db";
import { DOCUMENT_VERSION } from "@/lib/model/dataset/version";
import { type EntryChange, writeEntries } from "@/lib/search/write-entries";
import type { Draft } from "./compare-records";
import { changeDatasets, REINSTATEMENT, type StateChange } from "./dataset-state";
import { isPublic } from "./dataset-status";
import { judgeRevision, type Similarity, recordVerdicts, returnsUnreviewed } from "./judge-revision";
import { type Fold, foldRevisions } from "./revision-content";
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
  const known = await readStoredRecords(tx.query, repository.id, remoteIds);
  if (repository.review !== "none") await tx.sql.lock(ARRIVALS, "shared");
  const now = new Date();
  const revisionIds = await tx.sql.reserveIds("Revision", "id", drafts.length);
  const keys = (await tx.sql.reserveIds("Dataset", "key", remoteIds.length - known.size)).reverse();

  const stored: Stored[] = [];
  const revisions: NewRow<"Revision">[] = [];
  const datasets: NewRow<"Dataset">[] = [];
  const entries: EntryChange[] = [];
  const changes: StateChange[] = [];
  const folds: (Fold & { baseId: number })[] = [];
  const seen = request.seenAtSource ? REINSTATEMENT : {};

  for (const [index, draft] of drafts.entries()) {
    const { remoteId, document } = draft;
    const before = known.get(remoteId);
    if (before && before.takenDownAt !== null) continue;

    const id = revisionIds[index] as number;
    const datasetKey = before?.key ?? (keys.pop() as number);
    const { judgement, pendingAt } = judgeRevision(
      similarityOf(draft, before),
      before,
      repository.review,
      now,
    );
    const approved = judgement.verdict === "approved";
    revisions.push({
      id,
      datasetKey,
      jobId: request.jobId ?? null,
      createdAt: now,
      ...judgement,
      ...draft.content,
    });
    stored.push(describe(remoteId, datasetKey, id, before, request.seenAtSource));

    if (before) {
      const publishedRevisionId = approved ? id : before.publishedRevisionId;
      const set = { ...seen, latestRevisionId: id, publishedRevisionId, pendingAt };
      const hasSameWords = isPublic(before) && draft.fold?.id === before.publishedRevisionId;
      changes.push({ before, set, ...(approved && { document, hasSameWords }) });
      if (draft.fold?.id === before.latestRevisionId && draft.fold.id !== publishedRevisionId)
        folds.push({ ...draft.fold, baseId: id });
      continue;
    }

    datasets.push({
      key: datasetKey,
      // Ids that rise with time keep inserts at the end of their index, and sort as `createdAt` does.
      id: timeOrderedId({ msecs: now.getTime() }),
      repositoryId: repository.id,
      remoteId,
      latestRevisionId: id,
      publishedRevisionId: approved ? id : null,
      pendingAt,
      createdAt: now,
      documentVersion: DOCUMENT_VERSION,
    });
    if (approved) entries.push({ datasetKey, repositoryId: repository.id, remoteId, document, isNew: true });
  }

  for (const remoteId of present) {
    const before = known.get(remoteId);
    if (!before || before.takenDownAt !== null) continue;
    changes.push({ before, set: { ...seen, ...(await rejudge(tx, before, repository.review, now)) } });
    if (before.withdrawnAt !== null)
      stored.push(describe(remoteId, before.key, before.latestRevisionId, before, true));
  }

  await tx.sql.insert("Dataset", datasets);
  await foldRevisions(tx, folds);
  await tx.sql.insert("Revision", revisions);
  await changeDatasets(tx, changes);
  if (entries.length > 0) await writeEntries(tx, entries);
  return stored;
}

function similarityOf({ content, remaps }: Draft, stored: StoredRecord | undefined): Similarity {
  if (!stored) return {};
  return {
    onlyDates: content.contentHash === stored.contentHash,
    isSameRecord: remaps === stored.latestRevisionId,
    isBackToPublic: content.contentHash === stored.publishedContentHash,
  };
}

async function rejudge(
  tx: Transaction,
  before: StoredRecord,
  policy: string,
  now: Date,
): Promise<StateChange["set"]> {
  if (!returnsUnreviewed(before)) return {};
  const { judgement, pendingAt } = judgeRevision({}, before, policy, now);
  if (pendingAt) return { pendingAt };
  await recordVerdicts(tx, [{ id: before.latestRevisionId, ...judgement }]);
  return { pendingAt, publishedRevisionId: before.latestRevisionId };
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
