import type { Translate } from "@/lib/client/translate";
import type { Remedy } from "@/lib/model/errors";
import type { Counts, JobView } from "@/lib/model/job/job";
import type { RepositoryView } from "@/lib/model/repository/repository";

/** Only a scheduled repository retries by itself. */
export function remedyAdvice(t: Translate, remedy: Remedy | null, { eligibleAt }: RepositoryView): string {
  const cause = remedy ?? "retry";
  return cause === "retry" && !eligibleAt ? t("jobs.remedies.queueAgain") : t(`jobs.remedies.${cause}`);
}

export function kindOfJob(t: Translate, { dryRun, reimport, mode }: JobView): string {
  if (dryRun) return t("staff.dryRun");
  if (reimport) return t("staff.reImport");
  return mode === "full" ? t("jobs.fullHarvest") : t("jobs.harvest");
}

export function isLive({ status }: JobView): boolean {
  return status === "queued" || status === "running";
}

export function placeInQueue(t: Translate, jobsAhead: number): string {
  return jobsAhead === 0 ? t("jobs.nextInQueue") : t("jobs.jobsAhead", { count: jobsAhead });
}

const CHANGES = ["added", "updated", "withdrawn", "held"] as const;

export function outcomeLabel(t: Translate, outcome: keyof Counts, dryRun: boolean): string {
  const change = dryRun && CHANGES.find((one) => one === outcome);
  return change ? t(`jobs.dryRunOutcomes.${change}`) : t(`terms.statuses.${outcome}`);
}
