import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Progress } from "@/components/ui/progress";
import { useFormat } from "@/lib/client/format";
import type { Translate } from "@/lib/client/translate";
import { useNow } from "@/lib/client/use-now";
import type { JobDetail } from "@/lib/model/job/job";
import { placeInQueue } from "./wording";

function headline(t: Translate, { status, jobsAhead, processed, total }: JobDetail): string {
  if (status === "queued") return placeInQueue(t, jobsAhead ?? 0);
  if (total !== null && processed <= total) return t("jobs.progress.ofTotal", { processed, total });
  return processed > 0 ? t("jobs.progress.soFar", { count: processed }) : t("jobs.progress.firstPage");
}

export function JobProgress({ job }: { job: JobDetail }): ReactNode {
  const t = useTranslations();
  const format = useFormat();
  const now = useNow();
  const seconds = (milliseconds: number): number => Math.max(1, Math.round(milliseconds / 1000)) * 1000;
  const wait = now && job.waitingUntil ? Date.parse(job.waitingUntil) - now : 0;

  return (
    <Card>
      <div className="mb-2 flex flex-wrap justify-between gap-x-4 text-sm tabular-nums">
        <p className="font-medium">{headline(t, job)}</p>
        {now && job.startedAt && (
          <p className="text-muted">{format.duration(seconds(now - Date.parse(job.startedAt)))}</p>
        )}
      </div>
      <Progress
        label={t("jobs.progress.recordsRead")}
        tone="info"
        value={job.processed}
        max={job.status === "queued" ? 1 : job.total}
      />
      {wait > 0 && (
        <p className="text-warning mt-2 text-sm">
          {t("jobs.progress.retrying", { wait: format.duration(seconds(wait)) })}
        </p>
      )}
    </Card>
  );
}
