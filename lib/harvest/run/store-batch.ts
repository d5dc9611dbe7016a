import type { Draft } from "@/lib/catalog/compare-records";
import { storeRevisions, type Stored } from "@/lib/catalog/store-revisions";
import type { RecordSummary } from "@/lib/catalog/stored-records";
import type { SqlRow } from "@/lib/db";
import { savePage } from "./job-pages";
import type { Known, PreparedBatch } from "./prepare-batch";
import type { Run } from "./run";

/** Skips are all counted, but a filter can skip millions, so only examples are listed. */
const EXAMPLES_PER_SKIP_REASON = 100;

/** Stores a batch together with the job's counts and checkpoint: all of it, or none. */
export async function storeBatch(run: Run, batch: PreparedBatch): Promise<void> {
  const { job, repository, progress } = run;
  const { drafts, known } = batch;
  const { listed, notes, deleted, dropped, unreadable } = sortItems(run, batch);
  const revised = new Set(drafts.map((draft) => draft.remoteId));
  const present = job.reimport ? [] : [...listed].filter((id) => !revised.has(id) && isMissed(known.get(id)));
  const stillThere = job.reimport || job.dryRun ? [] : unreadable;

  const { checkpoint } = progress;
  if (batch.sourceTime?.getTime() && !checkpoint.beganBySource && checkpoint.pages === 0) {
    Object.assign(checkpoint, { began: batch.sourceTime.toISOString(), beganBySource: true });
  }

  await run.lease.write(async (tx) => {
    // An administrator may tighten the policy in the middle of a long run.
    const [policy] = await tx.sql.all<{ id: string; review: string }>(
      `SELECT "id", "review" FROM "Repository" WHERE "id" = ?`,
      [repository.id],
    );
    if (stillThere.length > 0)
      await tx.sql.run(`UPDATE "Dataset" SET "heldAt" = NULL WHERE "key" IN (?)`, [stillThere]);
    const touched = job.dryRun
      ? foresee(drafts, present, known)
      : await storeRevisions(tx, {
          repository: policy ?? repository,
          jobId: job.id,
          drafts,
          present,
          seenAtSource: !job.reimport,
        });
    await tx.sql.insert(
      "JobRecord",
      touched.map((record) => ({ jobId: job.id, ...record })),
    );
    await tx.sql.insert("JobRecord", notes);
    if (batch.marks.length > 0) await savePage(tx, run, { marks: batch.marks, deleted, dropped });

    for (const { outcome } of touched) progress.counts[outcome]++;
    progress.counts.unchanged += listed.size - touched.length;
    progress.total =
      batch.total === undefined ? progress.total : Math.min(Math.round(batch.total) || 0, 2 ** 31 - 1);
    checkpoint.position = batch.position;
    await progress.save(tx, batch.marks.length > 0);
  });
}

const isMissed = (stored: RecordSummary | undefined): boolean =>
  (stored?.heldAt ?? stored?.withdrawnAt) != null;

interface Sorted {
  /** Remote ids of every dataset that the source still has. */
  listed: Set<string>;
  /** Rows for the job's list of skipped and failed records. */
  notes: SqlRow[];
  deleted: number[];
  dropped: number[];
  /** Held datasets whose record is listed after all, though it failed. */
  unreadable: number[];
}

function sortItems({ job, progress }: Run, { items, known }: PreparedBatch): Sorted {
  const sorted: Sorted = { listed: new Set(), notes: [], deleted: [], dropped: [], unreadable: [] };

  for (const item of items) {
    const stored = known.get(item.remoteId ?? "");
    const live = stored?.withdrawnAt === null && stored.takenDownAt === null;
    const note = (outcome: string, message: string, field?: string, trace?: string): void => {
      const about = { jobId: job.id, remoteId: item.remoteId ?? null, datasetKey: stored?.key ?? null };
      sorted.notes.push({ ...about, outcome, message, field: field ?? null, trace: trace ?? null });
    };

    if (item.kind === "deleted") {
      if (live) sorted.deleted.push(stored.key);
    } else if (item.kind === "failed") {
      progress.counts.failed++;
      if (stored?.heldAt) sorted.unreadable.push(stored.key);
      progress.checkpoint.unidentified ||= !item.remoteId;
      note("failed", item.message, item.field, item.trace);
    } else if (item.kind === "skipped") {
      if (progress.skip(item.reason) <= EXAMPLES_PER_SKIP_REASON) note("skipped", item.reason);
      if (live && !item.repeated) sorted.dropped.push(stored.key);
    } else if (item.kind === "listed" || stored) {
      sorted.listed.add(item.remoteId);
    }
  }
  return sorted;
}

type Foreseen = Pick<Stored, "outcome" | "remoteId" | "previousRevisionId" | "returned"> & {
  datasetKey: number | null;
  document: string | null;
};

/** What `storeRevisions` would report, with each document kept for the dry run's diffs. */
function foresee(drafts: Draft[], present: string[], known: Known): Foreseen[] {
  const describe = (remoteId: string, document: string | null): Foreseen => {
    const stored = known.get(remoteId);
    const returned = stored?.withdrawnAt != null;
    return {
      outcome: !stored || returned ? "added" : "updated",
      remoteId,
      datasetKey: stored?.key ?? null,
      previousRevisionId: stored?.latestRevisionId ?? null,
      returned,
      document,
    };
  };
  return [
    ...drafts.map((draft) => describe(draft.remoteId, draft.content.document)),
    ...present.map((remoteId) => describe(remoteId, null)).filter((record) => record.returned),
  ];
}
