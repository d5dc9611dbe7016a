import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Progress } from "@/components/ui/progress";
import { formatDuration, formatNumber, plural } from "@/lib/client/format";
import { useNow } from "@/lib/client/use-now";
import type { JobDetail } from "@/lib/model/job";
import { placeInQueue } from "./wording";

function headline({ status, jobsAhead, processed, total }: JobDetail): string {
  if (status === "queued") return placeInQueue(jobsAhead ?? 0);
  if (total !== null && processed <= total) return `${formatNumber(processed)} of ${plural(total, "record")}`;
  return processed > 0 ? `${plural(processed, "record")} so far` : "Waiting for the source’s first page";
}

export function JobProgress({ job }: { job: JobDetail }): ReactNode {
  const now = useNow();
  const seconds = (milliseconds: number): number => Math.max(1, Math.round(milliseconds / 1000)) * 1000;
  const wait = now && job.waitingUntil ? Date.parse(job.waitingUntil) - now : 0;

  return (
    <Card>
      <div className="mb-2 flex flex-wrap justify-between gap-x-4 text-sm tabular-nums">
        <p className="font-medium">{headline(job)}</p>
        {now && job.startedAt && (
          <p className="text-muted">{formatDuration(seconds(now - Date.parse(job.startedAt)))}</p>
        )}
      </div>
      <Progress
        label="Records read"
        tone="info"
        value={job.processed}
        max={job.status === "queued" ? 1 : job.total}
      />
      {wait > 0 && (
        <p className="text-warning mt-2 text-sm">
          The source turned a request away. It is tried again in {formatDuration(seconds(wait))}.
        </p>
      )}
    </Card>
  );
}
