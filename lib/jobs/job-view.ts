import type { Rows } from "@/lib/db";
import { editable } from "@/lib/editable";
import { message } from "@/lib/messages/message";
import { sayStored } from "@/lib/messages/stored";
import type { Counts, JobView } from "@/lib/model/job/job";

type Heavy = "settings" | "report" | "checkpoint" | "trace";

/** Spread into a job query to get what `toJobView` needs, and none of the large columns. */
export const FOR_JOB_VIEW = {
  omit: { settings: true, report: true, checkpoint: true, trace: true },
  include: { repository: { select: { deletedAt: true } } },
} as const;

/** What a person goes by when they cancel or undo a run. Its progress is not among it. */
export const EDITABLE_JOB = editable<Omit<Rows.Job, Heavy>>(
  (job) => message("jobs.subject", { name: job.repositoryName }),
  {
    endedAt: { label: message("jobs.fields.status"), show: ({ status }) => status },
    undoneAt: message("jobs.fields.undone"),
    confirmed: message("jobs.fields.confirmed"),
  },
);

export function countsOf({ added, updated, unchanged, withdrawn, held, skipped, failed }: Counts): Counts {
  return { added, updated, unchanged, withdrawn, held, skipped, failed };
}

/** How many of the source's records a run has dealt with. */
export function processedOf(counts: Omit<Counts, "withdrawn" | "held">): number {
  return counts.added + counts.updated + counts.unchanged + counts.skipped + counts.failed;
}

export function toJobView(job: Omit<Rows.Job, Heavy> & { repository?: { deletedAt: Date | null } }): JobView {
  const time = (date: Date | null): string | null => date?.toISOString() ?? null;
  return {
    id: job.id,
    etag: EDITABLE_JOB.etag(job),
    repositoryId: job.repositoryId,
    repositoryName: job.repositoryName,
    repositoryDeleted: job.repository?.deletedAt != null,
    protocol: job.protocol,
    mode: job.mode as JobView["mode"],
    dryRun: job.dryRun,
    reimport: job.reimport,
    trigger: job.trigger as JobView["trigger"],
    startedBy: job.startedBy,
    status: job.status as JobView["status"],
    counts: countsOf(job),
    processed: processedOf(job),
    total: job.total,
    error: sayStored(job.error),
    errorCode: job.errorCode,
    remedy: job.remedy as JobView["remedy"],
    waitingUntil: time(job.waitingUntil),
    queuedAt: job.queuedAt.toISOString(),
    startedAt: time(job.startedAt),
    endedAt: time(job.endedAt),
    durationMs: job.durationMs,
    undoneAt: time(job.undoneAt),
  };
}
