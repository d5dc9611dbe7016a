import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { plural } from "@/lib/client/format";
import type { JobProps } from "./job-props";
import { Trace } from "./trace";
import { remedyAdvice } from "./wording";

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
