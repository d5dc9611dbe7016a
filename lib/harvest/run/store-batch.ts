import type { Draft } from "@/lib/catalog/compare-records";
import { changeDatasets, lockDatasets } from "@/lib/catalog/dataset-state";
import { isLive } from "@/lib/catalog/dataset-status";
import { storeRevisions, type Stored } from "@/lib/catalog/store-revisions";
import type { RecordSummary } from "@/lib/catalog/stored-records";
import type { NewRow, Transaction } from "@/lib/db";
import type { Message } from "@/lib/messages/message";
import { toStored } from "@/lib/messages/stored";
import type { Item } from "../listing/import-entry";
import { countFault } from "../report";
import { savePage } from "./job-pages";
import type { Known, PreparedBatch } from "./prepare-batch";
import type { Run } from "./run";

/** Skips are all counted, but a filter can skip millions, so only examples are listed. */
const EXAMPLES_PER_SKIP_REASON = 100;

/** Stores a batch together with the job's counts and checkpoint: all of it, or none. */
export async function storeBatch(run: Run, batch: PreparedBatch): Promise<void> {
  const { job, repository, progress } = run;
  const { drafts, known } = batch;
  const { listed, deleted, dropped, unreadable } = sortItems(batch);
  const revised = new Set(drafts.map((draft) => draft.remoteId));
  const present = job.reimport ? [] : [...listed].filter((id) => !revised.has(id) && isMissed(known.get(id)));

  await run.lease.write(
    async (tx) => {
      // An administrator may tighten the policy in the middle of a long run.
      const policy = await tx.query
        .selectFrom("Repository")
        .select(["id", "review"])
        .where("id", "=", repository.id)
        .executeTakeFirstOrThrow();
      if (!job.reimport && !job.dryRun) await endHolds(tx, unreadable);
      const touched = job.dryRun
        ? dryRunRecords(drafts, present, known)
        : await storeRevisions(tx, {
            repository: policy,
            jobId: job.id,
            drafts,
            present,
            seenAtSource: !job.reimport,
          });
      await tx.sql.insert(
        "JobRecord",
        touched.map((record) => ({ jobId: job.id, ...record })),
      );
      await tx.sql.insert("JobRecord", countFaults(run, batch, listed));

      const { checkpoint } = progress;
      if (batch.sourceTime?.getTime() && !checkpoint.beganBySource && checkpoint.pages === 0) {
        Object.assign(checkpoint, { began: batch.sourceTime.toISOString(), beganBySource: true });
      }
      if (batch.marks.length > 0) await savePage(tx, run, { marks: batch.marks, deleted, dropped });

      for (const { outcome } of touched) progress.counts[outcome]++;
      progress.counts.unchanged += listed.size - touched.length;
      progress.total =
        batch.total === undefined ? progress.total : Math.min(Math.round(batch.total) || 0, 2 ** 31 - 1);
      checkpoint.position = batch.position;
      await progress.save(tx);
    },
    { advanced: batch.marks.length > 0 },
  );
}

async function endHolds(tx: Transaction, keys: number[]): Promise<void> {
  if (keys.length === 0) return;
  const held = await lockDatasets(tx, keys);
  await changeDatasets(
    tx,
    held.map((before) => ({ before, set: { heldAt: null } })),
  );
}

const isMissed = (stored: RecordSummary | undefined): boolean =>
  (stored?.heldAt ?? stored?.withdrawnAt) != null;

type Faulty = Omit<Extract<Item, { kind: "failed" }>, "kind" | "message"> & { kind: "failed" | "skipped" };

interface Sorted {
  /** Remote ids of every dataset that the source still has. */
  listed: Set<string>;
  deleted: number[];
  dropped: number[];
  /** Held datasets whose record is listed after all, though it failed. */
  unreadable: number[];
}

function sortItems({ items, known }: PreparedBatch): Sorted {
  const sorted: Sorted = { listed: new Set(), deleted: [], dropped: [], unreadable: [] };
  for (const item of items) {
    const stored = known.get(item.remoteId ?? "");
    if (item.kind === "deleted") {
      if (stored && isLive(stored)) sorted.deleted.push(stored.key);
    } else if (item.kind === "failed") {
      if (stored?.heldAt) sorted.unreadable.push(stored.key);
    } else if (item.kind === "skipped") {
      if (stored && isLive(stored) && !item.stays) sorted.dropped.push(stored.key);
    } else if (item.kind === "listed" || stored) {
      sorted.listed.add(item.remoteId);
    }
  }
  return sorted;
}

/** Counts a batch's failures, skips and warnings, and returns the rows that list them in the job's history. */
function countFaults(
  { job, progress }: Run,
  { items, warnings, known }: PreparedBatch,
  listed: ReadonlySet<string>,
): NewRow<"JobRecord">[] {
  // The report outlives an erasure, so it keeps none of a record's text.
  for (const { reason, remoteId, trail } of warnings) {
    if (listed.has(remoteId))
      countFault(progress.report.warnings, reason, () => ({ ...trail(), title: null, excerpt: null }));
  }

  const rows: NewRow<"JobRecord">[] = [];
  const note = ({ kind, remoteId, field, trace, trail }: Faulty, message: Message): void => {
    rows.push({
      jobId: job.id,
      remoteId: remoteId ?? null,
      datasetKey: known.get(remoteId ?? "")?.key ?? null,
      outcome: kind,
      message: toStored(message),
      field: field ?? null,
      trace: trace ?? null,
      title: trail?.title ?? null,
      place: trail?.place ? toStored(trail.place) : null,
      excerpt: trail?.excerpt ?? null,
    });
  };
  for (const item of items) {
    if (item.kind === "failed") {
      progress.fail(item);
      note(item, item.message);
    } else if (item.kind === "skipped" && progress.skip(item.reason) <= EXAMPLES_PER_SKIP_REASON) {
      note({ kind: item.kind, remoteId: item.remoteId }, item.reason);
    }
  }
  return rows;
}

type DryRunRecord = Pick<Stored, "outcome" | "remoteId" | "previousRevisionId" | "returned"> & {
  datasetKey: number | null;
  document: string | null;
};

/** What `storeRevisions` would report, with each document kept for the dry run's diffs. */
function dryRunRecords(drafts: Draft[], present: string[], known: Known): DryRunRecord[] {
  const describe = (remoteId: string, document: string | null): DryRunRecord => {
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
