import { changeDatasets, lockDatasets, withdrawal } from "@/lib/catalog/dataset-state";
import { chunks } from "@/lib/catalog/in-batches";
import { db, sql } from "@/lib/db";
import type { Run } from "./run";

const HOLD_SHARE = 0.2;
const HOLD_AT_LEAST = 5;
const SCAN_SIZE = 5000;

const LIVE = { withdrawnAt: null, takenDownAt: null };

/** Whether losing this many of a repository's datasets looks more like an accident than an edit. */
export function needsHold(missing: number, before: number): boolean {
  return missing >= before || (missing >= HOLD_AT_LEAST && missing > before * HOLD_SHARE);
}

export interface Evidence {
  /** The listing ended well, so a record that now fails the filter really does. */
  sound: boolean;
  /** It named every record, so one that it did not name is gone. */
  complete: boolean;
}

/** Withdraws or holds what the source no longer has. Returns how many were merely absent from its listing. */
export async function settleWithdrawals(run: Run, { sound, complete }: Evidence): Promise<number> {
  const { job, repository, progress } = run;
  const absent = complete ? await absentKeys(run) : [];
  const missing = [...run.deleted, ...(sound ? run.dropped : []), ...absent];

  if (missing.length > 0) {
    const live = await db.dataset.count({ where: { repositoryId: repository.id, ...LIVE } });
    progress.checkpoint.hold ??= needsHold(missing.length, job.dryRun ? live : live - progress.counts.added);

    const settled = await sql.all<{ datasetKey: number }>(
      `SELECT "datasetKey" FROM "JobRecord" WHERE "jobId" = ? AND "outcome" IN ('withdrawn', 'held')`,
      [job.id],
    );
    const done = new Set(settled.map((record) => record.datasetKey));
    for (const keys of chunks(missing.filter((key) => !done.has(key)))) await settleBatch(run, keys);
  }

  if (complete && !job.dryRun) {
    const { added, updated, unchanged } = progress.counts;
    const inCatalog = await db.dataset.count({ where: { repositoryId: repository.id, ...LIVE } });
    progress.report.census = { atSource: added + updated + unchanged, inCatalog };
  }
  return absent.length;
}

export async function absentKeys({ repository, ledger }: Run): Promise<number[]> {
  const absent: number[] = [];
  for (let after = ""; ;) {
    const rows = await sql.all<{ key: number; remoteId: string }>(
      `SELECT "key", "remoteId" FROM "Dataset"
       WHERE "repositoryId" = ? AND "remoteId" > ? AND "withdrawnAt" IS NULL AND "takenDownAt" IS NULL
       ORDER BY "remoteId" LIMIT ?`,
      [repository.id, after, SCAN_SIZE],
    );
    for (const row of rows) if (!ledger.has(row.remoteId)) absent.push(row.key);
    const last = rows[SCAN_SIZE - 1];
    if (!last) return absent;
    after = last.remoteId;
  }
}

async function settleBatch({ job, lease, progress, deleted, dropped }: Run, keys: number[]): Promise<void> {
  await lease.write(async (tx) => {
    const states = (await lockDatasets(tx, keys)).filter(
      (state) => (state.withdrawnAt ?? state.takenDownAt) === null,
    );
    // A hold is an administrator's to end, even once the share that is missing has become small.
    const verdicts = states.map((before) => ({
      before,
      held: progress.checkpoint.hold || before.heldAt !== null,
    }));

    if (!job.dryRun) {
      const heldAt = Date.now();
      await changeDatasets(
        tx,
        verdicts.map(({ before, held }) => ({
          before,
          set: held ? { heldAt: before.heldAt ?? heldAt } : withdrawal("source"),
        })),
      );
    }

    const why = (key: number): string => {
      if (deleted.has(key)) return "The source says that it was deleted.";
      return dropped.has(key)
        ? "Its record no longer counts as a dataset."
        : "The source no longer lists it.";
    };
    await tx.sql.insert(
      "JobRecord",
      verdicts.map(({ before, held }) => ({
        jobId: job.id,
        outcome: held ? "held" : "withdrawn",
        remoteId: before.remoteId,
        datasetKey: before.key,
        previousRevisionId: before.latestRevisionId,
        message: why(before.key),
      })),
    );
    for (const { held } of verdicts) progress.counts[held ? "held" : "withdrawn"]++;
    await progress.save(tx, true);
  });
}
