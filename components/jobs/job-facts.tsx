import type { ReactNode } from "react";
import { SettingsList } from "@/components/repositories/settings-list";
import { Card } from "@/components/ui/card";
import { DescriptionList } from "@/components/ui/description-list";
import { RelativeTime } from "@/components/ui/relative-time";
import { formatDuration, formatNumber } from "@/lib/client/format";
import type { JobDetail } from "@/lib/model/job";

const STEPS = { gather: "Gather", fetch: "Fetch", import: "Import" } as const;

const COVERAGE: Record<NonNullable<JobDetail["coverage"]>, string> = {
  complete: "Everything at the source",
  changes: "Only what had changed",
  "not-modified": "The source said that nothing had changed",
  unproven: "Not proven whole, so no absence counted as a deletion",
  incomplete: "Incomplete, so no absence counted as a deletion",
};

function StepTimings({ timings }: Pick<JobDetail, "timings">): ReactNode {
  const longest = Math.max(...Object.values(timings));
  if (longest === 0) return null;
  return (
    <ul aria-label="Time in each step" className="mt-4 space-y-2 border-t pt-4 text-sm">
      {(Object.keys(STEPS) as (keyof typeof STEPS)[]).map((step) => (
        <li key={step} className="grid grid-cols-[3.5rem_1fr_5rem] items-center gap-2">
          <span className="text-muted">{STEPS[step]}</span>
          <span
            className="bg-chart-info h-2 min-w-0.5 rounded-full"
            style={{ width: `${(100 * timings[step]) / longest}%` }}
          />
          <span className="text-right tabular-nums">{formatDuration(timings[step])}</span>
        </li>
      ))}
    </ul>
  );
}

export function JobFacts({ job }: { job: JobDetail }): ReactNode {
  const { settings, census } = job;
  const time = (at: string | null): ReactNode => at && <RelativeTime time={at} />;
  return (
    <>
      <Card title="Run">
        <DescriptionList
          items={[
            ["Started by", job.startedBy],
            ["Queued", time(job.queuedAt)],
            ["Started", time(job.startedAt)],
            ["Ended", time(job.endedAt)],
            ["Duration", job.durationMs !== null && formatDuration(job.durationMs)],
            ["Listing", job.coverage && COVERAGE[job.coverage]],
            [
              "Datasets",
              census &&
                `${formatNumber(census.atSource)} at the source, ${formatNumber(census.inCatalog)} here`,
            ],
          ]}
        />
        <StepTimings timings={job.timings} />
      </Card>
      <Card title="Settings used">
        <SettingsList settings={{ ...settings, protocol: job.protocol }} />
      </Card>
    </>
  );
}
