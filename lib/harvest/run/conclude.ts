import type { ListingEnd } from "@/lib/harvesters/harvester";
import { cleanText } from "@/lib/model/clean-text";
import { plural } from "@/lib/model/count-words";
import { AppError, messageOf, SourceError } from "@/lib/model/errors";
import { endJob, type Ending, type Problem } from "@/lib/queue/end-job";
import { sentence } from "../listing/import-entry";
import type { Run } from "./run";
import { settleWithdrawals } from "./settle-withdrawals";

/** Covers records that the source stamps before it commits them, and clocks that disagree. */
const WATERMARK_OVERLAP_MS = 3_600_000;

export function problemOf(error: unknown): Problem {
  const trace = error instanceof Error ? cleanText(error.stack) : undefined;
  const message = sentence(messageOf(error));
  if (error instanceof SourceError)
    return { error: message, errorCode: error.code, remedy: error.remedy, trace };
  if (error instanceof AppError) return { error: message, errorCode: "settings", remedy: "settings", trace };
  return {
    error: sentence(`The source's reply could not be read: ${message}`),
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
    problem = { error: sentence(end.reason), errorCode: "incomplete", remedy: "retry" };

  const complete = end?.coverage === "complete" && !checkpoint.unidentified;
  const absent = job.reimport ? 0 : await settleWithdrawals(run, { sound: !problem, complete });

  report.coverage = end?.coverage ?? "incomplete";
  if (problem) progress.log(`${problem.error} Nothing is withdrawn for being absent.`);
  else if (end?.coverage === "unproven") progress.log(`${end.reason} Nothing is withdrawn for being absent.`);
  else if (end?.coverage === "not-modified") progress.log("The source says that nothing has changed.");
  else if (checkpoint.unidentified)
    progress.log("Some records have no identifier, so nothing is withdrawn for being absent.");
  else progress.log(complete ? "The listing is complete." : "The listing has ended.");

  if (!problem && counts.failed > 0) {
    problem = {
      error: `${plural(counts.failed, "record")} could not be imported. The next run tries again.`,
      errorCode: "records-failed",
      remedy: "source",
    };
  }

  const gotSomething =
    counts.added + counts.updated + counts.unchanged + counts.skipped + counts.withdrawn > 0;
  // An incremental run may list nothing but one bad record while the rest of the source is well.
  const sourceIsWell = problem?.errorCode === "records-failed" && end?.coverage === "changes";
  const status = !problem ? "succeeded" : gotSomething || sourceIsWell ? "partial" : "failed";

  const learned = !problem && end && end.coverage !== "unproven" ? lessons(run, end) : {};
  if (end?.memory !== undefined && end.coverage !== "incomplete") learned.memory = JSON.stringify(end.memory);
  // A record that comes back need not look changed, so the run after a disappearance lists everything.
  if (absent > 0 || counts.held > 0) learned.lastCompleteAt = null;

  await run.lease.write(async (tx) => {
    await progress.save(tx, true);
    await endJob(tx, job.id, { status, problem, learned });
  });
}

function lessons({ job, progress }: Run, end: ListingEnd): NonNullable<Ending["learned"]> {
  const { began, plan } = progress.checkpoint;
  const validators = end.validators ?? (end.coverage === "not-modified" ? plan.validators : undefined);
  return {
    watermark: new Date(Date.parse(began) - WATERMARK_OVERLAP_MS),
    validators: validators ? JSON.stringify(validators) : null,
    lastCompleteAt: end.coverage === "complete" && !plan.since ? job.startedAt : undefined,
  };
}
