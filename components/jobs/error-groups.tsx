import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Status } from "@/components/ui/status";
import { formatNumber, plural } from "@/lib/client/format";
import type { JobDetail } from "@/lib/model/job";
import { Trace } from "./trace";

export function ErrorGroups({ job: { errorGroups, counts } }: { job: JobDetail }): ReactNode {
  if (errorGroups.length === 0) return null;
  const others = counts.failed - errorGroups.reduce((sum, { count }) => sum + count, 0);
  return (
    <Card
      flush
      title="Records that failed"
      description="Each keeps its last good revision, and is tried again in the next run."
    >
      <ul className="divide-y text-sm">
        {errorGroups.map(({ message, field, count, examples, trace }) => (
          <li key={`${field} ${message}`} className="flex items-start gap-2 px-4 py-3 sm:px-5">
            <Status status="failed" label={`${formatNumber(count)} failed`} />
            <div className="min-w-0 grow wrap-anywhere">
              <p>
                {message} {field && <span className="text-muted">({field})</span>}
              </p>
              {examples.length > 0 && (
                <p className="text-muted mt-0.5 text-xs">
                  {count > examples.length && "Such as "}
                  {examples.join(", ")}
                </p>
              )}
              <Trace trace={trace} />
            </div>
          </li>
        ))}
        {others > 0 && (
          <li className="text-muted px-4 py-3 sm:px-5">
            {plural(others, "more record")} failed for rarer reasons.
          </li>
        )}
      </ul>
    </Card>
  );
}
