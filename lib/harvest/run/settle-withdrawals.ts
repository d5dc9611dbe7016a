import { changeDatasets, lockDatasets, withdrawal } from "@/lib/catalog/dataset-state";
import { IS_LIVE, isLive } from "@/lib/catalog/dataset-status";
import { db, query } from "@/lib/db";
import { chunks } from "@/lib/db/in-batches";
import { message, type Message } from "@/lib/messages/message";
import { toStored } from "@/lib/messages/stored";
import type { Run } from "./run";

const HOLD_SHARE = 0.2;
const HOLD_AT_LEAST = 5;

/** Whether losing this many of a repository's datasets looks more like an accident than an edit. */
export function needsHold(missing: number, before: number): boolean {
  return missing > before / 2 || (missing >= HOLD_AT_LEAST && missing > before * HOLD_SHARE);
}

export interface Evidence {
  /** The listing ended well, so a record that now fails the filter really does. */
  sound: boolean;
  /** Keys of the datasets that a complete listing lacks. */
  absent: number[];
  /** It named every record of the source, so the two sides can be counted against each other. */
  isWhole: boolean;
}

/** Withdraws or holds what the source no longer has. */
export async function settleWithdrawals(run: Run, { sound, absent, isWhole }: Evidence): Promise<void> {
  const { job, repository, progress } = run;
  const missing = [...run.deleted, ...(sound ? run.dropped : []), ...absent];

  if (missing.length > 0) {
    const live = await db.dataset.count({ where: { repositoryId: repository.id, ...IS_LIVE } });
    progress.checkpoint.hold ??= needsHold(missing.length, job.dryRun ? live : live - progress.counts.added);

    const settled = await query
      .selectFrom("JobRecord")
      .select("datasetKey")
      .where("jobId", "=", job.id)
      .where("outcome", "in", ["withdrawn", "held"])
      .execute();
    const done = new Set(settled.map((record) => record.datasetKey));
    for (const keys of chunks(missing.filter((key) => !done.has(key)))) await settleBatch(run, keys);
  }

  if (isWhole && !job.dryRun) {
    const { added, updated, unchanged } = progress.counts;
    const inCatalog = await db.dataset.count({ where: { repositoryId: repository.id, ...IS_LIVE } });
    progress.report.census = { atSource: added + updated + unchanged, inCatalog };
  }
}

async function settleBatch({ job, lease, progress, deleted, dropped }: Run, keys: number[]): Promise<void> {
  await lease.write(async (tx) => {
    const states = (await lockDatasets(tx, keys)).filter(isLive);
    // A hold is an administrator's to end, even once the share that is missing has become small.
    const verdicts = states.map((before) => ({
      before,
      held: progress.checkpoint.hold || before.heldAt !== null,
    }));

    if (!job.dryRun) {
      const heldAt = new Date();
      await changeDatasets(
        tx,
        verdicts.map(({ before, held }) => ({
          before,
          set: held ? { heldAt: before.heldAt ?? heldAt } : withdrawal("source"),
        })),
      );
    }

    const why = (key: number): Message => {
      if (deleted.has(key)) return message("harvest.withdrawal.deleted");
      return dropped.has(key)
        ? message("harvest.withdrawal.noLongerADataset")
        : message("harvest.withdrawal.unlisted");
    };
    await tx.sql.insert(
      "JobRecord",
      verdicts.map(({ before, held }) => ({
        jobId: job.id,
        outcome: held ? "held" : "withdrawn",
        remoteId: before.remoteId,
        datasetKey: before.key,
        previousRevisionId: before.latestRevisionId,
        message: toStored(why(before.key)),
      })),
    );
    // Added to the row, not copied from memory: an administrator may be confirming the first holds already.
    const held = verdicts.filter((verdict) => verdict.held).length;
    const counted = await tx.job.update({
      where: { id: job.id },
      data: { held: { increment: held }, withdrawn: { increment: verdicts.length - held } },
      select: { held: true, withdrawn: true },
    });
    Object.assign(progress.counts, counted);
    await progress.save(tx);
  });
}
