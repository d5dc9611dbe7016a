import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { Status } from "@/components/ui/status";
import { formatNumber, plural } from "@/lib/client/format";
import type { JobDetail } from "@/lib/model/job";
import type { JobProps } from "./job-props";
import { remedyAdvice } from "./words";

function Trace({ trace }: { trace: string | null }): ReactNode {
  return (
    trace && (
      <Disclosure summary="Trace" className="mt-1">
        <CodeBlock>{trace}</CodeBlock>
      </Disclosure>
    )
  );
}

/** What concerns the run as a whole. */
export function JobNotices({ job, repository, isAdmin }: JobProps): ReactNode {
  const { error, remedy, trace, dryRun, undoneAt, counts, status } = job;
  return (
    <>
      {error && (
        <Notice
          tone={status === "failed" ? "danger" : "warning"}
          title={error}
          actions={
            remedy === "settings" &&
            !repository.deletedAt && (
              <LinkButton size="sm" href={`/repositories/${repository.id}/edit`}>
                Edit settings
              </LinkButton>
            )
          }
        >
          {remedyAdvice(remedy, repository)}.
          <Trace trace={trace} />
        </Notice>
      )}
      {dryRun && <Notice>A dry run reports what a harvest would do, and changes no dataset.</Notice>}
      {undoneAt && (
        <Notice tone="neutral">
          This run was undone <RelativeTime time={undoneAt} />.
        </Notice>
      )}
      {counts.held > 0 && !dryRun && !undoneAt && (
        <Notice
          tone="warning"
          title={`This run held the withdrawal of ${plural(counts.held, "dataset")}`}
          actions={
            isAdmin && (
              <LinkButton size="sm" href={`/approvals?tab=held&repositoryId=${repository.id}`}>
                Review them
              </LinkButton>
            )
          }
        >
          So many vanished from the source at once that they stay as they are until an administrator decides.
        </Notice>
      )}
    </>
  );
}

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
