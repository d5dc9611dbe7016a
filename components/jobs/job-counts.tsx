import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useFormat } from "@/lib/client/format";
import { keysOf } from "@/lib/client/translate";
import type { JobView } from "@/lib/model/job/job";

export function JobCounts({ job }: { job: JobView }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const counts = format.list(
    keysOf(job.counts)
      .filter((outcome) => job.counts[outcome] > 0)
      .map((outcome) => t(`jobs.counts.${outcome}`, { count: job.counts[outcome] })),
  );
  if (counts && !job.dryRun && !job.undoneAt) return counts;
  return (
    <span className="text-muted">
      {counts
        ? t(job.dryRun ? "jobs.countsNotApplied" : "jobs.countsUndone", { counts })
        : t("jobs.noRecords")}
    </span>
  );
}
