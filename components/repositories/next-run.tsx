"use client";

import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { placeInQueue } from "@/components/jobs/wording";
import { RelativeTime } from "@/components/ui/relative-time";
import { useNow } from "@/lib/client/use-now";
import type { RepositoryView } from "@/lib/model/repository/repository";

/** A frequency is the least gap between runs, so the next one is "eligible" rather than due. */
export function NextRun({ repository }: { repository: RepositoryView }): ReactNode {
  const t = useTranslations();
  const { liveJob, eligibleAt, deletedAt, state, paused, lastAttemptAt } = repository;
  const now = useNow();

  if (liveJob) {
    return (
      <Link href={`/jobs/${liveJob.id}`} prefetch={false} className="link">
        {liveJob.status === "running"
          ? t("repositories.schedule.runningNow")
          : placeInQueue(t, liveJob.jobsAhead)}
      </Link>
    );
  }
  if (eligibleAt && now && Date.parse(eligibleAt) <= now) return t("repositories.schedule.eligibleNow");
  if (eligibleAt)
    return (
      <>{t.rich("repositories.schedule.eligibleAt", { time: () => <RelativeTime time={eligibleAt} /> })}</>
    );
  if (deletedAt || state === "rejected") return t("repositories.schedule.notScheduled");
  if (state === "pending") return t("repositories.schedule.afterReview");
  if (paused) return t("repositories.schedule.whenResumed");
  return lastAttemptAt ? t("repositories.schedule.doesNotRecur") : t("repositories.schedule.whenFirstQueued");
}
