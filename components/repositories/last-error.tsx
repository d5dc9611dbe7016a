import Link from "next/link";
import type { ReactNode } from "react";
import { remedyAdvice } from "@/components/jobs/wording";
import { Notice } from "@/components/ui/notice";
import { BACK_OFF_AFTER } from "@/lib/model/frequency";
import type { RepositoryView } from "@/lib/model/repository";

/** What went wrong in the last run, and whether anyone has to act. */
export function LastError({ repository }: { repository: RepositoryView }): ReactNode {
  const { id, lastError, failures, eligibleAt } = repository;
  if (!lastError) return null;

  const remedy = lastError.remedy;
  const advice = remedyAdvice(remedy, repository);
  return (
    <Notice tone={failures > 0 ? "danger" : "warning"} quiet>
      <strong className="font-semibold">
        {advice}
        {failures > 1 && ` (${failures} failures in a row)`}.
      </strong>{" "}
      {lastError.message}{" "}
      {failures >= BACK_OFF_AFTER && eligibleAt && "The gap between tries now grows, up to a week. "}
      <Link href={`/jobs/${lastError.jobId}`} prefetch={false} className="link">
        See the run
      </Link>
      {remedy === "settings" && (
        <>
          {" · "}
          <Link href={`/repositories/${id}/edit`} prefetch={false} className="link">
            Edit settings
          </Link>
        </>
      )}
    </Notice>
  );
}
