"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { RelativeTime } from "@/components/ui/relative-time";
import { placeInQueue } from "@/components/jobs/wording";
import { useNow } from "@/lib/client/use-now";
import type { RepositoryView } from "@/lib/model/repository";

/** A frequency is the least gap between runs, so the next one is "eligible" rather than due. */
export function NextRun({ repository }: { repository: RepositoryView }): ReactNode {
  const { liveJob, eligibleAt, deletedAt, state, paused, lastAttemptAt } = repository;
  const now = useNow();

  if (liveJob) {
    return (
      <Link href={`/jobs/${liveJob.id}`} prefetch={false} className="link">
        {liveJob.status === "running" ? "Running now" : placeInQueue(liveJob.jobsAhead)}
      </Link>
    );
  }
  if (eligibleAt && now && Date.parse(eligibleAt) <= now) return "Eligible now";
  if (eligibleAt)
    return (
      <>
        Eligible <RelativeTime time={eligibleAt} />
      </>
    );
  if (deletedAt || state === "rejected") return "Not scheduled";
  if (state === "pending") return "After review";
  if (paused) return "When resumed";
  return lastAttemptAt ? "Does not recur" : "When first queued";
}
