import type { ListingEnd } from "@/lib/harvesters/harvester";
import { findHarvester } from "@/lib/harvesters/registry";
import { endJob, type Ending, type Problem } from "@/lib/jobs/end-job";
import { message } from "@/lib/messages/message";
import { AppError, SourceError, wordsOf } from "@/lib/model/errors";
import { cleanText } from "@/lib/model/text/clean-text";
import { storable } from "../report";
import { MAX_REREAD } from "./progress";
import type { Run } from "./run";
import { settleWithdrawals } from "./settle-withdrawals";

/** Covers records that the source stamps before it commits them, and clocks that disagree. */
const WATERMARK_OVERLAP_MS = 3_600_000;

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
export async function conclude(
  run: Run,
  { end, problem }: { end?: ListingEnd; problem?: Problem },
): Promise<void> {
  const { job, progress } = run;
  const { counts, checkpoint, report } = progress;
  if (end?.coverage === "incomplete")
    problem = { error: storable(end.reason), errorCode: "incomplete", remedy: "retry" };

  const complete = end?.coverage === "complete" && !checkpoint.unidentified;
  const absent = job.reimport ? 0 : await settleWithdrawals(run, { sound: !problem, complete });

  report.coverage = end?.coverage ?? "incomplete";
  if (problem) progress.log(message("harvest.log.nothingWithdrawn", { cause: problem.error }));
  else if (end?.coverage === "unproven")
    progress.log(message("harvest.log.nothingWithdrawn", { cause: end.reason }));
  else if (end?.coverage === "not-modified") progress.log(message("harvest.log.notModified"));
  else if (checkpoint.unidentified) progress.log(message("harvest.log.unidentified"));
  else progress.log(complete ? message("harvest.log.complete") : message("harvest.log.ended"));

  const gone =
    end && !problem && end.coverage !== "unproven"
      ? (checkpoint.plan.failed ?? []).filter(({ remoteId }) => !run.seen.has(remoteId))
      : [];
  if (gone.length > 0) progress.log(message("harvest.log.failedAreGone", { count: gone.length }));

  const listingWasSound = !problem;
  if (!problem && counts.failed > 0) {
    problem = {
      error: message("harvest.run.recordsFailed", { count: counts.failed }),
      errorCode: "records-failed",
      remedy: "source",
    };
  }

  const gotSomething =
    counts.added + counts.updated + counts.unchanged + counts.skipped + counts.withdrawn > 0;
  // An incremental run may list nothing but one bad record while the rest of the source is well.
  const sourceIsWell = listingWasSound && end?.coverage === "changes";
  const status = !problem ? "succeeded" : gotSomething || sourceIsWell ? "partial" : "failed";

  const isProven = listingWasSound && status !== "failed" && end && end.coverage !== "unproven";
  const learned = isProven && (await canRetryFailed(run)) ? whereNextRunStarts(run, end) : {};
  if (end?.memory !== undefined && end.coverage !== "incomplete") learned.memory = JSON.stringify(end.memory);
  // A record that comes back need not look changed, so the run after a disappearance lists everything.
  if (absent > 0 || counts.held > 0) learned.lastCompleteAt = null;

  await run.lease.write(async (tx) => {
    await progress.save(tx);
    await endJob(tx, job.id, { status, problem, learned });
  });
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
