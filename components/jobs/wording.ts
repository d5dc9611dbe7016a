import { STATUSES } from "@/components/ui/status";
import { plural } from "@/lib/client/format";
import type { Remedy } from "@/lib/model/errors";
import type { Counts, JobView } from "@/lib/model/job";
import type { RepositoryView } from "@/lib/model/repository";

const REMEDY_WORDS: Record<Remedy, string> = {
  settings: "Fix the settings",
  retry: "Will retry by itself",
  source: "The source’s owner must mend this",
};

/** Only a scheduled repository retries by itself. */
export function remedyAdvice(remedy: Remedy | null, { eligibleAt }: RepositoryView): string {
  const cause = remedy ?? "retry";
  return cause === "retry" && !eligibleAt ? "Queue it again to retry" : REMEDY_WORDS[cause];
}

export function kindOfJob({ dryRun, reimport, mode }: JobView): string {
  if (dryRun) return "Dry run";
  if (reimport) return "Re-import";
  return mode === "full" ? "Full harvest" : "Harvest";
}

export function isLive({ status }: JobView): boolean {
  return status === "queued" || status === "running";
}

export function placeInQueue(jobsAhead: number): string {
  return jobsAhead === 0 ? "Next in the queue" : `${plural(jobsAhead, "job")} ahead`;
}

const DRY_RUN_LABELS: Partial<Record<keyof Counts, string>> = {
  added: "Would add",
  updated: "Would update",
  withdrawn: "Would withdraw",
  held: "Would hold",
};

export function outcomeLabel(outcome: keyof Counts, dryRun: boolean): string {
  return (dryRun && DRY_RUN_LABELS[outcome]) || STATUSES[outcome].label;
}
