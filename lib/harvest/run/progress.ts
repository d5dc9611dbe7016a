import type { Rows, Transaction } from "@/lib/db";
import type { ListingEnd } from "@/lib/harvesters/harvester";
import type { Validators } from "@/lib/http/types";
import { JobReport, type Counts } from "@/lib/model/job";
import type { Problem } from "@/lib/queue/end-job";
import { countsOf } from "@/lib/queue/job-view";
import { sentence } from "../listing/import-entry";
import type { Position } from "../listing/read-listing";

const MAX_LOG_LINES = 200;
const MAX_SKIP_REASONS = 100;

/** Committed with each page: all that a later attempt needs in order to carry on. */
export interface Checkpoint {
  /** Fixed by the first attempt, so that every attempt asks the source the same question. */
  plan: { since?: string; validators?: Validators };
  /** When the listing began, by the source's clock once it has shown it. */
  began: string;
  beganBySource?: boolean;
  pages: number;
  position?: Position;
  /** Some entry had no identifier, so any absent dataset might be that one. */
  unidentified?: boolean;
  /** Set once the listing is over and only withdrawals are left. */
  outcome?: { end?: ListingEnd; problem?: Problem };
  /** Decided once, since the share that is missing shrinks as it is withdrawn. */
  hold?: boolean;
}

/** A running job's counts, report and checkpoint. */
export class Progress {
  readonly counts: Counts;
  readonly report: JobReport;
  total: number | null;

  constructor(
    private readonly job: Rows.Job,
    readonly checkpoint: Checkpoint,
  ) {
    this.counts = countsOf(job);
    this.report = JobReport.parse(JSON.parse(job.report));
    this.total = job.total;
  }

  log(message: string): void {
    const { log } = this.report;
    // The first lines say what the run set out to do, so the middle is what gives way.
    if (log.length >= MAX_LOG_LINES) log.splice(MAX_LOG_LINES / 2, 1);
    log.push({ at: new Date().toISOString(), message: sentence(message) });
  }

  /** Counts a skipped record, and returns how many now share its reason. */
  skip(reason: string): number {
    const { skipReasons } = this.report;
    let group = skipReasons.find((known) => known.reason === reason);
    if (!group && skipReasons.length >= MAX_SKIP_REASONS)
      group = skipReasons.find((known) => known.reason === OTHER);
    if (!group)
      skipReasons.push(
        (group = { reason: skipReasons.length < MAX_SKIP_REASONS ? reason : OTHER, count: 0 }),
      );
    this.counts.skipped++;
    return ++group.count;
  }

  /** `advanced` says that this attempt got further than the one before. */
  async save(tx: Transaction, advanced: boolean): Promise<void> {
    await tx.sql.update("Job", "id", [
      {
        id: this.job.id,
        ...this.counts,
        total: this.total,
        report: JSON.stringify(this.report),
        checkpoint: JSON.stringify(this.checkpoint),
        waitingUntil: null,
        ...(advanced && { crashes: 0 }),
      },
    ]);
  }
}

const OTHER = "Other reasons";
