import type { Rows } from "@/lib/db";
import type { Validators } from "@/lib/http/types";
import { Progress, type Checkpoint } from "./progress";

/** Most protocols never announce a deletion, so only a complete listing can find one. */
const COMPLETE_LISTING_EVERY_MS = 7 * 24 * 3_600_000;

/** Picks up a job's checkpoint or, on its first attempt, decides how much of the source to ask for. */
export function planRun(job: Rows.Job, repository: Rows.Repository): Progress {
  if (job.checkpoint) {
    const resumed = new Progress(job, JSON.parse(job.checkpoint) as Checkpoint);
    resumed.log(`Resumed from its checkpoint, on attempt ${job.attempt}.`);
    return resumed;
  }

  const { watermark, validators, lastCompleteAt } = repository;
  const completeIsDue = Date.now() - (lastCompleteAt?.getTime() ?? 0) > COMPLETE_LISTING_EVERY_MS;
  const since = job.mode === "regular" && !completeIsDue ? watermark?.toISOString() : undefined;
  const progress = new Progress(job, {
    plan: {
      since,
      validators: since && validators ? (JSON.parse(validators) as Validators) : undefined,
    },
    began: (job.startedAt ?? new Date()).toISOString(),
    pages: 0,
  });

  if (job.reimport) progress.log("Importing the stored originals again.");
  else if (since) progress.log(`Asking for records changed since ${since}.`);
  else if (job.mode === "full") progress.log("Listing every record.");
  else progress.log("Listing every record, since a complete listing is due.");
  return progress;
}
