import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Stat, StatGrid } from "@/components/ui/stat";
import { STATUSES } from "@/components/ui/status";
import type { Counts, JobDetail } from "@/lib/model/job/job";
import { outcomeLabel } from "./wording";

export function JobStats({ job: { counts, dryRun, pruned } }: { job: JobDetail }): ReactNode {
  const t = useTranslations();
  const outcomes = (Object.keys(counts) as (keyof Counts)[]).filter(
    (outcome) => outcome !== "held" || counts.held > 0,
  );
  return (
    <StatGrid>
      {outcomes.map((outcome) => (
        <Stat
          key={outcome}
          label={outcomeLabel(t, outcome, dryRun)}
          value={counts[outcome]}
          tone={
            counts[outcome] === 0
              ? "neutral"
              : outcome === "failed" || outcome === "held"
                ? STATUSES[outcome].tone
                : undefined
          }
          href={
            counts[outcome] > 0 && outcome !== "unchanged" && !pruned
              ? `?outcome=${outcome}#records`
              : undefined
          }
        />
      ))}
    </StatGrid>
  );
}
