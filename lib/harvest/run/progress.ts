import { crc32 } from "node:zlib";
import type { Rows, Transaction } from "@/lib/db";
import { parseJsonColumn } from "@/lib/db/json-column";
import { countsOf } from "@/lib/jobs/job-view";
import { message, type Message } from "@/lib/messages/message";
import { type Counts } from "@/lib/model/job/job";
import type { Item } from "../listing/import-entry";
import { findReason, storable, StoredReport } from "../report";
import { Checkpoint, FailedRecords, StoredValidators } from "./checkpoint";

const MAX_LOG_LINES = 200;
const MAX_SKIP_REASONS = 100;
const MAX_UNNAMED = 500;
/** Past this, a listing of everything is the lighter way to try them again. */
export const MAX_REREAD = 500;

/** A running job's counts, report and checkpoint. */
export class Progress {
  readonly counts: Counts;
  readonly report: StoredReport;
  total: number | null;

  constructor(
    private readonly job: Rows.Job,
    readonly checkpoint: Checkpoint,
  ) {
    this.counts = countsOf(job);
    this.report = parseJsonColumn(StoredReport, job.report);
    this.total = job.total;
  }

  log(words: Message): void {
    const { log } = this.report;
    // The first lines say what the run set out to do, so the middle is what gives way.
    if (log.length >= MAX_LOG_LINES) log.splice(MAX_LOG_LINES / 2, 1);
    log.push({ at: new Date().toISOString(), message: storable(words) });
  }

  /** Counts a skipped record, and returns how many now share its reason. */
  skip(reason: Message): number {
    const { skipReasons } = this.report;
    let group = findReason(skipReasons, reason);
    if (!group && skipReasons.length >= MAX_SKIP_REASONS) group = findReason(skipReasons, OTHER);
    if (!group)
      skipReasons.push(
        (group = { reason: skipReasons.length < MAX_SKIP_REASONS ? reason : OTHER, count: 0 }),
      );
    this.counts.skipped++;
    return ++group.count;
  }

  /** Counts a failed record, and remembers it for the next run. */
  fail({ remoteId, pageUrl, message, trail }: Extract<Item, { kind: "failed" }>): void {
    const { checkpoint } = this;
    const [failed, unnamed] = [(checkpoint.failed ??= []), (checkpoint.unnamed ??= [])];
    this.counts.failed++;
    if (remoteId) {
      if (failed.length < MAX_REREAD) failed.push({ remoteId, pageUrl });
    } else if (unnamed.length < MAX_UNNAMED) {
      unnamed.push(crc32(JSON.stringify([message.code, trail?.title, trail?.excerpt])));
    } else checkpoint.unidentified = true;
  }

  async save(tx: Transaction): Promise<void> {
    const { held, withdrawn, ...counts } = this.counts;
    await tx.sql.update("Job", "id", [
      {
        id: this.job.id,
        ...counts,
        total: this.total,
        report: JSON.stringify(this.report),
        checkpoint: JSON.stringify(this.checkpoint),
        waitingUntil: null,
      },
    ]);
  }
}

const OTHER = message("harvest.record.otherReasons");

/** Only reading every record finds one that was edited and kept its date. */
const COMPLETE_LISTING_EVERY_MS = 7 * 24 * 3_600_000;

/** Picks up a job's checkpoint or, on its first attempt, decides how much of the source to ask for. */
export function planRun(job: Rows.Job, repository: Rows.Repository): Progress {
  if (job.checkpoint) {
    const resumed = new Progress(job, parseJsonColumn(Checkpoint, job.checkpoint));
    resumed.log(message("harvest.log.resumed", { attempt: job.attempt }));
    return resumed;
  }

  const { watermark, validators, failedRecords, lastCompleteAt } = repository;
  const completeIsDue = Date.now() - (lastCompleteAt?.getTime() ?? 0) > COMPLETE_LISTING_EVERY_MS;
  const since = job.mode === "regular" && !completeIsDue ? watermark?.toISOString() : undefined;
  // They are written with the watermark, and mean nothing without it.
  const failed = since && failedRecords ? parseJsonColumn(FailedRecords, failedRecords) : undefined;
  const progress = new Progress(job, {
    plan: {
      since,
      failed,
      validators: since && validators ? parseJsonColumn(StoredValidators, validators) : undefined,
    },
    began: (job.startedAt ?? new Date()).toISOString(),
    pages: 0,
  });

  if (job.reimport) progress.log(message("harvest.log.reimport"));
  else if (since) progress.log(message("harvest.log.changesSince", { since }));
  else if (job.mode === "full") progress.log(message("harvest.log.full"));
  else progress.log(message("harvest.log.completeIsDue"));
  if (failed) progress.log(message("harvest.log.retryFailed", { count: failed.length }));
  return progress;
}
