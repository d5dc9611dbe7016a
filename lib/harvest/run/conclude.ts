import type { Gap, ListingEnd, Words } from "@/lib/harvesters/harvester";
import { findHarvester } from "@/lib/harvesters/registry";
import { endJob, type Ending, type Problem } from "@/lib/jobs/end-job";
import { message, sentences } from "@/lib/messages/message";
import { AppError, SourceError, wordsOf } from "@/lib/model/errors";
import { cleanText } from "@/lib/model/text/clean-text";
import { storable } from "../report";
import { type Absences, absentDatasets } from "./absent-datasets";
import { MAX_REREAD } from "./progress";
import type { Run } from "./run";
import { settleWithdrawals } from "./settle-withdrawals";
import { saveLedger } from "./stored-ledger";

/** Covers records that the source stamps before it commits them, and clocks that disagree. */
const WATERMARK_OVERLAP_MS = 3_600_000;
const MAX_LOGGED_GAPS = 50;

export function problemOf(error: unknown): Problem {
  const trace = error instanceof Error ? cleanText(error.stack) : undefined;
  const words = storable(wordsOf(error));
  if (error instanceof SourceError)
    return { error: words, errorCode: error.code, remedy: error.remedy, trace };
  if (error instanceof AppError) return { error: words, errorCode: "settings", remedy: "settings", trace };
  return {
    error: message("harvest.run.unexpected", { cause: words }),
    errorCode: "unexpected",
    remedy: "retry",
    trace,
  };
}

/** Acts on how the listing ended: withdraws what is proven gone, then ends the job. */
export async function conclude(run: Run, outcome: { end?: ListingEnd; problem?: Problem }): Promise<void> {
  const { job, progress, ledger } = run;
  const { counts, checkpoint, report } = progress;
  const { end } = outcome;
  const gaps = end?.gaps ?? [];
  const broke = end?.coverage === "incomplete" ? brokeOff(end.reason) : outcome.problem;

  const absences = end?.coverage === "complete" ? await absentDatasets(run, gaps) : undefined;
  const absent = absences?.gone.map(({ key }) => key) ?? [];
  const isWhole = absences !== undefined && gaps.length === 0 && !checkpoint.unnamed?.length;
  if (!job.reimport) await settleWithdrawals(run, { sound: !broke, absent, isWhole });

  report.coverage = end && gaps.length === 0 ? end.coverage : "incomplete";
  if (end?.coverage === "unproven") report.doubt = storable(end.reason);
  logEnd(run, end, broke, absences);

  const problem = broke ?? gapsProblem(gaps) ?? recordsProblem(counts.failed);
  const gotSomething =
    counts.added + counts.updated + counts.unchanged + counts.skipped + counts.withdrawn > 0;
  // An incremental run may list nothing but one bad record while the rest of the source is well.
  const sourceIsWell = !broke && end?.coverage === "changes";
  const status = !problem ? "succeeded" : gotSomething || sourceIsWell ? "partial" : "failed";

  const isProven = !broke && status !== "failed" && end && end.coverage !== "unproven";
  const learned = isProven && (await canRetryFailed(run)) ? whereNextRunStarts(run, end) : {};
  if (end?.memory !== undefined && end.coverage !== "incomplete") learned.memory = JSON.stringify(end.memory);
  // A record that comes back need not look changed, so the run after a disappearance lists everything.
  if ((absent.length > 0 && !checkpoint.namedAll) || counts.held > 0) learned.lastCompleteAt = null;
  if (absences)
    Object.assign(ledger.facts, { unnamed: checkpoint.unnamed ?? [], shadowed: absences.shadowed });

  await run.lease.write(async (tx) => {
    await progress.save(tx);
    if (!job.dryRun && !job.reimport)
      await saveLedger(tx, job.repositoryId, ledger, isWhole ? run.seen : undefined);
    await endJob(tx, job.id, { status, problem, learned });
  });
}

function brokeOff(reason: Words): Problem {
  return { error: storable(reason), errorCode: "incomplete", remedy: "retry" };
}

/** A part that may answer next time makes it a failed run, which is soon tried again. A locked one does not. */
function gapsProblem(gaps: readonly Gap[]): Problem | undefined {
  const gap = gaps.find(({ remedy }) => remedy === "retry") ?? gaps[0];
  if (!gap) return undefined;
  const reason = storable(gap.reason);
  return {
    error:
      gaps.length > 1
        ? sentences(reason, message("harvest.run.moreGaps", { count: gaps.length - 1 }))
        : reason,
    errorCode: gap.remedy === "retry" ? "incomplete" : "parts-unread",
    remedy: gap.remedy,
  };
}

function recordsProblem(count: number): Problem | undefined {
  if (count === 0) return undefined;
  return {
    error: message("harvest.run.recordsFailed", { count }),
    errorCode: "records-failed",
    remedy: "source",
  };
}

function logEnd(
  { progress, seen }: Run,
  end: ListingEnd | undefined,
  broke: Problem | undefined,
  absences: Absences | undefined,
): void {
  const gaps = end?.gaps ?? [];
  for (const { reason } of gaps.slice(0, MAX_LOGGED_GAPS)) progress.log(storable(reason));

  const doubt = broke?.error ?? progress.report.doubt;
  if (doubt) return progress.log(message("harvest.log.nothingWithdrawn", { cause: doubt }));

  if (end?.coverage === "not-modified") progress.log(message("harvest.log.notModified"));
  else progress.log(message(absences && gaps.length === 0 ? "harvest.log.complete" : "harvest.log.ended"));
  if (absences?.inGaps) progress.log(message("harvest.log.keptInGaps", { count: absences.inGaps }));
  if (absences?.shadowed.length)
    progress.log(message("harvest.log.keptAsUnnamed", { count: absences.shadowed.length }));

  const gone = progress.checkpoint.plan.failed?.filter(({ remoteId }) => !seen.has(remoteId)) ?? [];
  if (gone.length > 0 && gaps.length === 0)
    progress.log(message("harvest.log.failedAreGone", { count: gone.length }));
}

/** Whether the next run can come back to each record that failed without listing everything. */
async function canRetryFailed({ job, progress: { counts, checkpoint } }: Run): Promise<boolean> {
  if (counts.failed === 0) return true;
  const harvester = await findHarvester(job.protocol).catch(() => undefined);
  const named = checkpoint.failed?.length ?? 0;
  return harvester?.listsFailed
    ? named < MAX_REREAD
    : harvester?.reread !== undefined && named === counts.failed;
}

function whereNextRunStarts({ job, progress }: Run, end: ListingEnd): NonNullable<Ending["learned"]> {
  const { began, plan, failed = [] } = progress.checkpoint;
  const validators = end.validators ?? (end.coverage === "not-modified" ? plan.validators : undefined);
  return {
    watermark: new Date(Date.parse(began) - WATERMARK_OVERLAP_MS),
    // A 304 would hide a record that has been mended under the same ETag, and pass over one that has not.
    validators: validators && progress.counts.failed === 0 ? JSON.stringify(validators) : null,
    failedRecords: failed.length > 0 ? JSON.stringify(failed) : null,
    lastCompleteAt: end.coverage === "complete" && !plan.since ? job.startedAt : undefined,
  };
}
