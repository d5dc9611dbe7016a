import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SettingsList } from "@/components/repositories/settings-list";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { RelativeTime } from "@/components/ui/relative-time";
import { useFormat } from "@/lib/client/format";
import type { JobDetail } from "@/lib/model/job/job";

const STEPS = ["gather", "fetch", "import"] as const;

function StepTimings({ timings }: Pick<JobDetail, "timings">): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const longest = Math.max(...Object.values(timings));
  if (longest === 0) return null;
  return (
    <ul aria-label={t("jobs.facts.timings")} className="mt-4 space-y-2 border-t pt-4 text-sm">
      {STEPS.map((step) => (
        <li key={step} className="grid grid-cols-[3.5rem_1fr_5rem] items-center gap-2">
          <span className="text-muted">{t(`jobs.facts.steps.${step}`)}</span>
          <span
            className="bg-chart-info h-2 min-w-0.5 rounded-full"
            style={{ width: `${(100 * timings[step]) / longest}%` }}
          />
          <span className="text-right tabular-nums">{format.duration(timings[step])}</span>
        </li>
      ))}
    </ul>
  );
}

export function JobFacts({ job }: { job: JobDetail }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const { settings, census } = job;
  const time = (at: string | null): ReactNode => at && <RelativeTime time={at} />;
  return (
    <>
      <Card title={t("staff.run")}>
        <DescriptionList
          items={[
            [t("jobs.facts.startedBy"), job.startedBy],
            [t("staff.queued"), time(job.queuedAt)],
            [t("jobs.facts.started"), time(job.startedAt)],
            [t("jobs.facts.ended"), time(job.endedAt)],
            [t("staff.duration"), job.durationMs !== null && format.duration(job.durationMs)],
            [t("jobs.facts.listing"), job.coverage && t(`jobs.facts.coverage.${job.coverage}`)],
            [
              t("common.datasets"),
              census && t("jobs.facts.census", { atSource: census.atSource, inCatalog: census.inCatalog }),
            ],
          ]}
        />
        <StepTimings timings={job.timings} />
      </Card>
      <Card title={t("jobs.facts.settingsUsed")}>
        <SettingsList settings={{ ...settings, protocol: job.protocol }} />
      </Card>
    </>
  );
}
